"""Finding the marks that `Annotated` puts on the fields of a state, however deep they lie."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Any, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

_Mark = TypeVar("_Mark")


class Place(NamedTuple):
    """Where a value is in a state."""

    path: tuple[Any, ...]
    """The field names, keys and indexes that lead to it."""
    holder: Any
    """The dataclass, dict or list that it is in."""
    value: Any

    def put(self, value: Any) -> None:
        if is_dataclass(self.holder):
            setattr(self.holder, self.path[-1], value)
        else:
            self.holder[self.path[-1]] = value


def annotations_of(value: Any) -> dict[str, Any]:
    """The annotation of each field of a dataclass's instance, with its marks."""
    return _annotations(value.__class__)


@cache  # `guess` asks at every playout of a search, and type hints are slow to read.
def _annotations(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True)
    return {field.name: hints[field.name] for field in fields(kind)}


def marks_in(annotation: Any, kind: type[_Mark]) -> list[_Mark]:
    """The marks of one kind on an annotation itself, or on the parts of its union."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (Annotated, Union, UnionType):
        return [mark for part in parts for mark in marks_in(part, kind)]
    return [annotation] if isinstance(annotation, kind) else []


def marked(state: Any, kind: type[_Mark]) -> Iterator[tuple[_Mark, Place]]:
    """Each mark of one kind in a state of dataclasses, dicts and lists, with its place."""
    return _walk(Place((), None, state), Any, kind)


def _walk(place: Place, annotation: Any, kind: type[_Mark]) -> Iterator[tuple[_Mark, Place]]:
    for mark in marks_in(annotation, kind):
        yield mark, place
    for key, value, inner in _contents(place.value, annotation):
        yield from _walk(Place((*place.path, key), place.value, value), inner, kind)


def _contents(value: Any, annotation: Any) -> Iterator[tuple[Any, Any, Any]]:
    """The key, value and annotation of everything that is directly inside a value."""
    if is_dataclass(value):
        for name, inner in annotations_of(value).items():
            yield name, getattr(value, name), inner
    elif isinstance(value, dict):
        of_keys, of_values = _arguments(annotation) or (Any, Any)
        for key, item in value.items():
            yield key, key, of_keys
            yield key, item, of_values
    elif isinstance(value, list | tuple):
        of_items = [part for part in _arguments(annotation) if part is not ...] or [Any]
        for index, item in enumerate(value):
            yield index, item, of_items[index % len(of_items)]


def _arguments(annotation: Any) -> tuple[Any, ...]:
    """What is between the brackets of a dict, list or tuple, which may be marked or optional."""
    parts = get_args(annotation)
    if get_origin(annotation) in (Annotated, Union, UnionType):
        return next(filter(None, map(_arguments, parts)), ())
    return parts
