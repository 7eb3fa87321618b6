"""The kit fails a ruleset under which a house rule would not do what it says."""

from copy import deepcopy
from dataclasses import dataclass, field, replace

import pytest

from rulewright import EVERYONE, GM, Action, Damage, Message, Ruleset, Seat, Term
from rulewright.testing import Failure, check_ruleset

CHARMS = ("amber", "bone", "coral", "jet", "opal")


class Swing(Action):
    pass


class Pray(Action):
    pass


class Do(Action):
    deed: Swing | Pray


@dataclass
class State:
    hp: dict[str, int]
    up: list[Seat]
    turn: int = 0


class Hunt(Ruleset[State]):
    """Forty turns against a wolf, who bites back after each. It keeps every promise."""

    actions = (Do,)
    under = True

    def start(self, setup, table) -> State:
        table.turn("turn", 0)
        return State(dict.fromkeys([*table.seats, "Wolf"], 500), table.seats)

    def waiting_on(self, state):
        return state.up[:1]

    def moves(self, state, seat):
        return [Do(deed=Swing()), Do(deed=Pray())] if seat in state.up[:1] else []

    def apply(self, state, seat, action, table):
        self.part(seat, action.deed, lambda: self.deed(seat, "Wolf", action.deed, table), table)
        self.bite(lambda: self.deed("Wolf", seat, Swing(), table), table)
        self.pass_turn(state, table)

    def part(self, seat, deed, carry_out, table):
        table.attempt(seat, deed, carry_out)

    def bite(self, carry_out, table):
        table.attempt("Wolf", Swing(), carry_out)

    def deed(self, actor, target, deed, table):
        if isinstance(deed, Pray):
            base = self.mended(table.roll("1d6", "a prayer", kind="healing", by=actor).total)
            table.damage(Damage(source=actor, target=actor, base=base, healing=True), to=EVERYONE)
        elif table.roll("1d6", "a swing", kind="attack", by=actor, under=self.under).total <= 3:
            table.damage(Damage(source=actor, target=target, base=2), to=EVERYONE)

    def mended(self, total):
        return total

    def pass_turn(self, state, table):
        table.end_turn("turn", state.turn)
        state.turn += 1
        state.up.append(state.up.pop(0))
        table.turn("turn", state.turn)

    def land(self, state, damage, table):
        state.hp[damage.target] += damage.amount if damage.healing else -damage.amount

    def follow_up(self, state, table):
        self.edited(state, table)

    def edited(self, state, table):
        state.up = [seat for seat in state.up if state.hp[seat] > 0]

    def view(self, state, seat):
        return {"hp": state.hp}

    def outcome(self, state):
        return [] if state.turn >= 40 or len(state.up) < 2 else None


class QuietWolf(Hunt):
    def bite(self, carry_out, table):
        carry_out()


class QuietParts(Hunt):
    def part(self, seat, deed, carry_out, table):
        carry_out()


class NotUnder(Hunt):
    under = False


class WeakenedHealing(Hunt):
    def mended(self, total):
        return 20 - total


class OddKind(Hunt):
    def bite(self, carry_out, table):
        table.roll("1d6", "a growl", kind="noise")


class NeverLands(Hunt):
    def land(self, state, damage, table):
        pass


class NoFollowUp(Hunt):
    follow_up = Ruleset.follow_up


class EndsTwice(Hunt):
    def pass_turn(self, state, table):
        table.end_turn("turn", state.turn)
        super().pass_turn(state, table)


class AsFirstReleased(QuietWolf, QuietParts):
    """It has no `land` and no kinds of roll, and leaves its turns for the core to end."""

    land = Ruleset.land

    def hand(self, seat):
        """A helper of its own, whose name is near to that of a newer member."""

    def deed(self, actor, target, deed, table):
        base = table.roll("1d6", "a swing", by=actor).total
        hit = table.damage(Damage(source=actor, target=target, base=base), to=EVERYONE)
        table.state.hp[target] -= hit.amount

    def pass_turn(self, state, table):
        state.turn += 1
        table.turn("turn", state.turn)


@pytest.mark.parametrize("ruleset", [Hunt, AsFirstReleased])
def test_a_sound_ruleset_passes(ruleset):
    check_ruleset(ruleset, players=3, seeds=[0])


@pytest.mark.parametrize(
    ("ruleset", "fault"),
    [
        (QuietWolf, "Wolf attacks, but no action of theirs reaches the action hooks"),
        (QuietParts, "is a part of a turn, and never reaches `after_action`"),
        (NotUnder, 'a bonus on the attack roll for "a swing" only ever hinders'),
        (WeakenedHealing, 'a bonus on the healing roll for "a prayer" only ever hinders'),
        (OddKind, '"noise" is not a kind of roll'),
        (NeverLands, "damage from a house rule changes nothing"),
        (NoFollowUp, "deadly blow to Player . is not followed up"),
        (EndsTwice, "ends, but has not begun or has ended already"),
    ],
)
def test_a_broken_promise_is_found(ruleset, fault):
    with pytest.raises(Failure, match=fault):
        check_ruleset(ruleset, players=3)


@dataclass
class Charmed(State):
    charms: dict[Seat, str] = field(default_factory=dict)
    shown: list[Seat] = field(default_factory=list)


class Charms(Hunt):
    """Each player has a secret passive. It acts, and so is shown, when they first pray."""

    def start(self, setup, table) -> Charmed:
        charms = {seat: table.pick(CHARMS) for seat in table.seats}
        return Charmed(**vars(super().start(setup, table)), charms=charms)

    def deed(self, actor, target, deed, table):
        state = table.state
        if isinstance(deed, Pray) and state.turn > 20 and actor not in state.shown:
            state.shown.append(actor)
            table.tell(Message(f"{actor}'s {state.charms[actor]} glows."), to=EVERYONE)
        super().deed(actor, target, deed, table)

    def view(self, state, seat):
        return {
            who: c for who, c in state.charms.items() if who in state.shown or seat in (who, GM)
        }

    def guess(self, state, seat, rng):
        dealt = {who: rng.choice(CHARMS) for who in state.charms}
        return replace(deepcopy(state), charms=dealt | self.view(state, seat))


class CharmInTheWorking(Charms):
    def deed(self, actor, target, deed, table):
        idle = Term.times(1, table.state.charms.get(target, "none"), to=EVERYONE)
        table.damage(Damage(source=actor, target=target, base=1, terms=[idle]), to=EVERYONE)


def test_a_secret_passive_may_show_only_once_it_has_acted():
    check_ruleset(Charms, players=3, seeds=[0])
    with pytest.raises(Failure, match="an event shows the secret `charms"):
        check_ruleset(CharmInTheWorking, players=3)
