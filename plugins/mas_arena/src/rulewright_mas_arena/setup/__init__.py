"""What the GM writes, the content that ships, and changes to a running game."""
