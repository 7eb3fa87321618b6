"""What must hold between the values of a state, after the GM has edited one."""

from collections.abc import Iterator

from rulewright import Table, require_known
from rulewright.toolkit.references import check_marks, refuse_first

from ..language import LANGUAGE
from ..rules.board import defeat, raise_host
from ..state import ASSIST_SLOTS, ITEM_SLOTS, Player, State


def follow_edit(state: State, table: Table) -> None:
    """Refuses what cannot stand. Whoever is left with no HP is defeated."""
    check_marks(state)
    refuse_first(_problems(state))
    for player in state.players.values():
        if not player.hp and player.board:
            defeat(state, player, None, table)
    for piece in state.pieces:
        if piece.max_hp and not piece.hp:
            defeat(state, piece, None, table)
    if battle := state.battle:
        sides = state.at(battle.striker), state.at(battle.defender)
        battle.over |= not all(side and side.hp for side in sides)
    if state.phase == "over" and state.winners is None:
        state.phase = "between turns"
    if not state.host and state.winners is None:
        raise_host(state, table)


def _problems(state: State) -> Iterator[str]:
    for card in state.cards.values():
        for cell in (card.overdrive, card.active, card.passive, card.effect):
            LANGUAGE.read(cell)
    for status in state.statuses.values():
        LANGUAGE.read(status.effect)
    require_known([card.becomes for card in state.cards.values()], state.cards, "card")
    if len(state.decks) < 5 or any(name != card.name for name, card in state.cards.items()):
        yield "the five decks and the names of the cards are fixed."
    if not state.host and not (state.decks["host"].cards + state.decks["host"].discards):
        yield "there must be a Host."
    seats: list[str | None] = [state.up]
    if battle := state.battle:
        seats += [battle.striker.owner or state.up, battle.defender.owner or state.up]
        if state.phase != "turn":
            yield "a battle is on, so the phase must be `turn`."
    if not set(seats) <= set(state.players) or (state.host and state.host.owner):
        yield "that would name somebody who is not in the game."
    for seat, player in state.players.items():
        if any(body.owner != seat for body in player.bodies):
            yield "an owner is fixed. To change a player, use: act GAME gm replace OLD NEW"
        yield from _board_problems(state, player)


def _board_problems(state: State, player: Player) -> Iterator[str]:
    if len(player.assists) > ASSIST_SLOTS or len(player.items) > ITEM_SLOTS:
        yield f"a board holds {ASSIST_SLOTS} assists and {ITEM_SLOTS} items."
    if len({piece.name for piece in player.board}) < len(player.board):
        yield "two cards on one board need different names."
    for piece in player.board:
        card = state.cards[piece.face]
        fits = card.is_item if piece in player.items else card.is_assist
        if not (card.is_character if piece is player.active else fits):
            yield f'{piece.title} is of the kind "{card.kind}", which does not fit that slot.'
        if piece.overdrive and not card.overdrive:
            yield f"{piece.title} has no Overdrive printed on it."
