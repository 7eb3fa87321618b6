"""Rulewright referees games played by post.

A plugin needs only the names here and in `rulewright.dice`. Each is imported when it is first
used, so that a command pays only for what it runs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        # `from rulewright import dice` asks for an attribute before it looks for a package.
        if name in "dice testing drawing commands tables threads schedule _api".split():
            raise AttributeError(name)
        try:
            return getattr(import_module("._api", __name__), name)
        except AttributeError:
            raise AttributeError(f"module 'rulewright' has no attribute {name!r}") from None

    def __dir__() -> list[str]:
        return list(import_module("._api", __name__).__all__)
