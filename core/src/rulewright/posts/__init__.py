"""Threads as posts: the markup, the dates, and the loader that finds each file's format."""
