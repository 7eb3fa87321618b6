"""The night, resolved in one fixed order, with a trace for the GM."""

from collections.abc import Iterator

from rulewright import EVERYONE, GM, Message, Seat, Table

from .. import abilities as a
from ..abilities import ABILITIES, PERSONALITIES, TRAITS, Trait
from ..events import Role, Trace
from ..state import MAFIA, TOWN, Death, Order, State
from .deaths import chance, die, shrugs_off
from .orders import for_faction
from .results import dream, investigate, tell_result
from .roles import role_message, title
from .sides import mates, team
from .tangle import Deed, Tangle


def resolve_night(state: State, table: Table) -> None:
    night = _Night(state, table)
    Tangle(state).settle(night.deeds)
    night.prime()
    night.kill()
    night.recruit()
    investigate(state, night.deeds, table)
    dream(state, night.deeds, night.dying, table)
    night.absorb()
    night.develop()
    night.dawn()


class _Night:
    def __init__(self, state: State, table: Table) -> None:
        self.state, self.table = state, table
        self.dying: set[Seat] = set()
        self.spent: set[Deed] = set()
        """The protections that have stopped their one kill."""
        for player in state.players.values():
            player.past.last_target = None
        # In the order of the seats, so that the dice fall the same however the orders came in.
        place = {seat: number for number, seat in enumerate(state.players)}
        orders = sorted(state.orders, key=lambda order: (place[order.actor], order.verb))
        self.deeds = list(map(self.begin, orders))

    def begin(self, order: Order) -> Deed:
        """A shot is spent, and a kill is tried, even if it is then blocked."""
        deed = Deed(order, order.verb, order.targets[0] if order.targets else None)
        past = self.state.players[order.actor].past
        if not for_faction(order):
            past.uses[order.verb] = past.uses.get(order.verb, 0) + 1
            past.last_target = deed.target
        if order.verb == a.Use.verb:
            left = [verb for verb in PERSONALITIES if verb not in past.personalities_spent]
            face = self.table.roll(f"1d{len(left)}", f"one of {', '.join(left)}", by=order.actor)
            deed.verb = left[min(max(face.total, 1), len(left)) - 1]
            past.personalities_spent.append(deed.verb)
            deed.trace.append(f"draws {deed.verb}")
        past.tried_to_kill |= deed.verb in ABILITIES and ABILITIES[deed.verb].lethal
        return deed

    def landed(self, *kinds: type[a.Ability]) -> Iterator[tuple[Deed, Seat]]:
        verbs = [kind.verb for kind in kinds]
        for deed in self.deeds:
            if deed.verb in verbs and deed.target and not deed.stopped:
                yield deed, deed.target

    def on(self, seat: Seat, kind: type[a.Ability]) -> list[Deed]:
        return [deed for deed, target in self.landed(kind) if target == seat]

    def prime(self) -> None:
        for _, target in self.landed(a.Prime):
            self.state.players[target].past.primed = True

    def kill(self) -> None:
        """All at once: a player who dies tonight still acts."""
        for deed, target in self.landed(a.Kill, a.Maul, a.Shoot, a.Stab, a.Purge):
            deed.trace.append(self.attack(deed, target))
        for deed in self.deeds:
            if deed.verb == a.Ignite.verb and not deed.stopped:
                primed = [s for s in self.state.living if self.state.players[s].past.primed]
                self.dying.update(primed)
                deed.trace.append(f"burns {', '.join(primed) or 'nobody'}")
        for player in self.state.players.values():
            player.past.aimed = False
        for deed in self.deeds:
            if deed.verb == a.Aim.verb and not deed.stopped:
                self.state.players[deed.actor].past.aimed = True

    def attack(self, deed: Deed, target: Seat) -> str:
        """A jail stops every kill. Then each doctor stops one, and then each bodyguard."""
        if deed.verb == a.Shoot.verb and not self.hits(deed.actor, target):
            return "misses"
        if jails := self.on(target, a.Jail):
            return f"stopped, as {jails[0].actor} has jailed {target}"
        for shield in (*self.on(target, a.Protect), *self.on(target, a.Guard)):
            if shield in self.spent:
                continue
            self.spent.add(shield)
            shield.trace.append(f"stops the kill by {deed.actor}")
            if shield.verb == a.Protect.verb:
                return f"stopped by the protection of {shield.actor}"
            self.dying.add(shield.actor)
            return f"{shield.actor} dies in the place of {target}"
        if trait := shrugs_off(self.state, target, self.table):
            return f"{target} survives by {trait}"
        self.dying.add(target)
        return f"{target} dies"

    def hits(self, shooter: Seat, target: Seat) -> bool:
        if self.state.players[shooter].past.aimed:
            return self.state.card(target).side == MAFIA or chance(
                a.AIMED_AT_OTHERS_PERCENT, "an aimed shot", shooter, self.table
            )
        erratic = self.state.has(shooter, Trait.ERRATIC)
        return not erratic or chance(a.ERRATIC_PERCENT, "a shot", shooter, self.table)

    def recruit(self) -> None:
        """A purge's survivor goes first. A player changes sides once a night at most."""
        state, joining = self.state, dict[Seat, Seat]()
        for deed, target in (*self.landed(a.Purge), *self.landed(a.Recruit)):
            if deed.verb == a.Recruit.verb and state.card(target).side != TOWN:
                deed.trace.append(f"fails, as {target} is not town")
            elif target in self.dying:
                deed.trace += [f"fails, as {target} dies"] * (deed.verb == a.Recruit.verb)
            elif target in joining or team(state, deed.actor) in (None, team(state, target)):
                deed.trace.append("nobody changes sides")
            else:
                joining[target] = deed.actor
                deed.trace.append(f"{target} joins the side of {deed.actor}")
        sides = {seat: (state.card(seat).side, state.card(seat).goal) for seat in joining.values()}
        leaders = {seat: state.card(seat).leader or seat for seat in joining.values()}
        for seat, recruiter in joining.items():
            self.tell_mates(seat, "has left")
            card = state.card(seat)
            card.side, card.goal = sides[recruiter]
            card.leader = leaders[recruiter] if card.goal else None
        for seat in joining:
            self.table.tell(Role(f"You have a new side.\n{role_message(state, seat)}"), to=seat)
            self.tell_mates(seat, "has joined")

    def tell_mates(self, seat: Seat, what: str) -> None:
        for mate in mates(self.state, seat):
            if self.state.players[mate].alive:
                tell_result(self.state, mate, f"{seat} {what} your side.", self.table)

    def absorb(self) -> None:
        for deed in self.deeds:
            target, verb = deed.target, deed.order.verb
            if not target or deed.stopped or for_faction(deed.order) or target in self.dying:
                continue
            card = self.state.card(target)
            if Trait.ABSORBS in card.traits and verb not in card.abilities:
                card.abilities.append(verb)
                deed.trace.append(f"{target} keeps a copy")
                words = f'You have absorbed "{verb}": {ABILITIES[verb].__doc__}'
                tell_result(self.state, target, words, self.table)

    def develop(self) -> None:
        for seat in self.state.living:
            card = self.state.card(seat)
            if card.develops and seat not in self.dying:
                card.traits.append(card.develops.pop(0))
                words = f"You have developed. {TRAITS[card.traits[-1]]}"
                tell_result(self.state, seat, words, self.table)

    def dawn(self) -> None:
        """The public learns who died, in the order of the seats, and not how."""
        state, table = self.state, self.table
        for deed in self.deeds:
            order = " ".join([deed.order.verb, *deed.order.targets])
            outcome = "; ".join(deed.trace) or "takes effect"
            table.tell(Trace(f"{deed.actor}, {order}: {outcome}."), to=GM)
        for seat in (seat for seat in state.living if seat in self.dying):
            janitors = [deed.actor for deed in self.on(seat, a.Clean)]
            die(state, seat, Death("killed at night", state.day, table.now, bool(janitors)), table)
            for janitor in janitors:
                tell_result(state, janitor, f"{seat} was: {title(state.card(seat))}.", table)
        if not self.dying:
            table.tell(Message("Nobody died in the night."), to=EVERYONE)
