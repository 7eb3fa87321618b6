"""What the GM writes, and the dungeon that ships."""
