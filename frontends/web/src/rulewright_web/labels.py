"""A move as a button says it, such as `wait 3, then use it on Bo`."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from rulewright import Action, Card, Slot, slots_of


def label_of(move: Action, card: Card | None = None) -> str:
    """On a card, the card's own name goes without saying."""
    steps = []
    for words, repeats in groupby(_steps(move, move.verb, card)):
        times = len(list(repeats))
        steps.append(words if times == 1 else f"{words}, {times} times")
    return ", then ".join(steps)


def filled_slots(action: Action) -> Iterator[tuple[Slot, tuple[Any, ...]]]:
    """The fields that are written, each with its values."""
    for slot in slots_of(type(action)):
        value = getattr(action, slot.name)
        if slot.required or value != slot.default:
            yield slot, tuple(value) if slot.many else (value,)


def _steps(action: Action, verb: str, card: Card | None) -> list[str]:
    """Each action inside it is a step. So is each field of an action that has no verb."""
    if card and verb == card.kind.lower():
        verb = "use"  # The verb only names the kind of card, as in `active Grit`.
    own, steps = [], []
    for slot, values in filled_slots(action):
        parts = [value for value in values if isinstance(value, Action)]
        if len(parts) == len(values):
            for part in parts:
                is_a_plan = any(inner.actions for inner in slots_of(type(part)))
                steps += _steps(part, part.verb or ("" if is_a_plan else slot.keyword), card)
        elif verb:
            own.append(_phrase(slot, values, card))
        else:
            steps.append(_phrase(slot, values, None))
    head = " ".join(filter(None, [verb, *own]))
    if not own and steps:
        return [f"{head} {steps[0]}".strip(), *steps[1:]]
    return [head, *steps]


def _phrase(slot: Slot, values: tuple[Any, ...], card: Card | None) -> str:
    lead = slot.keyword or slot.after
    if slot.types == (bool,):
        return lead
    if card and values == (card.name,):
        return "" if lead else "it"
    return f"{lead} {', '.join(map(str, values))}".strip()
