"""Exact dealer odds, hand values, splits and the best chart."""
