"""Setting a card's effects going, and the passing of turns for those that last."""

from rulewright import EVERYONE, Table
from rulewright.toolkit.effects import Cast, Held, Passive

from ..events import Activated, Affected
from ..state import Body, Player, State, Trigger
from .board import lift
from .decks import discard
from .stage import CardStage


def settle(state: State, table: Table) -> None:
    """Defeats the fallen and empties the queue of triggers, which may fill again as it does."""
    while state.fallen or state.triggers:
        if state.fallen:
            CardStage(state, table).knock_out(*state.fallen.pop(0))
            continue
        trigger: Trigger = state.triggers.popleft()
        piece = trigger.piece
        # A character's last blow still counts. An item that is gone does nothing more.
        counts = state.in_play(piece) or not state.cards[piece.face].is_item
        if counts and trigger.player.hp and state.winners is None:
            table.trigger(piece.name)
            activate(state, trigger, table)


def activate(state: State, trigger: Trigger, table: Table) -> None:
    stage, piece = CardStage(state, table), trigger.piece
    card = state.cards[piece.face]
    me: Body = trigger.player if card.is_item else piece
    if trigger.cue == "always":
        stage.begin(me, [Passive(piece.name, trigger.effects)])
        return
    table.tell(Activated(piece.title, piece.face, trigger.cue, trigger.effects, card), to=EVERYONE)
    stage.run_in_order(Cast(piece.face, me, trigger.other, me, trigger.effects, extra=trigger))
    if piece.uses and state.in_play(piece):
        piece.uses -= 1
        if not piece.uses:
            table.tell(Affected(piece.title, "is used up"), to=EVERYONE)
            discard(state, lift(state, piece))


def start_effects(state: State, player: Player, table: Table) -> None:
    CardStage(state, table).start_round(_side_and_host(state, player))


def age_effects(state: State, player: Player, table: Table) -> None:
    """A duration counts its bearer's own turns. A bonus with none ends with anybody's turn."""
    stage = CardStage(state, table)
    stage.end_round(_side_and_host(state, player))
    for body in state.bodies:
        for held in body.load.held:
            if held.kind == "effect" and held.left == 1 and _is_for_this_turn(stage, held):
                stage.lift(body, held)


def _is_for_this_turn(stage: CardStage, held: Held) -> bool:
    _, effect = stage.parts_of(held)
    if effect.span is None:
        return not effect.verb.plans
    return effect.span.strict and effect.span.length == 1


def _side_and_host(state: State, player: Player) -> list[Body]:
    return [body for body in state.bodies if body.owner in (player.owner, None)]
