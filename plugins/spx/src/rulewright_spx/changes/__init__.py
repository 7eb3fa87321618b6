"""Changes to a running game: by `edit`, by `update`, and from one release to the next."""
