"""A game of SPX as the effects see it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Literal
from typing import cast as as_type

from rulewright import EVERYONE, Damage, counted
from rulewright.toolkit.effects import Blow as Hit
from rulewright.toolkit.effects import Cast, Heeded, Held, Passive, Span, Stage, Status, Who

from ..events import Blow, HealthChange, say
from ..language import LANGUAGE
from ..setup.aims import harms, names_nobody
from ..sheets import Enemy, Fighter, jump_of, mph_of, same_side
from ..state import State
from ..vocabulary import DAMAGE_TYPES, Attribute
from .meters import heal, loss, shift_energy

_METERS = {"hp": "health", "max_hp": "max_health", "energy": "energy", "max_energy": "max_energy"}


class Scene(Stage[Fighter]):
    """It answers questions. `Effects` adds SPX's own verbs, and is the one that runs cells."""

    language = LANGUAGE
    state: State
    without_weapon: Fighter | None = None
    """The attacker in the hit at hand, if it is by a spell or a fist: their mods then rest."""
    rising: Fighter | None = None
    """Whoever is just now falling, and may yet be healed."""

    # Who is there, and what they are.

    def bodies(self) -> list[Fighter]:
        return [fighter for fighter in self.state.everyone() if fighter.fighting]

    def find(self, name: str | None) -> Fighter | None:
        return self.state.find(name) if name else None

    def allied(self, one: Fighter, other: Fighter) -> bool:
        return same_side(one, other)

    def place(self, body: Fighter) -> str:
        return body.place

    def everyone_in(self, who: Who, cast: Cast[Fighter]) -> Sequence[Fighter]:
        """A group is the whole field's, unless the cell says `here`."""
        if who.group == "allies" and LANGUAGE.read(cast.cell).says("revive"):
            return [one for one in self.state.everyone() if one.present and same_side(one, cast.me)]
        return super().everyone_in(who if who.where else who._replace(where="anywhere"), cast)

    def group(self, name: str, cast: Cast[Fighter]) -> list[Fighter]:
        """The front and back rows are the foes' for harm, and the friends' for help."""
        if name in ("row", "own row"):
            one = cast.other if name == "row" and cast.other else cast.me
            return [other for other in self.state.friends(one) if other.place == one.place]
        effects = [each for each in LANGUAGE.read(cast.cell).effects if each.who.group == name]
        is_harm = any(harms(each, self.statuses()) for each in effects)
        side = self.state.foes(cast.me) if is_harm else self.state.friends(cast.me)
        if name == "front row":
            return [other for other in side if other.place == "middle"]
        return [other for other in side if other.place == other.own_back]

    def tags(self, body: Fighter) -> Collection[str]:
        tags = [body.race, *self.state.catalogue.races[body.race].aliases]
        if body.shifted:
            tags.append("shifted")
        if isinstance(body, Enemy) and body.boss:
            tags.append("boss")
        return tags

    def passives(self, body: Fighter) -> Iterable[Passive]:
        """Of their gear, sheet, race and skills. A creature's are secret."""
        catalogue = self.state.catalogue
        weapon = None if body is self.without_weapon else body.weapon
        cells = catalogue.cells_of(weapon) + catalogue.cells_of(body.armor)
        if body.passive:
            cells.append((f"{body.name}'s passive", body.passive))
        if of_race := catalogue.races[body.race].passive:
            cells.append((body.race, of_race))
        for name in body.skills:
            if catalogue.skills[name].kind == "passive":
                cells.append((name, catalogue.skills[name].effect))
        return [Passive(name, cell, isinstance(body, Enemy)) for name, cell in cells]

    def statuses(self) -> dict[str, Status]:
        return self.state.catalogue.all_statuses

    def everybody(self) -> Iterable[Fighter]:
        return self.state.everyone()

    def survey(self) -> Heeded:
        """A spare weapon may be drawn in the middle of a turn, and one that rests is used again."""
        heeded = super().survey()
        for fighter in self.everybody():
            for piece in (fighter.weapon, *fighter.pack.gear):
                for _, cell in self.state.catalogue.cells_of(piece):
                    heeded.add(LANGUAGE.read(cell))
        return heeded

    # Numbers.

    def value(self, body: Fighter, name: str) -> int:
        if name in _METERS:
            return int(getattr(body, _METERS[name]))
        return body.stat(as_type(Attribute, name))

    def figure(self, body: Fighter, name: str, cast: Cast[Fighter]) -> int:
        if name == "rank":
            return (cast.by or cast.me).skills.get(cast.cause, 1)
        if name == "amount" and not cast.held:
            mods = (mod for piece in cast.me.worn for mod in piece.mods)
            return next((mod.amount for mod in mods if mod.name == cast.cause), 0)
        return super().figure(body, name, cast)

    def round_number(self) -> int:
        """How many times the players could each have acted."""
        fight = self.state.battle
        return 1 + fight.player_actions // len(self.state.players) if fight else 0

    def stat(self, body: Fighter, attribute: Attribute) -> int:
        """An attribute, with all that raises or lowers it."""
        return max(0, self.adjusted(body, attribute, body.stat(attribute)))

    def mph(self, body: Fighter) -> int:
        return mph_of(self.stat(body, "speed"))

    def jump_inches(self, body: Fighter) -> int:
        return jump_of(self.stat(body, "jump"))

    # Changes.

    def damage(
        self, body: Fighter, amount: int, cast: Cast[Fighter], *, healing: bool, kind: str
    ) -> None:
        """Armor counts against damage that has a type, unless it comes from a status."""
        if not body.health and body is not self.rising:
            return
        source = cast.by.name if cast.by else None
        if healing:
            heal(body, amount, cast.cause, self.table, source)
            return
        hit = loss(body, amount, cast.cause, source)
        if kind in DAMAGE_TYPES:
            hit.type = kind
            hit.armored = not (cast.held and cast.held.kind == "status")
        hit.hidden = hit.hidden and not _is_outright(cast.cell)
        self.table.damage(hit, to=EVERYONE)

    def set_meter(self, body: Fighter, meter: str, level: int, cast: Cast[Fighter]) -> None:
        more = level - self.value(body, meter)
        if meter == "energy":
            shift_energy(body, more, cast.cause, self.table)
        elif meter != "hp":
            key: Literal["hp", "energy"] = "hp" if meter == "max_hp" else "energy"
            body.extra[key] = body.extra.get(key, 0) + more
            body.cap_meters()
            if not isinstance(body, Enemy):
                what = LANGUAGE.meter_said(meter)
                say(self.table, f"{body.name}'s {what} is {level} for this fight ({cast.cause}).")
        elif more > 0 and not body.dead:
            heal(body, more, cast.cause, self.table, cast.by.name if cast.by else None)
        elif more < 0:
            self.damage(body, -more, replace(cast, cell=""), healing=False, kind="")

    def blow(self, damage: Damage) -> Hit[Fighter]:
        hit = Hit(self.find(damage.source), self.find(damage.target))
        if isinstance(damage, Blow):
            hit.attack, hit.tags, hit.cast = True, (damage.type, damage.attack), damage.cast
            self.without_weapon = None if damage.weapon else damage.attacker
        elif isinstance(damage, HealthChange) and damage.type:
            hit.tags = (damage.type,)
        return hit

    # What lasts.

    def is_condition(self, held: Held) -> bool:
        """It is one of the book's status effects, and so counts actions and not turns."""
        return held.kind == "status" and held.name in self.state.catalogue.conditions

    def inflict(
        self,
        body: Fighter,
        status: Status,
        cast: Cast[Fighter],
        amount: int | None = None,
        span: Span | None = None,
    ) -> None:
        """A second dose keeps the first one's place in the order of ticking."""
        if not body.health:
            return
        order = [held.name for held in body.load.held]
        super().inflict(body, status, cast, amount, span)
        if status.name in order:
            body.load.held.sort(key=lambda held: [*order, held.name].index(held.name))

    def cast_of(self, holder: Fighter, held: Held) -> Cast[Fighter]:
        """A cell that names nobody is about whoever it was used on."""
        cast = super().cast_of(holder, held)
        return replace(cast, me=holder) if held.cell and names_nobody(held.cell) else cast

    def new_held(
        self, held: Held, body: Fighter, cast: Cast[Fighter], span: Span, *, plans: bool
    ) -> Held:
        """Nothing counts the turn in which it was given."""
        held = super().new_held(held, body, cast, span, plans=plans)
        held.fresh = True
        return held

    def hold(self, body: Fighter, held: Held) -> None:
        if not body.health:
            return
        if self.is_condition(held):
            body.load.held.append(held)
            self.heed(self.cell_of(held), held)
            length = f" for {counted(held.left, 'action')}" if held.left else ""
            say(self.table, f"{body.name} is {as_said(held.name)}{length}.")
        else:
            super().hold(body, held)
        # What is hidden goes last, so that a guess without it leaves the rest in their places.
        body.load.held.sort(key=lambda each: each.hidden)

    def lift(self, body: Fighter, held: Held) -> None:
        if not self.is_condition(held):
            super().lift(body, held)
        elif body.load.holds(held):
            body.load.drop(held)
            say(self.table, f"{body.name} is no longer {as_said(held.name)}.")


def as_said(name: str) -> str:
    return name if name.endswith(("ed", "ing", "en")) else f"under {name}"


def _is_outright(cell: str) -> bool:
    """Whether a cell's damage is in plain numbers or dice, and so gives no maximum away."""
    amounts = [
        effect.amount
        for effect in LANGUAGE.read(cell).effects
        if effect.amount and effect.verb.name in ("hurt", "steal", "drain", "lose", "set")
    ]
    return bool(amounts) and all(each.form == "plain" and not each.names for each in amounts)
