"""The fights as the effects see them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from rulewright import EVERYONE, Damage, Message, Names, RollKind, dice
from rulewright.toolkit.effects import Blow, Cast, Effect, Held, Passive, Stage, Status, Who

from ..events import Hit
from ..sheets.codes import DieCode
from ..sheets.effects import LANGUAGE
from ..sheets.rows import TalentRow
from ..sheets.sheet import hit_points
from ..state import Fight, Fighter, State
from .arrivals import arrive, has_room

_CHANGED = {"resistance": "Damage Resistance", "defense": "to every defense"}


class FightStage(Stage[Fighter]):
    """A cast's `extra` is the talent, where one is being used."""

    language = LANGUAGE
    state: State

    def bodies(self) -> list[Fighter]:
        return [fighter for fight in self.state.fights for fighter in fight.standing]

    def everybody(self) -> list[Fighter]:
        return [fighter for fight in self.state.fights for fighter in fight.fighters.values()]

    def find(self, name: str | None) -> Fighter | None:
        return self.state.fighter(name) if name else None

    def allied(self, one: Fighter, other: Fighter) -> bool:
        return one.side == other.side

    def place(self, body: Fighter) -> str:
        return str(self._fight(body).number)

    def passives(self, body: Fighter) -> list[Passive]:
        talents, found = self.state.catalogue.talents, []
        for name in self.state.sheet_of(body).talents:
            if cell := talents[name].does.passive:
                found.append(Passive(name, cell))
        return found

    def statuses(self) -> Mapping[str, Status]:
        return self.state.catalogue.statuses

    def value(self, body: Fighter, name: str) -> int:
        if name == "max_hp":
            return hit_points(self.state.sheet_of(body), self.state.catalogue)
        return body.hp

    def set_meter(self, body: Fighter, meter: str, level: int, cast: Cast[Fighter]) -> None:
        """Full hit points come from Strength, so no effect changes them."""
        if meter == "hp" and level != body.hp:
            super().set_meter(body, meter, level, cast)
            if not level:
                self.falls(body)

    def tags(self, body: Fighter) -> Collection[str]:
        return [self.state.sheet_of(body).species]

    def round_number(self) -> int:
        return max((fight.round for fight in self.state.fights), default=0)

    def has_acted(self, body: Fighter) -> bool:
        fight = self._fight(body)
        order = list(fight.fighters)
        return order.index(body.name) <= order.index(fight.up)

    def everyone_in(self, who: Who, cast: Cast[Fighter]) -> Sequence[Fighter]:
        """In a talent that is used on an ally, an effect that names nobody is for that ally."""
        is_help = isinstance(cast.extra, TalentRow) and cast.extra.aim == "ally"
        if is_help and who.implied and cast.other:
            return [cast.other]
        return super().everyone_in(who._replace(where=""), cast)

    def damage(
        self, body: Fighter, amount: int, cast: Cast[Fighter], *, healing: bool, kind: str
    ) -> None:
        """What a talent does to an enemy is a hit, which Damage Resistance lessens."""
        if not body.hp:
            return
        hit = Hit(
            source=cast.by.name if cast.by else None,
            target=body.name,
            base=amount,
            cause=cast.cause,
            healing=healing,
            attacker=cast.by or body,
            defender=body,
            piercing=kind == "piercing",
            direct=not isinstance(cast.extra, TalentRow) or body is cast.me,
            most=self.value(body, "max_hp"),
        )
        self.table.damage(hit, to=EVERYONE)
        if not healing:
            cast.damage = hit.amount

    def blow(self, damage: Damage) -> Blow[Fighter]:
        if not isinstance(damage, Hit):
            return super().blow(damage)
        tags = ["melee" if damage.close else "ranged", *(["piercing"] if damage.piercing else [])]
        attacker = damage.attacker if damage.source else None
        return Blow(attacker, damage.defender, not damage.direct, () if damage.direct else tags)

    def roll(
        self,
        expression: dice.Expression,
        cast: Cast[Fighter],
        kind: RollKind,
        values: Mapping[str, int] | None,
    ) -> int:
        if isinstance(expression, DieCode):
            expression = replace(expression, wild_one=self.state.catalogue.options.wild_one)
        purpose = cast.cause if kind == "chance" else kind
        by = (cast.by or cast.me).name
        roll = self.table.roll(expression, purpose, kind=kind, by=by, values=values, to=EVERYONE)
        return roll.total

    def carry_out(self, effect: Effect, body: Fighter, cast: Cast[Fighter]) -> None:
        """Nothing more is done to somebody who is out, and no dice are rolled for it."""
        if body.hp or effect.verb.name in ("revive", "note", "summon"):
            super().carry_out(effect, body, cast)

    def hold(self, body: Fighter, held: Held) -> None:
        """A talent that is used again renews its effect, and does not double it."""
        if not body.hp:
            return
        # No part of a fight is secret in this game.
        held.hidden = False
        for old in body.load.held:
            if held.kind == old.kind == "effect" and old.origin == held.origin:
                body.load.drop(old)
        super().hold(body, held)

    def announce(self, body: Fighter, held: Held, words: str) -> None:
        """A short stun, a shield and an exposure are told in the game's own words."""
        if held.kind == "status" and held.name == "stun" and held.left in (0, 1):
            if not held.left:
                return
            if body.load.holds(held):
                words = f"{body.name} is stunned."
        elif held.kind == "effect" and held.left and not held.uses and body.load.holds(held):
            rule, effect = self.parts_of(held)
            is_plain = effect.how == "plus" and not rule.conditions
            if is_plain and (what := _CHANGED.get(effect.verb.name)):
                change = f"{held.amount:+}".replace("-", "−")
                last = self._fight(body).round + held.left - 1
                words = f"{body.name} has {change} {what} through round {last}."
        super().announce(body, held, words)

    def do_heal(self, effect: Effect, body: Fighter, cast: Cast[Fighter]) -> None:
        """Its dice are rolled even for somebody who is unhurt."""
        self.damage(body, self.quantity(effect, body, cast), cast, healing=True, kind="")

    def do_summon(self, effect: Effect, body: Fighter, cast: Cast[Fighter]) -> None:
        fight, foe = self._fight(cast.me), Names(list(self.state.foes)).same(effect.name)
        for _ in range(self.quantity(effect, body, cast)):
            if not (foe and has_room(fight, 1)):
                return
            newcomer = arrive(self.state, fight, foe, cast.me.side, cast.me.position)
            self.table.tell(Message(f"{cast.me.name} summons {newcomer.name}."), to=EVERYONE)
            self.begin(newcomer)

    def _fight(self, body: Fighter) -> Fight:
        fight = self.state.fight_of(body.name)
        assert fight
        return fight
