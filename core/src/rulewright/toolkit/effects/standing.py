"""Asking the effects: what an amount comes to, whether a condition holds, what is in force."""

import operator
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from ... import dice
from ...kernel.errors import Refused
from ...kernel.names import counted
from ...kernel.roll import RollKind
from .adapter import Adapter
from .cast import Body, Cast, Modifier
from .explaining import explained
from .grammar.vocabulary import VALUES
from .grammar.words import name_key
from .heeded import Heeded, Heeding
from .load import Held
from .rules import Amount, Condition, Effect, Rule, Status, Who, is_for_the_attack

MOST = 10**9
ON_ATTACK = ("dealt", "miss", "ceiling", "true damage", "lifesteal")
"""The verbs that change a hit from its attacker's side."""
_SIGNS = {
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "=": operator.eq,
}
_SHARED_GROUPS = (
    "foes",
    "allies",
    "others",
    "everyone",
    "other foes",
    "other allies",
    "other others",
)

Source = tuple[Rule, int, Cast[Body]]
"""A rule in force, with its number in its cell and its setting."""


class Standing(Adapter[Body]):
    # Values.

    def status(self, name: str) -> Status | None:
        return self.language.status_named(name, self.statuses())

    def count(self, body: Body, name: str) -> int:
        """A counter, or the stacks of a status."""
        load = self.load(body)
        if (key := name_key(name)) in load.counters:
            return load.counters[key]
        status = self.status(name) if load.held else None
        held = status and load.status(status.name)
        return held.stacks if held else 0

    def figure(self, body: Body, name: str, cast: Cast[Body]) -> int:
        """Any value that an amount can name."""
        language, load = self.language, self.load(body)
        if body is cast.me and name in cast.noted:
            return cast.noted[name]
        if name in language.values or language.is_meter(name):
            return self.value(body, name)
        if name not in language.all_values:
            return self.count(body, name)
        if name not in VALUES:
            meter = name.removeprefix("missing_")
            return self.value(body, f"max_{meter}") - max(0, self.value(body, meter))
        match name:
            case "damage":
                return cast.damage or cast.dealt
            case "amount" | "stacks":
                return getattr(cast.held, name) if cast.held else 0
            case "round":
                return self.round_number()
            case "foes" | "allies" | "others":
                near = self.everyone_in(Who(name), Cast("", body))
                return sum(each is not body for each in near)
            case "buffs" | "debuffs":
                return len(self.held_of_kind(body, name.removesuffix("s")))
            case "hp_now" | "hp_last":
                return load.history.get(name, self.value(body, "max_hp"))
            case "uses":
                return load.history.get(f"uses of {cast.cause}", 0)
            case "streak":
                return load.streak_of(cast.cause)
        return load.history.get(name, 0)

    def total(
        self, amount: Amount, cast: Cast[Body], each: Body | None = None, kind: RollKind = "chance"
    ) -> int:
        """What an amount comes to, for `each` who receives it. Its dice are rolled at the table."""
        if (number := amount.number) is not None:
            return max(-MOST, min(MOST, number))
        each = cast.me if each is None else each
        target = cast.other if each is cast.me else each
        owners = {"self": cast.me, "target": target, "each": each, "source": cast.by}
        values = {}
        for path in amount.names:
            owner, _, name = path.partition(".")
            body = owners[owner]
            values[path] = self.figure(cast.me if body is None else body, name, cast)
        expression = self.language.to_roll(amount)
        if amount.rolled and self._table:
            total = self.roll(expression, cast, kind, values or None)
        else:
            total = dice.roll(expression, values, dice.Seeded(0) if amount.rolled else None).total
        return max(-MOST, min(MOST, total))

    # Conditions.

    def is_tagged(self, body: Body, tag: str, cast: Cast[Body]) -> bool:
        if tag == "alone":
            return not self.everyone_in(Who("others"), Cast("", body))
        if tag == "near":
            return self.place(body) == self.place(cast.me)
        if tag == "damaged":
            return self.load(body).history.get("taken_now", 0) > 0
        if body is cast.me and name_key(tag) in cast.noted:
            return cast.noted[name_key(tag)] > 0
        return among(tag, self.tags(body)) or self.count(body, tag) > 0

    def holds(self, condition: Condition, cast: Cast[Body]) -> bool:
        if condition.any_of:
            return any(self.holds(each, cast) for each in condition.any_of) != condition.negated
        if condition.left and condition.right:
            left, right = self.total(condition.left, cast), self.total(condition.right, cast)
            return bool(_SIGNS[condition.sign](left, right)) != condition.negated
        body = cast.me if condition.of == "self" else cast.other
        found = False
        if condition.of in ("hit", "either"):
            found = any(among(tag, cast.tags) for tag in condition.tags)
        if condition.of != "hit" and body is not None and not found:
            found = any(self.is_tagged(body, tag, cast) for tag in condition.tags)
        return found != condition.negated

    def lucky(self, rule: Rule, cast: Cast[Body]) -> bool:
        """Rolls the rule's chance. A high roll succeeds, so that a bonus helps."""
        if rule.chance is None or rule.chance == 100:
            return True
        if self._table is None:
            return False
        needed = 101 - rule.chance
        purpose = f"{cast.cause} ({needed} or more)"
        return (
            self.table.roll("1d100", purpose, kind="chance", by=self.name(cast.me)).total >= needed
        )

    def is_spent(self, rule: Rule, number: int, cast: Cast[Body]) -> bool:
        if rule.limit is None or (cast.held and cast.held.uses is not None):
            return False
        return self.load(cast.me).used.get(limit_key(rule, number, cast), 0) >= rule.limit

    # Who.

    def everyone_in(self, who: Who, cast: Cast[Body]) -> Sequence[Body]:
        """The whole group, before any one is picked from it."""
        me, group = cast.me, who.group
        if group in self.language.groups and not who.implied:
            return self.group(group, cast)
        if group not in _SHARED_GROUPS:
            target = cast.actor if who.actor and cast.actor is not None else cast.other
            body = {"self": me, "target": target, "source": cast.by}[group]
            return [body] if body is not None else [me] if who.implied else []
        place = cast.held.place if who.where == "here" and cast.held else self.place(me)
        near = [b for b in self.bodies() if who.where == "anywhere" or self.place(b) == place]
        if group == "everyone":
            return near
        if group.startswith("other "):
            near = [body for body in near if body is not me and body is not cast.other]
            group = group.removeprefix("other ")
        if group == "others":
            return [body for body in near if body is not me]
        return [
            body for body in near if (body is me or self.allied(me, body)) == (group == "allies")
        ]

    def meant(self, who: Who, cast: Cast[Body]) -> Sequence[Body]:
        bodies = self.everyone_in(who, cast)
        if who.pick == "other":
            bodies = [body for body in bodies if body is not cast.other and body is not cast.me]
        if not who.pick or not bodies:
            return bodies
        if who.pick in ("weakest", "strongest"):
            sign = 1 if who.pick == "weakest" else -1
            return sorted(bodies, key=lambda body: sign * self.value(body, "hp"))[: who.many]
        picked: list[Body] = []
        while self._table and bodies and len(picked) < who.many:
            picked.append(self.table.pick(bodies, by=self.name(cast.me)))
            bodies = [body for body in bodies if body is not picked[-1]]
        return picked

    # What is in force.

    def sources(self, holder: Body, keys: Collection[str], *, own: bool) -> list[Source[Body]]:
        """A holder's rules for some triggers or verbs. If not `own`, only those about others."""
        read, found = self.language.read, []
        for name, text, secret in self.passives(holder):
            cell = read(text)
            if cell.keys.isdisjoint(keys):
                continue
            for number in cell.numbers(keys, own=own):
                if cell.rules[number].span is None:
                    cast = Cast(name, holder, None, holder, text, secret=secret)
                    found.append((cell.rules[number], number, cast))
        for held in self.load(holder).held:
            if held.kind in ("effect", "delay"):
                continue
            cell = read(self.cell_of(held))
            if cell.keys.isdisjoint(keys):
                continue
            for number in cell.numbers(keys, own=own or held.kind == "rule"):
                rule = cell.rules[number]
                if number == held.rule if held.kind == "rule" else rule.span is None:
                    found.append((rule, number, self.cast_of(holder, held)))
        return found

    def heeds(self, *keys: str) -> bool:
        """Whether anything in play may have one of these verbs or triggers."""
        heeded = getattr(self.state, "heeded", None) or self.survey()
        return not heeded.keys.isdisjoint(keys)

    def survey(self) -> Heeded:
        """Lists the verbs and triggers in play. The table has no state while a game is set up."""
        heeded = Heeded()
        for body in () if self.state is None else self.everybody():
            for passive in self.passives(body):
                heeded.add(self.language.read(passive.cell))
            for held in self.load(body).held:
                heeded.add(self.language.read(self.cell_of(held)), held)
        if isinstance(self.state, Heeding):
            self.state.heeded = heeded
        return heeded

    def heed(self, cell: str, held: Held | None = None) -> None:
        """Adds a cell that has come into play to the state's list, if it keeps one."""
        if isinstance(self.state, Heeding):
            heeded = self.state.heeded or self.survey()
            heeded.add(self.language.read(cell), held)

    def cell_of(self, held: Held) -> str:
        if held.kind != "status":
            return held.cell
        status = self.status(held.name)
        return status.effect if status else ""

    def cast_of(self, holder: Body, held: Held) -> Cast[Body]:
        giver = self.find(held.by)
        me = giver if giver is not None and held.kind in ("rule", "delay") else holder
        other = self.find(held.target)
        return Cast(held.name, me, other, giver, self.cell_of(held), held=held, secret=held.hidden)

    def modifiers(
        self, body: Body, *verbs: str, hit: Cast[Body] | None = None
    ) -> list[Modifier[Body]]:
        """The stats and flags with these verbs that hold for a body.

        `hit` gives the other party and the tags of a hit, and the attack's own cell. Chances are
        rolled, so ask once for each occasion, and `use` those that act.
        """
        found: list[Modifier[Body]] = []
        heeded = getattr(self.state, "heeded", None) or self.survey()
        if not heeded.keys.isdisjoint(verbs):
            for holder in self.holders(body, verbs, heeded):
                for source in self.sources(holder, verbs, own=holder is body):
                    found += self._standing(body, holder, source, verbs, hit)
            for held in self.load(body).held:
                if held.kind == "effect":
                    found += self._given(body, held, verbs, hit)
        if hit and hit.attack and hit.me is body and self.language.read(hit.cell).says(*verbs):
            found += self._of_the_attack(hit, verbs)
        return found

    def holders(self, body: Body, keys: Collection[str], heeded: Heeded) -> list[Body]:
        """The body comes first, and counts even if it has just fallen."""
        if heeded.about_others.isdisjoint(keys):
            return [body]
        return [body] + [other for other in self.watchers(keys) if other is not body]

    def _standing(
        self,
        body: Body,
        holder: Body,
        source: Source[Body],
        verbs: Collection[str],
        hit: Cast[Body] | None,
    ) -> list[Modifier[Body]]:
        rule, number, cast = source
        effects = [e for e in rule.effects if e.verb.name in verbs and self._covers(e, cast, body)]
        if not effects or self.is_spent(rule, number, cast):
            return []
        tested = cast
        if hit is not None:
            tested = cast.toward(hit.other)
            tested.tags, tested.damage = hit.tags, hit.damage
        for condition in rule.conditions:
            if not self.holds(condition, tested):
                return []
        if not self.lucky(rule, cast):
            return []
        stacks = cast.held.stacks if cast.held else 1
        return [
            Modifier(e, self.size(e, tested, body) * stacks, cast, holder, rule, number)
            for e in effects
        ]

    def _covers(self, effect: Effect, cast: Cast[Body], body: Body) -> bool:
        if effect.verb.points or (effect.who.implied and cast.other is None):
            return body is cast.me
        return any(each is body for each in self.everyone_in(effect.who, cast))

    def _given(
        self, body: Body, held: Held, verbs: Collection[str], hit: Cast[Body] | None
    ) -> list[Modifier[Body]]:
        rule, effect = self.parts_of(held)
        if effect.verb.name not in verbs:
            return []
        cast = self.cast_of(body, held)
        if rule.conditions and not rule.trigger:
            tested = cast
            if hit is not None:
                tested = cast.toward(hit.other)
                tested.tags = hit.tags
            for each in rule.conditions:
                if each.ongoing and not self.holds(
                    each, cast.toward(body) if each.of_bearer else tested
                ):
                    return []
        return [Modifier(effect, held.amount, cast, body, rule, held.rule)]

    def _of_the_attack(self, cast: Cast[Body], verbs: Collection[str]) -> Iterator[Modifier[Body]]:
        happened = False
        for number, rule in enumerate(self.language.read(cast.cell).rules):
            effects = [
                e for e in rule.effects if e.verb.name in verbs and is_for_the_attack(rule, e)
            ]
            if not effects or (rule.otherwise and happened) or self.is_spent(rule, number, cast):
                continue
            happened = all(self.holds(each, cast) for each in rule.conditions) and self.lucky(
                rule, cast
            )
            if happened:
                for effect in effects:
                    yield Modifier(
                        effect, self.size(effect, cast, cast.me), cast, cast.me, rule, number
                    )

    def size(self, effect: Effect, cast: Cast[Body], body: Body) -> int:
        """A lasting effect's amount, with its sign. One that has none is 100% or 1."""
        if effect.amount is None:
            return 100 if effect.verb.unit == "%" else 1
        total = self.total(effect.amount, cast, body)
        if effect.verb.name in ("absorb", "cap", "survive") and effect.amount.form != "plain":
            total = total * self.value(body, "max_hp") // 100
        return effect.sign * (total if effect.most is None else min(total, effect.most))

    def parts_of(self, held: Held) -> tuple[Rule, Effect]:
        rule = self.language.read(held.cell).rules[held.rule]
        return rule, rule.effects[held.part]

    def use(self, modifier: Modifier[Body]) -> None:
        """Counts one use of something that has only so many."""
        self.count_use(modifier.holder, modifier.rule, modifier.number, modifier.cast)

    def count_use(self, holder: Body, rule: Rule, number: int, cast: Cast[Body]) -> None:
        held = cast.held
        if held and held.uses is not None:
            held.uses -= 1
            if held.uses <= 0:
                self.load(holder).drop(held)
        elif rule.limit:
            used, key = self.load(cast.me).used, limit_key(rule, number, cast)
            used[key] = used.get(key, 0) + 1

    def stand_in(self, hit: Cast[Body]) -> Body | None:
        """Who takes the whole of an attack on `hit.me`, with all that comes with it."""
        for modifier in self.modifiers(hit.me, "protect", "redirect", hit=hit):
            if modifier.amount >= 100 and (other := self.sharer(modifier, hit.me)) is not None:
                self.use(modifier)
                return other
        return None

    def sharer(self, modifier: Modifier[Body], defender: Body) -> Body | None:
        """To whom a `protect` or a `redirect` sends its share of a hit."""
        cast, effect = modifier.cast, modifier.effect
        bodies = self.everyone_in(effect.who, cast) if effect.verb.points else [cast.by]
        others = (body for body in bodies if body is not None and body is not defender)
        return next((body for body in others if self.value(body, "hp") > 0), None)

    def waste(self, cast: Cast[Body]) -> None:
        """An attack that is dodged uses up what was for the `next attack`, as a hit would."""
        for held in self.load(cast.me).held:
            if held.kind == "effect" and held.uses:
                for modifier in self._given(cast.me, held, ON_ATTACK, cast):
                    self.use(modifier)

    def has(self, body: Body, flag: str, hit: Cast[Body] | None = None) -> bool:
        """Whether a flag holds. With a table, that is one use of it."""
        found = self.modifiers(body, flag, hit=hit)
        if found and self._table:
            self.use(found[0])
        return bool(found)

    def adjusted(self, body: Body, stat: str, base: int, hit: Cast[Body] | None = None) -> int:
        """A number of the ruleset's, after all that changes it. With a table, that is one use."""
        found = self.modifiers(body, stat, hit=hit)
        if not found:
            return base
        if self._table:
            for modifier in found:
                self.use(modifier)
        return changed(base, found)

    def forbid(self, body: Body, *bans: str) -> None:
        """Raises `Refused` if any of these bans holds. It changes nothing."""
        for modifier in type(self)(self.state).modifiers(body, *bans):
            held, said = modifier.cast.held, f"{self.name(body)} {modifier.effect.verb.name}"
            if held is None or held.hidden or self.is_private(held):
                raise Refused(f"{said} now.")
            raise Refused(f"{said}: {self.tag_of(held)}.", public=True)

    # For views.

    def is_harmful(self, held: Held) -> bool:
        if held.kind == "effect":
            return self.parts_of(held)[1].hostile
        if held.kind == "status":
            effects = self.language.read(self.cell_of(held)).effects
            return not effects or any(
                e.hostile and (e.who.group == "self" or e.who.implied) for e in effects
            )
        return held.target is not None and self.parts_of(held)[1].hostile

    def held_of_kind(self, body: Body, kind: str) -> list[Held]:
        """`kind` is `buff`, `debuff` or `everything`. What is hidden is out of reach."""
        known = [held for held in self.load(body).held if not held.hidden]
        return [
            h for h in known if kind == "everything" or self.is_harmful(h) == (kind == "debuff")
        ]

    def tag_of(self, held: Held) -> str:
        """Such as `bleed ×2, 3 rounds`."""
        name = held.name if held.stacks == 1 else f"{held.name} ×{held.stacks}"
        unit = self.language.unit_said(held.unit)
        return name if held.left is None else f"{name}, {counted(held.left, unit)}"

    def explain_for(self, body: Body, held: Held) -> str:
        """The same as `explain`, told to whoever bears it."""
        name = self.name(body)
        by, target = (("you" if each == name else each) for each in (held.by, held.target))
        return self.explain(replace(held, by=by, target=target))

    def explain(self, held: Held, *, me: str = "you") -> str:
        """What a lasting thing does, in a sentence. `me` is what to call its bearer."""
        giver = held.by or ""
        if held.kind in ("rule", "delay") and held.target:
            me = giver or me
        return explained(
            *(self.language, me, held.target or "the target", giver, self.cell_of(held)),
            *(held.kind, held.rule, held.part, held.amount, held.subject, held.uses),
        )


def changed(base: int, modifiers: Sequence[Modifier[Body]]) -> int:
    """A new level replaces the base. Then amounts are added, and then each percent multiplies."""
    if not modifiers:
        return base
    total, times, over = base, 1, 1
    for modifier in modifiers:
        if modifier.effect.how == "set":
            total = modifier.amount
    for modifier in modifiers:
        if modifier.effect.how == "plus":
            total += modifier.amount
        elif modifier.effect.how == "percent":
            times, over = times * max(0, 100 + modifier.amount), over * 100
    return (2 * total * times + over) // (2 * over)  # Half rounds up.


def among(tag: str, tags: Collection[str]) -> bool:
    return tag in tags or name_key(tag) in map(name_key, tags)


def limit_key(rule: Rule, number: int, cast: Cast[Body]) -> str:
    return f"{cast.cause}#{number}{' this round' if rule.each_round else ''}"
