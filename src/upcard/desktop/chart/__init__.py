"""The Chart view."""
