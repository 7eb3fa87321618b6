"""What the staff write, the content that ships, and taking in their changes."""
