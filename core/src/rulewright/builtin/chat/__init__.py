"""Output formats to paste into a chat or a forum."""
