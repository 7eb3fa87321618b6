"""From the words of a cell to its rules. Nothing here knows a game's state."""
