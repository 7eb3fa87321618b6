"""A form for each action, made from its fields, and the sentence that a filled form makes."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from starlette.datastructures import FormData

from rulewright import Action, Game, Pick, Seat, Slot, inner_actions, slots_of, summary_of, usage


class Field(NamedTuple):
    label: str
    name: str
    """`words`, and the keywords that its value is written after: `words:then:wait`."""
    kind: str
    """checkbox, select, number or text."""
    required: bool
    choices: list[str]
    hint: str
    many: bool


class Form(NamedTuple):
    verb: str
    usage: str
    summary: str
    fields: list[Field]
    is_listed: bool
    """It is among the seat's moves now."""


def forms(game: Game, seat: Seat) -> Iterator[Form]:
    moves = game.moves(seat)
    listed = {type(move) for move in moves}
    parts = list(dict.fromkeys(part for move in moves for part in inner_actions(move)))
    for kind in game.rules.actions_for(seat):
        fields = list(_fields(game, seat, kind, parts))
        yield Form(kind.verb, usage(kind), summary_of(kind), fields, kind in listed)


def _fields(game: Game, seat: Seat, kind: type[Action], parts: list[Action]) -> Iterator[Field]:
    """A field that holds an action offers the `parts` of the listed moves, to mix as one likes."""
    for slot in slots_of(kind):
        label, lead = slot.name.strip("_").replace("_", " "), slot.keyword or slot.after
        name = f"words:{lead}" if lead else "words"
        if slot.types == (bool,):
            yield Field(label, "words", "checkbox", False, [slot.keyword], "", False)
        elif _is_a_step(slot):
            for inner in _fields(game, seat, slot.actions[0], parts):
                inner_name = name + inner.name.removeprefix("words")
                yield inner._replace(
                    label=f"{label}: {inner.label}", name=inner_name, required=False
                )
        else:
            choices = [str(part) for part in parts if type(part) in slot.actions]
            choices += _names(game, seat, slot.pick) if slot.pick else []
            is_number = slot.types == (int,) and not slot.many
            control = "select" if choices else "number" if is_number else "text"
            hint = "; ".join(map(usage, slot.actions))
            yield Field(label, name, control, slot.required, choices, hint, slot.many)


def _is_a_step(slot: Slot) -> bool:
    """It holds one kind of action, which itself is made of actions and has no verb."""
    is_single = len(slot.actions) == 1 and not slot.many and not slot.actions[0].verb
    return is_single and any(inner.actions for inner in slots_of(slot.actions[0]))


def _names(game: Game, seat: Seat, pick: Pick) -> list[str]:
    names = _spellings(pick.names(game.state, seat))
    if pick.targets:
        names += _spellings(game.ruleset.targets(game.state))
    if pick.seats:
        names += game.players
    return list(dict.fromkeys(game.named(names)))


def _spellings(names: Iterable[str] | Mapping[str, str]) -> list[str]:
    """One for each thing: the longest, where it has several."""
    if not isinstance(names, Mapping):
        return list(names)
    longest: dict[str, str] = {}
    for name, value in names.items():
        longest[value] = max(longest.get(value, ""), name, key=len)
    return list(longest.values())


def words_in(form: FormData) -> str:
    """The fields in their order. A keyword that several share is written once."""
    words: list[str] = []
    written: list[str] = []
    for name, value in form.multi_items():
        kind, *keywords = name.split(":")
        if kind == "words" and isinstance(value, str) and value.strip():
            words += (
                keyword
                for place, keyword in enumerate(keywords, 1)
                if keywords[:place] != written[:place]
            )
            words += value.split()
            written = keywords
    return " ".join(words)
