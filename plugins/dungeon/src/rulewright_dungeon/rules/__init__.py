"""The rules of the Dungeon (Handbook 4), one chapter to a file."""
