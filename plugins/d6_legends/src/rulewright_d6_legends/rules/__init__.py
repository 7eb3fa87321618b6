"""The book's chapters on play: rolls, advancement, money and fights."""
