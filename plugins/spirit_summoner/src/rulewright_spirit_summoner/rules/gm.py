"""The GM's own hand: statuses and summoned cards. The core has `hurt` and `heal`."""

from collections import Counter

from rulewright import Action, Refused, Table, Unclear
from rulewright.toolkit.effects import Cure, Inflict, apply_order, check_order

from ..actions import ACTIVE, Summon
from ..state import HOST, State
from .board import has_room_for_token, play_token
from .stage import CardStage


def names_of_bodies(state: State) -> dict[str, str]:
    """The Host, and each character: `Ana's Knight`, `Ana active`, or `Knight` if there is one."""
    names = {HOST: HOST}
    pieces = [piece for player in state.alive for piece in player.fighters]
    counts = Counter(piece.name for piece in pieces)
    for piece in pieces:
        words = [piece.name]
        if piece.owner and state.players[piece.owner].active is piece:
            words.append(ACTIVE)
        for word in words:
            names[f"{piece.owner}'s {word}"] = names[f"{piece.owner} {word}"] = piece.title
        if counts[piece.name] == 1:
            names[piece.name] = piece.title
    return names


def check_gm(state: State, action: Action) -> None:
    if isinstance(action, Inflict | Cure):
        check_order(CardStage(state), action)
    elif isinstance(action, Summon):
        if not action.for_:
            raise Unclear(f"Say whose it is. Write: summon {action.card} for NAME")
        if not has_room_for_token(state.players[action.for_], state.cards[action.card]):
            raise Refused(f"{action.for_} has no empty slot for {action.card}.", public=True)


def act_gm(state: State, action: Action, table: Table) -> None:
    if isinstance(action, Inflict | Cure):
        apply_order(CardStage(state, table), action)
    elif isinstance(action, Summon) and action.for_:
        play_token(state, state.players[action.for_], action.card, table)
