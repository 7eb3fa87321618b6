"""A fight as the effects see it, and the Arena's own deeds."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from rulewright import EVERYONE, Action, Damage, Message, Seat, Table, fold
from rulewright.toolkit.effects import (
    GM_CAUSE,
    Blow,
    Cast,
    Effect,
    Held,
    Passive,
    Stage,
    Status,
    name_key,
)

from .battlefield import Battlefield, neighbours
from .blows import Attack, meet
from .events import Hit, Moved
from .language import LANGUAGE
from .sheets import MOST, SUMMONED, Fighter, Skill
from .threshold import THRESHOLD, restore_overdrive
from .wording import describe, whole_sheet

QUIET_STATS = ("dealt", "taken", "dodge units")
"""A bearer sees these among their meters, and gets no message about them."""
MOST_SUMMONED = 20
_CAPS = {"max_dp": MOST, "max_threshold": THRESHOLD, "max_overdrive_vp": MOST}
_PLAIN_BANS = {
    "block": ("cannot act", "cannot block"),
    "dodge": ("cannot act", "cannot dodge"),
    "regen": ("cannot act", "cannot regen"),
    "duel": ("cannot act", "cannot duel"),
    "escape": ("cannot act", "cannot escape"),
}
_Cast = Cast[Fighter]


def stage_at(table: Table) -> "FightStage":
    return FightStage(table.state, table)


def is_private(held: Held) -> bool:
    """A status is public. What a skill does besides is as secret as the skill's sheet."""
    return held.kind != "status" and held.name != GM_CAUSE


def bans_on(skill: Skill) -> list[str]:
    """The bans that forbid a skill. `cannot use skills` leaves the primary and the secondary."""
    bans = ["cannot act"]
    if skill.hostile:
        bans.append("cannot attack")
    if skill.kind not in ("primary", "secondary"):
        bans.append("cannot use skills")
    return bans


