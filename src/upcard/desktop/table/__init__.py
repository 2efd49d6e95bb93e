"""The Table view."""
