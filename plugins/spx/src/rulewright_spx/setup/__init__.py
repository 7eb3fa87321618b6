"""What the GM writes, the content that ships, and the sheets that are made from them."""
