"""The table, the coach, the drills and the user's progress, for any front end."""
