"""Reversible patches between two JSON values.

A JSON Patch would not do: it goes one way, and forgets the order of an object's keys. Here that
order is part of the state (who posted first, say), so undo must bring it back.
"""

from collections.abc import Iterator
from typing import Any, TypeAlias

from pydantic_core import to_json

Change: TypeAlias = tuple[list[str | int], int | None, Any, Any]
"""A path, then `None, old, new` for a value, or `n, old tail, new tail` for the items from n."""


def diff(old: Any, new: Any) -> list[Change]:
    return list(_changes(old, new, []))


def apply(value: Any, patch: list[Change], *, backward: bool = False) -> bool:
    """Returns whether all that it replaced was what the patch said would be there."""
    fitted = True
    for path, kept, old, new in patch:
        expected, content = (new, old) if backward else (old, new)
        holder = value
        for key in path if kept is not None else path[:-1]:
            holder = holder[key]
        if kept is None:
            found, holder[path[-1]] = holder[path[-1]], content
        elif isinstance(holder, list):
            found, holder[kept:] = holder[kept:], content
        else:
            found = {key: holder.pop(key) for key in list(holder)[kept:]}
            holder.update(content)
        fitted = fitted and found == expected
    return fitted


def _changes(old: Any, new: Any, path: list[str | int]) -> Iterator[Change]:
    # Equal is not enough: it overlooks the order of keys, and takes 1 for True.
    if old == new and to_json(old) == to_json(new):
        return
    if isinstance(old, dict) and isinstance(new, dict):
        pairs = enumerate(zip(old, new, strict=False))
        kept = next((n for n, (a, b) in pairs if a != b), min(len(old), len(new)))
        for key in list(old)[:kept]:
            yield from _changes(old[key], new[key], [*path, key])
        if kept < max(len(old), len(new)):
            yield path, kept, dict(list(old.items())[kept:]), dict(list(new.items())[kept:])
    elif isinstance(old, list) and isinstance(new, list):
        kept = min(len(old), len(new))
        for index in range(kept):
            yield from _changes(old[index], new[index], [*path, index])
        if len(old) != len(new):
            yield path, kept, old[kept:], new[kept:]
    else:
        yield path, None, old, new
