"""What each seat may know, and how it is drawn."""
