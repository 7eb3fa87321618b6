"""What the GM writes, the cards that ship, and taking in their changes."""
