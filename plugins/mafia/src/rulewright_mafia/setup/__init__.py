"""What the GM writes, how it is dealt, and the content that ships."""
