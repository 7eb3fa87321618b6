"""Dying, surviving, coming back, and the end of the game."""

from collections.abc import Collection
from dataclasses import replace

from rulewright import EVERYONE, GM, Damage, Message, Seat, Table

from .. import events
from ..state import DAY, OVER, Cause, DeathRecord, Player, RoleCard, State
from ..traits import NOT_POWERS, TOUGH_PERCENT, Trait
from .chance import chance
from .count import keep_final_count, todays_final_count
from .modifiers import use_trait
from .roles import tell_new_role, title
from .sides import lone_winners, partners, winning_sides


def shrugs_off(state: State, seat: Seat, table: Table) -> str:
    """The trait by which a player survives one kill, if any. Luck comes before a vest is spent."""
    player = state.players[seat]
    if state.has(seat, Trait.TOUGH) and chance(TOUGH_PERCENT, "surviving", seat, table):
        return "being tough"
    if use_trait(state, seat, Trait.BULLETPROOF):
        return "being bulletproof"
    if player.past.vests_spent < player.card.traits.count(Trait.VEST):
        player.past.vests_spent += 1
        return "a vest"
    return ""


def strike(state: State, killer: Seat, verb: str, target: Seat, table: Table) -> bool:
    """A kill is one point of damage. Returns whether it has got past the hooks."""
    blow = table.damage(events.Blow(source=killer, target=target, base=1, cause=verb), to=GM)
    return blow.amount > 0 and target in state.dying


def take_damage(state: State, damage: Damage) -> None:
    """Any damage is deadly, unless a healing comes in the same step."""
    seat = Seat(damage.target)
    if state.phase == OVER or not damage.amount or seat not in state.players:
        return
    if damage.healing and seat in state.dying:
        state.dying.remove(seat)
    elif not damage.healing and state.players[seat].alive and seat not in state.dying:
        state.dying.append(seat)


def grieving(state: State, lost: Collection[Seat]) -> list[Seat]:
    """The living lovers of these players."""
    lovers = (lover for seat in lost for lover in partners(state, seat, Trait.LOVER))
    return [s for s in dict.fromkeys(lovers) if state.players[s].alive and s not in lost]


def die(
    state: State, seats: list[Seat], how: Cause, table: Table, cleaned: Collection[Seat] = ()
) -> None:
    """They die together, and their lovers with them. Each role is shown, unless it was cleaned."""
    causes: dict[Seat, Cause] = dict.fromkeys(seats, how)
    causes |= dict.fromkeys(grieving(state, seats), "dead of grief")
    for seat, cause in causes.items():
        player, hidden = state.players[seat], seat in cleaned or not state.limits.flips
        player.alive, player.death = False, DeathRecord(cause, state.day, table.now, hidden)
        words = f"{seat} is {cause}."
        if state.limits.flips:
            words += " No role is found." if hidden else f" Role: {title(player.card)}."
        table.tell(events.Death(words), to=EVERYONE)
    forget_the_dead(state, table)
    backups = [seat for seat in state.living if state.has(seat, Trait.BACKUP)]
    for seat in causes:
        _pass_on_powers(state, state.card(seat), backups, table)


def forget_the_dead(state: State, table: Table) -> None:
    """What they had to do with the day or the night is gone."""
    dead = {seat for seat, player in state.players.items() if not player.alive}
    state.votes = {v: t for v, t in state.votes.items() if v not in dead and t not in dead}
    state.ballots = {v: ballot for v, ballot in state.ballots.items() if v in state.votes}
    state.late = [voter for voter in state.late if voter in state.votes]
    state.doubted = [voter for voter in state.doubted if voter in state.votes]
    state.extenders = [seat for seat in state.extenders if seat not in dead]
    state.dying = [seat for seat in state.dying if seat not in dead]
    for order in [o for o in state.orders if not dead.isdisjoint((o.actor, *o.targets))]:
        state.orders.remove(order)
        if order.sent_by not in dead:
            words = f'Your "{order.verb}" names a player who has died. Send another.'
            table.tell(events.Notice(words), to=order.sent_by)


def _pass_on_powers(state: State, lost: RoleCard, backups: list[Seat], table: Table) -> None:
    """The first backup who fits takes over the abilities and traits, with all their shots."""
    traits = [trait for trait in lost.traits if trait not in NOT_POWERS]
    heir = next((seat for seat in backups if _backs_up(state.card(seat), lost)), None)
    if heir is None or not (lost.abilities or traits):
        return
    backups.remove(heir)
    card = state.card(heir)
    for power in (*lost.abilities, *traits):
        card.modifiers.setdefault(str(power), replace(lost.modifier(power)))
    card.abilities = list(dict.fromkeys([*card.abilities, *lost.abilities]))
    card.traits = [trait for trait in card.traits if trait != Trait.BACKUP] + traits
    card.message = ""
    tell_new_role(state, heir, "You have inherited a role's powers.", table)


def _backs_up(card: RoleCard, lost: RoleCard) -> bool:
    return card.backs_up in lost.role.split("+") if card.backs_up else card.side == lost.side


def revive(state: State, seat: Seat, table: Table) -> None:
    """A role that has been shown stays known."""
    player = state.players[seat]
    player.revealed = player.revealed or role_was_shown(state, player)
    player.alive, player.death = True, None
    player.conduct.posts_when_dead, player.conduct.present_since = 0, table.now
    state.last_revival = state.day
    table.tell(Message(f"{seat} is back in the game."), to=EVERYONE)


def role_was_shown(state: State, player: Player) -> bool:
    """Whether their death showed it. One whom an edit killed has no record of a death."""
    if player.alive:
        return False
    return not player.death.cleaned if player.death else state.limits.flips


def end_if_won(state: State, table: Table) -> bool:
    """While an execution is still to come, the game ends only if that can change nothing."""
    living = state.living
    sides = winning_sides(state, living)
    if state.condemned and state.condemned in living:
        lost = [state.condemned, *grieving(state, [state.condemned])]
        left = [seat for seat in living if seat not in lost]
        if winning_sides(state, left) != sides or any(state.card(seat).goal for seat in lost):
            return False
    if sides is not None:
        end(state, sides, table)
    return sides is not None


def end(state: State, sides: list[str], table: Table) -> None:
    if state.phase == DAY and not todays_final_count(state):
        keep_final_count(state)
    state.winners = list(dict.fromkeys([*sides, *lone_winners(state)]))
    state.phase, state.condemned, state.votes, state.orders = OVER, None, {}, []
    table.tell(events.GameOver(state.winners, draw=not sides), to=EVERYONE)