class FightStage(Stage[Fighter]):
    state: Battlefield

    def __init__(self, state: Battlefield, table: Table | None = None) -> None:
        self.state, self._table = state, table
        self.language = LANGUAGE if state is None else state.language

    def bodies(self) -> Sequence[Fighter]:
        return self.state.standing

    def everybody(self) -> Sequence[Fighter]:
        return self.state.everybody

    def watchers(self, keys: Collection[str]) -> list[Fighter]:
        return [f for f in self.bodies() if f.passives or f.load.held or f.overdrive == "on"]

    def name(self, body: Fighter) -> str:
        return body.id

    def find(self, name: str | None) -> Fighter | None:
        return self.state.fighter(Seat(name)) if name else None

    def allied(self, one: Fighter, other: Fighter) -> bool:
        return self.state.allied(one.id, other.id)

    def passives(self, body: Fighter) -> list[Passive]:
        passives = []
        for name, cell in body.passives.items():
            passives.append(Passive(name, cell, name not in body.revealed))
        if body.overdrive == "on":
            passives.append(body.overdrive_passive)
        return passives

    def statuses(self) -> Mapping[str, Status]:
        return self.state.statuses

    def place(self, body: Fighter) -> str:
        return self.state.area_of(body.id)

    def round_number(self) -> int:
        return self.state.round_number

    def has_acted(self, body: Fighter) -> bool:
        return self.state.has_acted(body.id)

    def properties(self, body: Fighter) -> tuple[str, ...]:
        """Those of the sheet, or of the form that they are in."""
        found = self.modifiers(body, "become", "add property")
        named = [(m.effect.verb.name, name) for m in found for name in m.subject.title().split("/")]
        own = [name for verb, name in named if verb == "become"] or body.properties
        return tuple(dict.fromkeys([*own, *(name for _, name in named)]))

    def tags(self, body: Fighter) -> Collection[str]:
        tags = [*body.doing, *self.state.tags_of(body.id)]
        if "blocking" in tags or "dodging" in tags:
            tags.append("guarding")
        if "resting" in tags or "guarded" in tags:
            tags.append("acted")
        if body.overdrive == "on":
            tags.append("overdriven")
        if not any("acted" in other.doing for other in self.bodies()):
            tags.append("first")
        # A form may itself depend on a condition, so only those that were given are counted here.
        forms = [held.subject for held in body.load.held if held.subject in LANGUAGE.tags]
        return [*tags, *(forms or body.properties)]

    def value(self, body: Fighter, name: str) -> int:
        match name:
            case "wait":
                return body.load.history.get("wait", 0)
            case "fallen":
                return self.state.players_out
            case "standing":
                return sum(not self.state.is_creature(f.id) for f in self.bodies())
        return _CAPS[name] if name in _CAPS else int(getattr(body, name))

    def figure(self, body: Fighter, name: str, cast: _Cast) -> int:
        if name == "ap":
            own = body is cast.me and cast.cause in body.skills
            left = body.ap.get(cast.cause if own else body.load.last_skill, 0)
            return cast.noted.get(name, left) if own else left
        if name != "distance":
            return super().figure(body, name, cast)
        ring = self.state.ring
        if cast.other is None or not ring:
            return 0
        steps = abs(ring.index(self.place(cast.me)) - ring.index(self.place(cast.other)))
        return min(steps, len(ring) - steps)

    def is_tagged(self, body: Fighter, tag: str, cast: _Cast) -> bool:
        if tag == "last ap":
            return self.figure(body, "ap", cast) == 1
        return super().is_tagged(body, tag, cast)

    def group(self, name: str, cast: _Cast) -> Sequence[Fighter]:
        if name == "master":
            return [f for f in self.bodies() if f.id == self.state.master_of(cast.me.id)]
        return [f for f in self.bodies() if self.state.master_of(f.id) == cast.me.id]

    def check_allowed(self, fighter: Fighter, action: Action) -> None:
        """Raises `Refused` if an effect forbids an action that is no skill."""
        if action.verb in _PLAIN_BANS:
            self.forbid(fighter, *_PLAIN_BANS[action.verb])

    def allows(self, fighter: Fighter, action: Action) -> bool:
        return not self.modifiers(fighter, *_PLAIN_BANS.get(action.verb, ()))

    # Damage and meters.

    def blow(self, damage: Damage) -> Blow[Fighter]:
        if not isinstance(damage, Hit):
            return super().blow(damage)
        attacker = damage.attacker if damage.source else None
        tags = damage.skill.tags if damage.skill else damage.properties
        is_attack = damage.skill is not None
        return Blow(attacker, damage.defender, is_attack, tags, damage.cast, aimed=is_attack)

    def damage(self, body: Fighter, amount: int, cast: _Cast, *, healing: bool, kind: str) -> None:
        if body.hp <= 0 and all(each is not body for each in self.bodies()):
            return  # Only `revive` reaches somebody who is out.
        hit = Hit(
            source=cast.by.id if cast.by else None,
            target=body.id,
            base=amount,
            healing=healing,
            attacker=cast.by or body,
            defender=body,
            cause=cast.cause,
            properties=(kind,) if kind else (),
            when=cast.extra or "",
        )
        self.table.damage(hit, to=EVERYONE)

    def land_plain(self, damage: Damage) -> None:
        """For `Ruleset.land`."""
        if fighter := self.find(damage.target):
            change = damage.amount if damage.healing else -damage.amount
            fighter.hp = max(0, min(fighter.max_hp, fighter.hp + change))

    def set_meter(self, body: Fighter, meter: str, level: int, cast: _Cast) -> None:
        is_idle = (meter, body.overdrive) in (("threshold", "ready"), ("threshold", "on"))
        if meter in _CAPS or is_idle or (meter == "overdrive_vp" and body.overdrive != "on"):
            return
        before = max(0, getattr(body, meter))
        if level == getattr(body, meter):
            return
        setattr(body, meter, level)
        words = (
            f"{cast.cause} takes {body.id}'s {LANGUAGE.meter_said(meter)} from {before} to {level}."
        )
        self.table.tell(Message(words), to=EVERYONE if meter in ("hp", "max_hp") else body.id)
        if body.threshold >= THRESHOLD:
            restore_overdrive(body, self.table)

    # What lasts.

    def is_private(self, held: Held) -> bool:
        return is_private(held)

    def announce(self, body: Fighter, held: Held, words: str) -> None:
        if held.hidden or not self.is_private(held):
            super().announce(body, held, words)
        elif held.kind != "effect" or self.parts_of(held)[1].verb.name not in QUIET_STATS:
            self.table.tell(Message(words), to=body.id)

    def subject(self, verb: str, name: str, body: Fighter, cast: _Cast) -> str:
        if verb == "copy":
            return self._copy(cast)
        if verb not in ("seal", "unlock"):
            return name
        match name_key(name):
            case "last_skill" | "last":
                return body.load.last_skill or "no skill"
            case "skill" | "this_skill":
                return cast.cause
            case "random_skill" if body.skills:
                return self.table.pick(list(body.skills), by=cast.me.id)
        return next((skill for skill in body.skills if fold(skill) == fold(name)), name)

    def _copy(self, cast: _Cast) -> str:
        """The copy stays on the sheet, locked whenever no effect holds it open."""
        skill = cast.other and cast.other.skills.get(cast.other.load.last_skill)
        if not skill or (
            skill.name in cast.me.skills and not cast.me.skills[skill.name].says("locked")
        ):
            return ""
        effect = skill.effect if skill.says("locked") else f"locked; {skill.effect}"
        cast.me.skills[skill.name] = replace(skill, effect=effect, unlock_dp=0)
        cast.me.ap |= {skill.name: skill.ap} if skill.ap else {}
        return skill.name

    def start_round(self, bodies: Iterable[Fighter] | None = None) -> None:
        for body in self.bodies():
            body.doing = []
        self.begin_new_passives()
        super().start_round(bodies)

    def end_round(self, bodies: Iterable[Fighter] | None = None) -> None:
        """A creature's time begins in the round after it was summoned."""
        super().end_round([body for body in self.bodies() if SUMMONED not in body.doing])

    def begin_new_passives(self) -> None:
        """Those of a fighter who has just come, and those that the GM has just written."""
        for body in list(self.bodies()):
            if not body.passives:
                continue
            for passive in self.passives(body):
                mark = f"{passive.name}: {passive.cell}"
                if passive.name in body.passives and mark not in body.load.used:
                    body.load.used[mark] = 1
                    self.begin(body, [passive])

    # The Arena's own deeds.

    def do_strike(self, effect: Effect, body: Fighter, cast: _Cast) -> None:
        """An attack with the properties of its skill, which the target's guard meets."""
        me, own = cast.me, cast.me.skills.get(cast.cause)
        base = self.quantity(effect, body, cast)
        properties = (
            (effect.name,) if effect.name in LANGUAGE.tags else own.properties if own else ()
        )
        skill = Skill(
            cast.cause, own.kind if own else "skill", max(1, base), properties, 0, None, 0, 1, 0, ""
        )
        guards = [
            guard
            for guard, tag in (("block", "blocking"), ("dodge", "dodging"))
            if tag in self.tags(body) and not cast.noted.get(f"past {guard}")
        ]
        attack = Attack(me.id, body.id, skill, base, me.overdrive == "on")
        if body.hp > 0 and meet(self, attack, me, body, guards, cast.extra or ""):
            cast.noted["guarded"] = 1

    def do_summon(self, effect: Effect, body: Fighter, cast: _Cast) -> None:
        rounds = effect.span.length if effect.span else None
        for _ in range(min(self.quantity(effect, body, cast), MOST_SUMMONED)):
            self.state.summon(effect.name, cast.me.id, self.place(cast.me), rounds, self.table)
        self.begin_new_passives()

    def move(self, body: Fighter, area: str, cast: _Cast) -> None:
        if body is not cast.me and self.has(body, "cannot be moved"):
            self.table.tell(Message(f"{cast.cause} cannot move {body.id}."), to=EVERYONE)
        elif area != self.place(body):
            self.state.put(body.id, area)
            self.table.tell(Moved(body.id, area), to=EVERYONE)
            self.arrive(body)

    def arrive(self, body: Fighter) -> None:
        body.load.history["moved in"] = self.round_number()
        self.fire("moves", body)
        self.fire("enters", body)

    def do_push(self, effect: Effect, body: Fighter, cast: _Cast) -> None:
        if ring := self.state.ring:
            self.move(body, ring[(ring.index(self.place(body)) + 1) % len(ring)], cast)

    def do_pull(self, effect: Effect, body: Fighter, cast: _Cast) -> None:
        self.move(body, self.place(cast.me), cast)

    def do_join(self, effect: Effect, body: Fighter, cast: _Cast) -> None:
        self.move(cast.me, self.place(body), cast)

    def do_scatter(self, effect: Effect, body: Fighter, cast: _Cast) -> None:
        if elsewhere := [area for area in self.state.ring if area != self.place(body)]:
            self.move(body, self.table.pick(elsewhere, by=cast.me.id), cast)

    def do_send(self, effect: Effect, body: Fighter, cast: _Cast) -> None:
        for area in self.state.ring:
            if name_key(area) == name_key(effect.name):
                self.move(body, area, cast)

    def do_drift(self, effect: Effect, body: Fighter, cast: _Cast) -> None:
        if beside := neighbours(self.state.ring, self.place(body)):
            self.move(body, self.table.pick(beside, by=cast.me.id), cast)

    def do_swap_places(self, effect: Effect, body: Fighter, cast: _Cast) -> None:
        mine, theirs = self.place(cast.me), self.place(body)
        self.move(cast.me, theirs, cast)
        self.move(body, mine, cast)

    def do_restore_ap(self, effect: Effect, body: Fighter, cast: _Cast) -> None:
        amount = max(0, self.quantity(effect, body, cast))
        body.gain_ap(amount, strong_move=False)
        self.table.tell(Message(f"{cast.cause} gives {body.id}'s skills {amount} AP."), to=body.id)

    def do_restore_all_ap(self, effect: Effect, body: Fighter, cast: _Cast) -> None:
        self.do_restore_ap(effect, body, cast)
        self.do_restore_strong(effect, body, cast)

    def do_drain_ap(self, effect: Effect, body: Fighter, cast: _Cast) -> None:
        if (name := body.load.last_skill) in body.ap:
            body.ap[name] = max(0, body.ap[name] - max(0, self.quantity(effect, body, cast)))
            self.table.tell(Message(f"{cast.cause} leaves {name} {body.ap[name]} AP."), to=body.id)

    def do_restore_strong(self, effect: Effect, body: Fighter, cast: _Cast) -> None:
        body.gain_ap(0, strong_move=True)
        self.table.tell(Message(f"{body.id}'s Strong Move is ready again."), to=body.id)

    def do_challenge(self, effect: Effect, body: Fighter, cast: _Cast) -> None:
        self.state.force_duel(cast.me.id, body.id)

    def do_ready_overdrive(self, effect: Effect, body: Fighter, cast: _Cast) -> None:
        restore_overdrive(body, self.table)

    def do_end_overdrive(self, effect: Effect, body: Fighter, cast: _Cast) -> None:
        body.overdrive_vp = 0

    def do_scan(self, effect: Effect, body: Fighter, cast: _Cast) -> None:
        self.table.tell(Message(whole_sheet(body)), to=cast.me.id)

    def do_expose(self, effect: Effect, body: Fighter, cast: _Cast) -> None:
        if "properties" not in body.revealed:
            body.revealed.append("properties")
            self.table.tell(
                Message(f"{cast.cause} lays {body.id} bare. {describe(body, 'properties')}."),
                to=EVERYONE,
            )
