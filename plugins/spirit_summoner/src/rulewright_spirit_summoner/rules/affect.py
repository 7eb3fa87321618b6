"""Carrying out a card's effects."""

from collections.abc import Sequence
from dataclasses import replace

from rulewright import EVERYONE, Message, RollKind, Table

from .. import effects
from ..effects import Aimed, Draw, effects_in
from ..events import Activated, Affected, Hit
from ..state import Body, Piece, Player, State, Trigger
from .board import defeat, lift
from .decks import discard, draw, give
from .targets import meant_by, reaches


def resolve_triggers(state: State, table: Table) -> None:
    """Empties the queue, which the effects may fill again, up to the core's limit."""
    while state.triggers and state.winners is None:
        trigger: Trigger = state.triggers.popleft()
        piece = trigger.piece
        # A character's last blow still counts. An item that is gone does nothing more.
        if trigger.player.hp and (state.in_play(piece) or not state.cards[piece.face].is_item):
            table.trigger(piece.name)
            activate(state, trigger, table)
    state.triggers.clear()


def activate(state: State, trigger: Trigger, table: Table) -> None:
    piece = trigger.piece
    table.tell(Activated(piece.title, piece.face, trigger.cue, trigger.effects), to=EVERYONE)
    for effect in effects_in(trigger.effects):
        if isinstance(effect, Draw):
            draw(state, trigger.player, effect.deck, effect.count, table)
        elif isinstance(effect, Aimed):
            for body in _bodies(state, effect, trigger):
                if body and reaches(state, effect, body):
                    _affect(state, effect, body, trigger, table)
    if piece.uses and state.in_play(piece):
        piece.uses -= 1
        if not piece.uses:
            table.tell(Affected(piece.title, "is used up"), to=EVERYONE)
            discard(state, lift(state, piece))


def _bodies(state: State, effect: Aimed, trigger: Trigger) -> Sequence[Body | None]:
    if effect.who == "self" and isinstance(effect, effects.Return | effects.Smash):
        return [trigger.piece]
    bodies = meant_by(state, effect.who, trigger.piece, trigger.player, trigger.other)
    if isinstance(effect, effects.Steal):
        # `steal foe` robs the player behind the card.
        return [state.players[body.owner] for body in bodies if body and body.owner]
    return bodies


def _affect(state: State, effect: Aimed, body: Body, trigger: Trigger, table: Table) -> None:
    if isinstance(effect, effects.Return) and isinstance(body, Piece):
        _return(state, body, table)
    elif not state.in_play(body):
        return
    elif isinstance(effect, effects.Change):
        _change_hp(state, effect, body, trigger, table)
    elif isinstance(effect, effects.Ward):
        body.ward += effect.amount
        table.tell(Affected(body.title, f"has ward {body.ward}"), to=EVERYONE)
    elif isinstance(body, Player):
        _steal(state, trigger.player, body, table)
    elif isinstance(effect, effects.Destroy):
        defeat(state, body, trigger.piece, table)
    else:
        table.tell(Affected(body.title, _alter(state, effect, body)), to=EVERYONE)


def _alter(state: State, effect: Aimed, piece: Piece) -> str:
    """Changes a card in play, and says how."""
    match effect:
        case effects.Smash():
            discard(state, lift(state, piece))
            return "is smashed"
        case effects.Restore():
            piece.overdrive = True
            return "has its Overdrive"
        case effects.Boost(amount=amount):
            piece.boost += amount
            return f"has attack {piece.attack + piece.boost} this turn"
        case effects.Grow(amount=amount):
            piece.attack += amount
        case effects.Weaken(amount=amount):
            piece.attack = max(0, piece.attack - amount)
    return f"has attack {piece.attack}"


def _change_hp(
    state: State, effect: effects.Change, body: Body, trigger: Trigger, table: Table
) -> None:
    piece, seat = trigger.piece, trigger.player.owner
    if effect.amount.isdecimal():
        base = int(effect.amount)
    else:
        kind: RollKind = "healing" if isinstance(effect, effects.Heal) else "damage"
        purpose = f"{piece.name}'s effect"
        base = table.roll(effect.amount, purpose, kind=kind, by=seat, to=EVERYONE).total
    (by,) = meant_by(state, "self", piece, trigger.player)
    hit = Hit(
        source=piece.owner,
        target=body.title,
        base=base,
        healing=isinstance(effect, effects.Heal),
        cause=piece.face,
        body=body,
        by=by,
    )
    table.damage(hit, to=EVERYONE)


def _return(state: State, piece: Piece, table: Table) -> None:
    """From its slot or, if it has just been defeated, from the discards."""
    assert piece.owner
    discards = state.decks[piece.copy.deck].discards
    if state.in_play(piece):
        lift(state, piece)
    elif piece.max_hp and not piece.hp and piece.copy.name in discards:
        discards.remove(piece.copy.name)
    else:
        return
    piece.hp = piece.max_hp
    table.tell(Affected(piece.title, "returns to the hand"), to=EVERYONE)
    give(state, state.players[piece.owner], replace(piece.copy, seen=True), table)


def _steal(state: State, thief: Player, victim: Player, table: Table) -> None:
    if victim.hand and victim is not thief:
        # Onlookers can no longer tell which cards are left.
        victim.hand = [replace(copy, seen=False) for copy in victim.hand]
        copy = table.pick(victim.hand, by=thief.owner)
        victim.hand.remove(copy)
        table.tell(Affected(victim.title, f"loses a card to {thief.owner}"), to=EVERYONE)
        table.tell(Message(f"{thief.owner} has taken your {copy.name}."), to=victim.owner)
        give(state, thief, copy, table)
