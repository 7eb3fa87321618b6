"""The one reader of posts."""

from .post import Item, read_post

__all__ = ["Item", "read_post"]
