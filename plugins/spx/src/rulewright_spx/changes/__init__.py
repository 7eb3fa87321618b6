"""The GM's changes to a running game: one value by `edit`, or a whole setup by `update`."""
