"""One SQLite file for each game. Start at `saved.py`, the one door to it."""
