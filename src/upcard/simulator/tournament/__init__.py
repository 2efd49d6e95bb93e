"""Strategies against each other, with no dealer: the best hand not over 21 wins."""
