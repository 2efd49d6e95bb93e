"""Policies that are a table from observations to moves: their exact EV, and the best one."""
