"""Actions. Their fields are their grammar: `verb argument ... keyword value ...`.

A required field is written bare, in order. A field with a default is written after its own name,
anywhere in the sentence, and a `bool` is its name alone.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Any, ClassVar, Literal, Self, get_args, get_origin

from pydantic import BaseModel, ConfigDict, model_serializer, model_validator

from .seats import Seat


@dataclass(frozen=True)
class Pick:
    """Marks a field as one of `names(state, seat)`: the names, or a mapping from them to values."""

    what: str
    names: Callable[[Any, Seat], Iterable[str] | Mapping[str, str]] = lambda state, seat: ()
    seats: bool = False
    """It may also be any player."""
    targets: bool = False
    """It may also be any of the ruleset's `targets`."""


@dataclass(frozen=True)
class Bare:
    """Marks a field with a default as written bare all the same, after a word such as `on`."""

    after: str = ""


Target = Annotated[str, Pick("target", seats=True, targets=True)]
FreeText = Annotated[str, "the rest of the line"]


class Action(BaseModel):
    """One verb. It never changes, so a ruleset may build its moves once and list them again."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    verb: ClassVar[str]
    """The class's name in lower case, unless set. An empty verb is never written."""
    verb_optional: ClassVar[bool] = False
    """The verb may be left out, as in `torrent Dan` for `use Torrent on Dan`."""
    by: ClassVar[Literal["player", "gm", "anyone"]] = "player"
    secret: ClassVar[bool] = False
    """In a thread, it counts only in a private channel."""
    timeless: ClassVar[bool] = False
    """It replaces nothing, so it counts even if its author's later posts were read first."""
    joins_queue: ClassVar[bool] = False
    """If it is too early, it waits beside its author's other early posts and replaces none.

    All are then taken in order, as soon as `check` allows. It is for orders that can be changed.
    """

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "verb" not in vars(cls):
            cls.verb = cls.__name__.lower()
        cls.__hash__ = Action.__hash__  # type: ignore[method-assign]

    def __str__(self) -> str:
        """The words that are read back as this action."""
        words = [self.verb]
        for slot in slots_of(type(self)):
            value = getattr(self, slot.name)
            if slot.required or value != slot.default:
                items = () if slot.types == (bool,) else value if slot.many else (value,)
                words += [slot.keyword or slot.after, ", ".join(map(str, items))]
        return " ".join(filter(None, words))

    # A state may hold actions. They are saved with their verb, which tells `block` from `dodge`.

    @model_serializer
    def _with_verb(self) -> dict[str, Any]:
        return {"verb": self.verb, **self.__dict__}

    @model_validator(mode="before")
    @classmethod
    def _without_verb(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and fields.get("verb") == cls.verb:
            return {name: value for name, value in fields.items() if name != "verb"}
        return fields

    def __eq__(self, other: object) -> bool:
        return self is other or (type(self) is type(other) and self.__dict__ == other.__dict__)

    def __hash__(self) -> int:
        return hash((self.verb, *self.__dict__.values()))

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self

    def with_seats(self, change: Callable[[str], str]) -> Self:
        """The same action, with `change` made to each seat in it."""

        def changed(value: Any) -> Any:
            if isinstance(value, tuple):
                return tuple(map(changed, value))
            if isinstance(value, Action):
                return value.with_seats(change)
            return None if value is None else change(value)

        fields = {s.name: getattr(self, s.name) for s in slots_of(type(self)) if s.holds_seats}
        new = {name: changed(value) for name, value in fields.items()}
        return self if new == fields else self.model_copy(update=new)


def inner_actions(action: Action) -> Iterator[Action]:
    """The actions in its fields, and those in theirs."""
    for slot in slots_of(type(action)):
        if slot.actions:
            value = getattr(action, slot.name)
            for part in value if slot.many else (value,):
                if isinstance(part, Action):
                    yield part
                    yield from inner_actions(part)


class Advance(Action):
    """Resolve the round."""

    by = "gm"


@dataclass(frozen=True)
class Slot:
    """One field of an action, as the grammar sees it."""

    name: str
    types: tuple[Any, ...]
    many: bool
    required: bool
    default: Any
    keyword: str
    after: str
    pick: Pick | None
    free_text: bool

    @cached_property
    def actions(self) -> tuple[type[Action], ...]:
        return tuple(kind for kind in self.types if issubclass(kind, Action))

    @cached_property
    def holds_seats(self) -> bool:
        return bool(self.actions or (self.pick and self.pick.seats))


@cache
def slots_of(kind: type[Action]) -> tuple[Slot, ...]:
    slots = []
    for name, field in kind.model_fields.items():
        parts = [*field.metadata, *_parts_of(field.annotation)]
        types = tuple(p for p in parts if isinstance(p, type) and p not in (tuple, type(None)))
        bare = next((part for part in parts if isinstance(part, Bare)), None)
        slot = Slot(
            name=name,
            types=types,
            many=tuple in parts,
            required=field.is_required(),
            default=field.default,
            keyword="" if bare or field.is_required() else name.rstrip("_"),
            after=bare.after if bare else "",
            pick=next((part for part in parts if isinstance(part, Pick)), None)
            or _implied_pick(name, parts),
            free_text=get_args(FreeText)[1] in parts,
        )
        slots.append(slot)
    return tuple(slots)


def _parts_of(annotation: Any) -> Iterator[Any]:
    """The types and marks in an annotation, however deep in unions, tuples and `Annotated`."""
    origin = get_origin(annotation)
    if origin in (None, Literal):
        yield annotation
        return
    if origin is tuple:
        yield tuple
    for argument in get_args(annotation):
        yield from _parts_of(argument)


def _implied_pick(name: str, parts: list[Any]) -> Pick | None:
    if Seat in parts:
        return Pick("player", seats=True)
    choices = [c for part in parts if get_origin(part) is Literal for c in get_args(part)]
    return Pick(name, lambda state, seat: choices) if choices else None
