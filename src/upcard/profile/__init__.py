"""The user's memory: settings, bankroll, rounds and answers, in one SQLite file."""
