"""A role in words, made from its data."""

from collections import defaultdict
from collections.abc import Iterator

from rulewright import EVERYONE, Message, Seat, Table, counted, listed, usage

from ..abilities import ABILITIES
from ..events import Result, Role
from ..state import CULT, MAFIA, TOWN, WEREWOLVES, Modifier, RoleCard, State
from ..traits import BONDS, MODIFIABLE, TRAITS, Trait
from .modifiers import time_of
from .sides import LARGE_SIDE, mates, partners, team

_FACTIONS = {TOWN: "town", MAFIA: "Mafia", CULT: "cult", WEREWOLVES: "werewolves"}
_GOALS = {
    "alone": "You win when your side is at least half of the living, and no rival side is left.",
    "executed": "You win by being executed.",
    "killed": "You win by being killed at night.",
    "alive": "You win by being alive at the end.",
}


def id_in_words(role: str) -> str:
    return " ".join(word.capitalize() for word in role.split("_"))


def role_name(card: RoleCard) -> str:
    return card.label or id_in_words(card.role)


def side_name(card: RoleCard) -> str:
    if card.leader:
        return f"{id_in_words(card.side)}'s side"
    return _FACTIONS.get(card.side, "neutral")


def title(card: RoleCard) -> str:
    """Such as `Godfather (Mafia)`."""
    return f"{role_name(card)} ({side_name(card)})"


def tell_roles(state: State, table: Table) -> None:
    """A large side gets its list of members as one message, and not in each role message."""
    sides: defaultdict[str | None, list[Seat]] = defaultdict(list)
    for seat in state.players:
        sides[team(state, seat)].append(seat)
    sides.pop(None, None)
    for seat in state.players:
        members = sides.get(team(state, seat), [])
        others = [other for other in members if other != seat] if len(members) <= LARGE_SIDE else []
        table.tell(Role("\n".join(_sentences(state, seat, others))), to=seat)
    for members in sides.values():
        if len(members) > LARGE_SIDE:
            table.tell(Role(f"Your side is: {listed(members)}."), to=members)
    for seat, player in state.players.items():
        if Trait.CONFIRMED in player.card.traits:
            player.revealed = True
            table.tell(Message(f"{seat} is confirmed: {title(player.card)}."), to=EVERYONE)


def tell_result(state: State, seat: Seat, words: str, table: Table) -> None:
    result = f"Night {state.day}: {words}"
    state.players[seat].past.results.append(result)
    table.tell(Result(result), to=seat)


def tell_new_role(state: State, seat: Seat, why: str, table: Table) -> None:
    table.tell(Role(f"{why}\n{role_message(state, seat)}"), to=seat)


def role_message(state: State, seat: Seat) -> str:
    return "\n".join(_sentences(state, seat, mates(state, seat)))


def _sentences(state: State, seat: Seat, others: list[Seat]) -> Iterator[str]:
    """A host's own message is followed by what they cannot know before the deal."""
    card = state.card(seat)
    if card.message:
        yield card.message
        verbs = filter(None, [*card.abilities, card.faction_kill])
        if forms := [f'"{usage(ABILITIES[verb])}"' for verb in verbs]:
            yield f"To act, write: {listed(forms, 'or')}"
    else:
        yield f"Your role: {title(card)}."
        yield from _powers(card, state.players[seat].past.uses)
    for bond in (trait for trait in card.traits if trait in BONDS):
        if names := partners(state, seat, bond):
            yield f"Your {BONDS[bond]}{'s' if len(names) > 1 else ''}: {listed(names)}."
    if others:
        yield f"On your side: {listed(others)}."
    if not card.message:
        town = card.side == TOWN
        yield "You win when no hostile side is left." if town else _GOALS[card.goal or "alone"]


def _powers(card: RoleCard, uses: dict[str, int]) -> Iterator[str]:
    for verb in card.abilities:
        modifier = card.modifier(verb)
        left = None if modifier.shots is None else max(modifier.shots - uses.get(verb, 0), 0)
        shots = [] if left is None else [f"Uses left: {left}."]
        yield " ".join([_ability(verb), *shots, *_times(modifier, verb)])
    if card.faction_kill:
        yield _ability(card.faction_kill)
    for trait in card.traits:
        yield _trait(card, trait)
    if card.develops:
        coming = " ".join(TRAITS[trait] for trait in card.develops)
        yield f"You gain one of these each night, in order: {coming}"


def _ability(verb: str) -> str:
    kind = ABILITIES[verb]
    when = "At night, in private" if kind.at_night else "By day"
    written = " ".join([verb, *map(str.upper, kind.aimed_fields())])
    return f'{when}, "{written}": {kind.__doc__}'


def _trait(card: RoleCard, trait: Trait) -> str:
    """Its holder is not told how often it has been used, as that would betray a kill."""
    if trait == Trait.BACKUP and card.backs_up:
        return f"When the {id_in_words(card.backs_up)} dies, you take over their powers."
    if trait not in MODIFIABLE:
        return TRAITS[trait]
    modifier = card.modifier(trait)
    shots = [] if modifier.shots is None else [f"It works for {counted(modifier.shots, 'kill')}."]
    return " ".join([TRAITS[trait], *shots, *_times(modifier, trait)])


def _times(modifier: Modifier, power: str) -> Iterator[str]:
    when = time_of(power)
    if modifier.nights:
        yield f"Only on {modifier.nights} {when}s."
    if modifier.last_night == modifier.first_night:
        yield f"Only on {when} {modifier.first_night}."
    elif modifier.first_night:
        yield f"Not before {when} {modifier.first_night}."
    if not modifier.consecutive:
        yield f"Not on two {when}s running."
    if not modifier.repeat_target:
        yield "Not on the same player twice running."
