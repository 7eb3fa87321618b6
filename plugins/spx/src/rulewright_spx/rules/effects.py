"""The verbs that SPX adds to the language of effects, or gives a meaning of its own."""

from typing import cast as as_type

from rulewright import GM, listed
from rulewright.toolkit.effects import Cast, Effect, name_key

from ..describe import EnemySheet, describe_thing
from ..events import say, tally
from ..gear import Mod
from ..setup import recruits
from ..setup.rows import MOST_ENEMIES, EnemyRow
from ..setup.spawn import tell_apart
from ..sheets import PLACES, Character, Enemy, Fighter, Place
from ..vocabulary import ATTRIBUTE_SPELLINGS, DAMAGE_TYPES, Attribute, DamageType, named
from .scene import Scene
from .strikes import blow_of, strike

_PURSES = {"credit": "credits", "gold": "credits", "experience": "experience"}


class Effects(Scene):
    def quantity(self, effect: Effect, body: Fighter, cast: Cast[Fighter], of: str = "hp") -> int:
        """A percent of a meter is rounded down, but never to nothing."""
        total = super().quantity(effect, body, cast, of)
        is_share = effect.amount and effect.amount.form == "percent" and effect.amount.number
        return max(1, total) if is_share else total

    def change(
        self, body: Fighter, name: str, more: int, cast: Cast[Fighter], most: int | None = None
    ) -> int:
        """Credits and experience are meters of a character's sheet, and not counters."""
        purse = _PURSES.get(name_key(name))
        if name == "energy" and not body.health:
            return 0
        if name == "hp" and more > 0:
            # What is stolen is told even at full health, so that it gives no health away.
            before = body.health
            self.damage(body, more, cast, healing=True, kind="")
            return body.health - before
        if purse is None:
            return super().change(body, name, more, cast, most)
        if not isinstance(body, Character):
            return 0
        more = max(more, -int(getattr(body, purse)))
        setattr(body, purse, getattr(body, purse) + more)
        verb = "gains" if more >= 0 else "loses"
        say(self.table, f"{body.name} {verb} {abs(more)} {purse} ({cast.cause}).")
        return more

    # In a fight.

    def do_strike(self, effect: Effect, body: Fighter, cast: Cast[Fighter]) -> None:
        """An attack for just this much, which can miss and meets armor."""
        if not (body.fighting and cast.me.fighting):
            return
        blow = blow_of(cast.me, body, None, plain=True)
        blow.attack, blow.cause = "spell", cast.cause
        blow.base = self.quantity(effect, body, cast)
        if effect.name in DAMAGE_TYPES:
            blow.type = effect.name
        elif cast.me.weapon:
            blow.type = cast.me.weapon.gel or cast.me.weapon.type
        strike(self, blow)

    def do_taunt(self, effect: Effect, body: Fighter, cast: Cast[Fighter]) -> None:
        if body.name in self.state.enemies and body.fighting and isinstance(cast.me, Character):
            self.tag(self.state.enemies[body.name], cast.me)

    def tag(self, foe: Enemy, player: Fighter) -> None:
        if foe.tag != player.name:
            foe.tag = player.name
            tally(self.table, f"{foe.name} tags {player.name}.")

    def do_untag(self, effect: Effect, body: Fighter, cast: Cast[Fighter]) -> None:
        self.state.break_tags(body)
        say(self.table, f"{cast.cause} breaks {body.name}'s tags.")

    def do_phase(self, effect: Effect, body: Fighter, cast: Cast[Fighter]) -> None:
        """Item Mods: Phasing armor."""
        if not (self.state.battle and body.fighting):
            return
        others = [place for place in PLACES if place != body.place]
        body.place = self.table.pick(others, by=body.name)
        self.state.break_tags(body)
        where = body.place.replace("back", "back row")
        say(self.table, f"{cast.cause} throws {body.name} to the {where}, and breaks their tags.")
        self.moved(body)

    def do_push(self, effect: Effect, body: Fighter, cast: Cast[Fighter]) -> None:
        self._force(body, body.own_back, f"{cast.cause} pushes {body.name} to their back row.")

    def do_pull(self, effect: Effect, body: Fighter, cast: Cast[Fighter]) -> None:
        self._force(body, "middle", f"{cast.cause} pulls {body.name} to the front row.")

    def _force(self, body: Fighter, place: Place, words: str) -> None:
        if self.state.battle and body.fighting and body.place != place:
            body.place = place
            say(self.table, words)
            self.moved(body)

    def moved(self, body: Fighter) -> None:
        self.fire("moves", body)
        self.fire("enters", body)

    def do_again(self, effect: Effect, body: Fighter, cast: Cast[Fighter]) -> None:
        if self.state.battle:
            self.state.battle.again = body.name
            say(self.table, f"{body.name} may act again ({cast.cause}).")

    def do_summon(self, effect: Effect, body: Fighter, cast: Cast[Fighter]) -> None:
        rows = {name_key(name): row for name, row in self.state.catalogue.bestiary.items()}
        summoner = cast.me
        owner = summoner.owner if isinstance(summoner, Enemy) else summoner.name
        count = self.total(effect.amount, cast) if effect.amount else 1
        row = rows.get(name_key(effect.name))
        if row:
            for creature in self.bring_in(row, count, owner):
                creature.summoned = True
                creature.turns_left = effect.span.length if effect.span else None
                creature.tag = summoner.tag if isinstance(summoner, Enemy) else None

    def bring_in(self, row: EnemyRow, count: int, owner: str | None) -> list[Enemy]:
        """Creatures join the fight: against the party, or for their owner."""
        state = self.state
        count = min(count, MOST_ENEMIES - len(state.enemies) - len(state.allies))
        if not state.battle or count <= 0:
            return []
        creatures = [recruits.enemy(row, state.catalogue, state.rules) for _ in range(count)]
        tell_apart(creatures, state.enemies | state.allies)
        for creature in creatures:
            creature.owner = owner
            creature.line_up()
            (state.allies if owner else state.enemies)[creature.name] = creature
        self.introduce(creatures, f", on {owner}'s side" if owner else "")
        return creatures

    def introduce(self, creatures: list[Enemy], side: str = "") -> None:
        self.state.heeded = None
        say(self.table, f"Enter {listed([creature.name for creature in creatures])}{side}.")
        for creature in creatures:
            self.table.tell(EnemySheet.of(creature, self.state.catalogue), to=GM)
        for creature in creatures:
            self.begin(creature)

    # Support items.

    def do_gel(self, effect: Effect, body: Fighter, cast: Cast[Fighter]) -> None:
        if body.weapon and not body.weapon.gel:
            body.weapon.gel = as_type(DamageType, effect.name)
            say(self.table, f"{body.weapon.name} now does {effect.name} damage.")

    def do_chip(self, effect: Effect, body: Fighter, cast: Cast[Fighter]) -> None:
        if body.armor and len(body.armor.chips) < body.armor.slots and not self.state.battle:
            attribute = as_type(Attribute, named(ATTRIBUTE_SPELLINGS, "attribute", effect.name))
            body.armor.chips.append(Mod(cast.cause, self.quantity(effect, body, cast), attribute))

    def do_unlock(self, effect: Effect, body: Fighter, cast: Cast[Fighter]) -> None:
        for piece in self.state.chest:
            self.state.loot.add(piece)
            say(self.table, f"The chest opens. Loot: {describe_thing(piece, self.state.catalogue)}")
        self.state.chest = []
