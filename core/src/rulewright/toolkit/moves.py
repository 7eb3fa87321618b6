"""Building the actions that `Ruleset.moves` lists."""

from functools import lru_cache
from typing import Any, Protocol, TypeVar, cast

from ..kernel.action import Action

_A = TypeVar("_A", bound=Action)


class _Builder(Protocol):
    def __call__(self, kind: type[_A], /, **fields: Any) -> _A: ...


def _build(kind: type[Action], /, **fields: Any) -> Action:
    return kind(**fields)


move = cast(_Builder, lru_cache(maxsize=1 << 14, typed=True)(_build))
"""`move(Vote, target=seat)` is built only once. It takes up to half off the time of random play."""
