"""A role in words, made from its data."""

from collections.abc import Iterator

from rulewright import Seat, listed, usage

from ..abilities import ABILITIES, TRAITS
from ..state import CULT, FACTION_KILLS, MAFIA, TOWN, WEREWOLVES, Card, State
from .sides import mates

_FACTIONS = {TOWN: "town", MAFIA: "Mafia", CULT: "cult", WEREWOLVES: "werewolves"}
_GOALS = {
    "alone": "You win when your side is at least half of the living, and no rival side is left.",
    "executed": "You win by being executed.",
    "killed": "You win by being killed at night.",
    "alive": "You win by being alive at the end.",
}


def role_name(role: str) -> str:
    return " ".join(word.capitalize() for word in role.split("_"))


def side_name(card: Card) -> str:
    if card.leader:
        return f"{role_name(card.side)}'s side"
    return _FACTIONS.get(card.side, "neutral")


def title(card: Card) -> str:
    """Such as `Godfather (Mafia)`."""
    return f"{role_name(card.role)} ({side_name(card)})"


def role_message(state: State, seat: Seat) -> str:
    return "\n".join(_sentences(state, seat))


def _sentences(state: State, seat: Seat) -> Iterator[str]:
    card = state.card(seat)
    yield f"Your role: {title(card)}."
    for verb in card.abilities:
        yield _ability(verb) + _limits(card, verb, state.players[seat].past.uses.get(verb, 0))
    if card.side in FACTION_KILLS:
        yield _ability(FACTION_KILLS[card.side])
    yield from (TRAITS[trait] for trait in card.traits)
    if card.develops:
        coming = " ".join(TRAITS[trait] for trait in card.develops)
        yield f"You gain one of these each night, in order: {coming}"
    if others := mates(state, seat):
        yield f"On your side: {listed(others)}."
    yield (
        "You win when no hostile side is left."
        if card.side == TOWN
        else _GOALS[card.goal or "alone"]
    )


def _ability(verb: str) -> str:
    kind = ABILITIES[verb]
    when = "At night, in private" if kind.at_night else "By day"
    return f'{when}, "{usage(kind)}": {kind.__doc__}'


def _limits(card: Card, verb: str, used: int) -> str:
    times = "nights" if ABILITIES[verb].at_night else "days"
    limits = [
        f" Uses left: {max(card.shots - used, 0)}." if card.shots is not None else "",
        f" Only on {card.nights} {times}." if card.nights else "",
        "" if card.repeat_target else " Not on the same player twice running.",
    ]
    return "".join(limits)
