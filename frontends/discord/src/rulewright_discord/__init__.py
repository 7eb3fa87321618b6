"""The Discord bot. It holds no rule about games, secrets or saves: `SavedGame` has those."""
