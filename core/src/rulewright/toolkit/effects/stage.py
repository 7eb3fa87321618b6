"""Running cells: a skill's use, triggers, and the passing of time."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial

from ...kernel.event import Message
from ...kernel.seats import EVERYONE
from ...kernel.table import Table
from .cast import Body, Cast, Modifier, Passive
from .deeds import Deeds
from .load import Held
from .rules import (
    CHANGES,
    ROUND_TRIGGERS,
    SELF,
    STOPS,
    TARGET,
    Effect,
    Rule,
    Span,
    Trigger,
    is_for_the_attack,
    lasts,
)
from .standing import Source

_WAITING: dict[Table, deque[Callable[[], object]]] = {}
"""For each table at which a trigger is running, the triggers that wait for it to finish."""

_STOPS = Trigger(STOPS)
_SHIFTS = {"taken_last": "taken_now", "dealt_last": "dealt_now"}


class Stage(Deeds[Body]):
    """A game as the effects see it. `Adapter` lists what a ruleset tells it."""

    # Skills, cards and items.

    def run(self, cast: Cast[Body], targets: Sequence[Body] = ()) -> None:
        """All of a cell at once, where nothing can miss: on its user, and then on each target."""
        cast.other = targets[0] if targets else cast.other
        self.use_skill(cast)
        for target in targets:
            self.hit_with(cast.toward(target))

    def run_in_order(self, cast: Cast[Body]) -> None:
        """All of a cell in the order in which it is written, with `cast.other` as its target."""
        load = self.load(cast.me)
        self._run_rules(cast, lambda rule: rule.moment == "hits")
        if cast.other is not None and self.value(cast.other, "hp") <= 0:
            self._run_rules(cast, lambda rule: rule.moment == "kills")
        load.last_skill = cast.cause
        load.note(f"uses of {cast.cause}", 1)
        for body in (cast.me, cast.other):
            if body is not None:
                self.fire(CHANGES, body)

    def use_skill(self, cast: Cast[Body]) -> None:
        """The part of a cell that does not wait for a hit. `cast.other` is its first target.

        `cast.noted` gets the counters as they were before, for `hit_with` and `Blow.cast`.
        """
        load = self.load(cast.me)
        before = {name: self.figure(cast.me, name, cast) for name in self._named_now(cast)}
        self._run_rules(cast, lambda rule: not self._waits_for_hit(rule, cast))
        cast.noted.update(dict.fromkeys(load.counters, 0) | before)
        load.history["streak"] = load.streak_of(cast.cause) + 1
        load.last_skill = cast.cause
        load.note(f"uses of {cast.cause}", 1)
        self.fire(CHANGES, cast.me)

    def _named_now(self, cast: Cast[Body]) -> list[str]:
        return [*self.load(cast.me).counters, "uses", "streak"] if cast.cell else []

    def hit_with(self, cast: Cast[Body]) -> None:
        """The rest of a cell, once its skill has reached `cast.other` for `cast.damage`."""
        self._run_rules(
            cast, lambda rule: self._waits_for_hit(rule, cast) and rule.moment == "hits"
        )
        if cast.other is not None and self.value(cast.other, "hp") <= 0:
            self._run_rules(cast, lambda rule: rule.moment == "kills")
        for body in (cast.me, cast.other):
            if body is not None and cast.cell:
                self.fire(CHANGES, body)

    def miss_with(self, cast: Cast[Body]) -> None:
        """Its skill was dodged."""
        self._run_rules(cast, lambda rule: rule.moment == "misses")
        self.fire("misses", cast.me, cast.other)

    def _waits_for_hit(self, rule: Rule, cast: Cast[Body]) -> bool:
        if rule.on_target or rule.is_about_this_use:
            return True
        if rule.trigger or rule.span or (cast.other is None and not cast.attack):
            return False
        if not (rule.values or rule.conditions):
            return False
        if any(name.endswith(".damage") for name in rule.values):
            return True
        if rule.is_for_each:
            return False
        asks = any(each.of == "target" and not each.ongoing for each in rule.conditions)
        return asks or any(name.startswith("target.") for name in rule.values)

    def _run_rules(self, cast: Cast[Body], is_due: Callable[[Rule], bool]) -> None:
        rules, happened, due = self.language.read(cast.cell).rules, False, False
        for number, rule in enumerate(rules):
            # An `otherwise` goes with the rule before it, whenever that is due.
            due = due if rule.otherwise else is_due(rule)
            if not due or (rule.otherwise and happened):
                continue
            if (cast.attack and rule.is_all_for_the_attack) or rule.trigger == _STOPS:
                continue
            if rule.span or (rule.trigger and not rule.is_about_this_use):
                self._hold_rule(rule, number, cast)
            else:
                happened = self._try(cast.me, (rule, number, cast))

    # Passives.

    def begin(self, body: Body, passives: Iterable[Passive] | None = None) -> None:
        """Passives come into play, and what in them happens once, such as a healing, does."""
        passives = list(self.passives(body) if passives is None else passives)
        for passive in passives:
            self.heed(passive.cell)
        for name, text, secret in passives:
            self._begin(Cast(name, body, None, body, text, secret=secret))
        self.fire(CHANGES, body)

    def begin_status(self, body: Body, held: Held) -> None:
        self._begin(self.cast_of(body, held))

    def _begin(self, cast: Cast[Body]) -> None:
        load = self.load(cast.me)
        load.used = {k: n for k, n in load.used.items() if not k.startswith(f"{cast.cause}#")}
        for number, rule in enumerate(self.language.read(cast.cell).rules):
            if rule.span:
                self._hold_rule(rule, number, cast)
            elif not (rule.stands or rule.trigger or rule.conditions):
                self._in_turn(cast.cause, partial(self._try, cast.me, (rule, number, cast)))

    # Triggers.

    def fire(
        self,
        trigger: str,
        body: Body,
        other: Body | None = None,
        damage: int = 0,
        tags: Collection[str] = (),
    ) -> None:
        """Something has happened to `body`, or they have done it. Whatever waits for that acts."""
        heeded = getattr(self.state, "heeded", None) or self.survey()
        if trigger not in heeded.keys:
            return
        for held in self.load(body).held:
            if held.until == trigger:
                self.lift(body, held)
        is_personal = trigger in ROUND_TRIGGERS or trigger == CHANGES
        for holder in [body] if is_personal else self.holders(body, (trigger,), heeded):
            if trigger == "falls" and holder is not body and self.value(holder, "hp") <= 0:
                continue  # Of two who fall together, neither is raised by the other's fall.
            for rule, number, cast in self.sources(holder, (trigger,), own=holder is body):
                if rule.otherwise or not self._watches(rule, cast, body):
                    continue
                if rule.trigger and trigger not in ROUND_TRIGGERS:
                    is_own = body is cast.me and rule.trigger.who == SELF
                    cast.other = (cast.other if other is None else other) if is_own else body
                    cast.actor = None if is_own else other
                cast.damage, cast.tags = damage, tags
                self._in_turn(cast.cause, partial(self._set_off, holder, (rule, number, cast)))

    def own_trigger(self, body: Body, held: Held, trigger: str) -> None:
        """A status acts on what becomes of itself: `expires`, `cured` or `ends`."""
        cell = self.language.read(self.cell_of(held))
        for number in cell.by_key.get(trigger, ()):
            source = cell.rules[number], number, self.cast_of(body, held)
            self._in_turn(held.name, partial(self._try, body, source))

    def parried(self, modifier: Modifier[Body], attacker: Body | None, damage: int) -> None:
        """An effect has cancelled a hit, and the rest of its sentence acts."""
        rules, cast = self.language.read(modifier.cast.cell).rules, modifier.cast.toward(attacker)
        cast.damage, cast.held = damage, cast.held and replace(cast.held, uses=None)
        for number in range(modifier.number + 1, len(rules)):
            if rules[number].trigger == _STOPS:
                source = rules[number], number, cast
                self._in_turn(cast.cause, partial(self._try, modifier.holder, source))
            elif not rules[number].only_gives or rules[number].effects[0].verb.name == "cancel":
                return

    def _watches(self, rule: Rule, cast: Cast[Body], body: Body) -> bool:
        trigger, held = rule.trigger, cast.held
        if trigger is None:
            return True
        if trigger.name in ROUND_TRIGGERS:
            return not (held and held.fresh)
        if trigger.name == "enters":
            place = held.place if held and held.kind == "rule" else self.place(cast.me)
            if self.place(body) != place:
                return False
        who = trigger.who
        if who.group in ("foes", "allies"):
            return body is not cast.me and self.allied(cast.me, body) == (who.group == "allies")
        if who.group in ("everyone", "others"):
            # `when anybody falls: heal 50` must not raise its own bearer.
            return body is not cast.me or (who.group == "everyone" and trigger.name != "falls")
        return any(each is body for each in self.everyone_in(who, cast))

    def _in_turn(self, cause: str, act: Callable[[], object]) -> None:
        """One trigger finishes before the next begins, so a long chain needs no deep stack."""
        table = self.table
        table.trigger(cause)
        if table in _WAITING:
            _WAITING[table].append(act)
            return
        waiting = _WAITING[table] = deque([act])
        try:
            while waiting:
                waiting.popleft()()
        finally:
            del _WAITING[table]

    def _set_off(self, holder: Body, source: Source[Body]) -> None:
        rule, number, cast = source
        if cast.held and not self.load(holder).holds(cast.held):
            return
        used, key = self.load(holder).used, f"{cast.cause}#{number} count"
        if rule.trigger is None:
            # It acts as its condition becomes true, and not for as long as that stays so.
            was_true = used.pop(key, 0)
            if not all(self.holds(each, cast) for each in rule.conditions):
                return
            used[key] = 1
            if was_true:
                return
        elif rule.trigger.every > 1:
            used[key] = (used.get(key, 0) + 1) % rule.trigger.every
            if used[key]:
                return
        rules = self.language.read(cast.cell).rules
        while not self._try(holder, (rules[number], number, cast)):
            number += 1
            if number == len(rules) or not rules[number].otherwise:
                break

    # One rule.

    def _try(self, holder: Body, source: Source[Body]) -> bool:
        """Carries out a rule if its conditions, its limit and its chance allow."""
        rule, number, cast = source
        if self.is_spent(rule, number, cast):
            return False
        for condition in rule.tested_at_once:
            if not self.holds(condition, cast):
                return False
        if not (rule.chance_each or self.lucky(rule, cast)):
            return False
        if not rule.only_gives:
            self.count_use(holder, rule, number, cast)
        if rule.delay:
            self._hold_delay(rule, number, cast)
        else:
            self._carry_out(rule, number, cast)
        return True

    def _carry_out(self, rule: Rule, number: int, cast: Cast[Body]) -> None:
        choices, on_each = rule.choices, rule.tested_on_each
        chosen = self.table.pick(choices, by=self.name(cast.me)) if len(choices) > 1 else choices[0]
        for part, effect in enumerate(rule.effects):
            if effect.choice != chosen or (cast.attack and is_for_the_attack(rule, effect)):
                continue
            if effect.verb.name in self.language.of_the_skill:
                continue
            for _ in range(effect.times):
                for body in [cast.me] if effect.verb.points else self.meant(effect.who, cast):
                    if on_each and not all(self.holds(c, cast.toward(body)) for c in on_each):
                        continue
                    if rule.chance_each and not self.lucky(rule, cast):
                        continue
                    if effect.lasting:
                        self._give(body, (rule, number, cast), part)
                    else:
                        self.carry_out(effect, body, cast)

    def carry_out(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        if effect.hostile and body is not cast.me and self.is_immune(body, effect.verb.name):
            self.table.tell(Message(f"{cast.cause} has no hold on {self.name(body)}."), to=EVERYONE)
            return
        history = self.load(body).history
        before = history.get("taken_ever", 0)
        getattr(self, f"do_{effect.verb.name.replace(' ', '_')}")(effect, body, cast)
        if body is not cast.me:
            cast.dealt += history.get("taken_ever", 0) - before

    def _give(self, body: Body, source: Source[Body], part: int) -> None:
        rule, number, cast = source
        effect, verb = rule.effects[part], rule.effects[part].verb
        uses = rule.limit if rule.trigger is None else None
        if verb.once and effect.span is None:
            uses = uses or 1
        span = effect.span or (Span() if uses or verb.name == "absorb" else Span(1))
        held = Held(
            name=cast.cause,
            kind="effect",
            cell=cast.cell,
            rule=number,
            part=part,
            target=self.name(cast.other) if verb.points and cast.other is not None else None,
            amount=self.size(effect, cast, body),
            rise=effect.sign * effect.rise,
            subject=self.subject(verb.name, effect.name, body, cast),
            hidden=rule.hidden or (cast.secret and body is cast.me),
        )
        plans = verb.plans and not rule.delay
        held = self.new_held(held, body, cast, span.limited_to(uses), plans=plans)
        if effect.hostile and body is not cast.me and self.is_immune(body, "debuff"):
            self.announce(body, held, f"{self.name(body)} is immune to {cast.cause}.")
        elif not self._switched_off(body, held):
            self.hold(body, held)

    def _switched_off(self, body: Body, new: Held) -> bool:
        """Using a stance again ends it. A bonus for the `next attack` only starts again."""
        is_stance = new.until == "toggle"
        if not (is_stance or (new.uses and new.kind == "effect")):
            return False
        for held in self.load(body).held:
            if held.origin == new.origin:
                self.lift(body, held)
                if is_stance:
                    self.announce(body, held, f"{self.name(body)} switches off {held.name}.")
                return is_stance
        return False

    def _waiting(self, rule: Rule, number: int, cast: Cast[Body]) -> tuple[Body, Held]:
        """A rule that only concerns its target stays on them, where it can be cured."""
        on_target = rule.on_target and cast.other is not None
        is_theirs = on_target and (
            rule.trigger is None
            or rule.trigger.name in ROUND_TRIGGERS
            or rule.trigger.who == TARGET
        )
        holder = cast.other if is_theirs and cast.other is not None else cast.me
        held = Held(
            name=cast.cause,
            kind="rule",
            cell=cast.cell,
            rule=number,
            target=None if cast.other is None else self.name(cast.other),
            amount=cast.held.amount if cast.held else 0,
            hidden=rule.hidden or cast.secret,
        )
        return holder, held

    def _hold_rule(self, rule: Rule, number: int, cast: Cast[Body]) -> None:
        holder, held = self._waiting(rule, number, cast)
        uses = None if rule.each_round else rule.limit
        trigger = rule.trigger
        is_endless = uses or (trigger and trigger.name in ROUND_TRIGGERS and trigger.each)
        span = rule.span or (Span() if is_endless else Span(1))
        plans = (
            trigger.name == "round starts" if trigger else any(e.verb.plans for e in rule.effects)
        )
        held = self.new_held(held, holder, cast, span.limited_to(uses), plans=plans)
        if not self._switched_off(holder, held):
            self.hold(holder, held)

    def _hold_delay(self, rule: Rule, number: int, cast: Cast[Body]) -> None:
        """A deed comes as its round ends. What lasts is given as that round is about to begin."""
        assert rule.delay
        holder, held = self._waiting(rule, number, cast)
        held.kind, held.amount = "delay", cast.damage
        held = self.new_held(held, holder, cast, rule.delay, plans=False)
        held.fresh = held.unit == "round" and not all(map(lasts, rule.effects))
        self.hold(holder, held)

    # Time.

    def start_round(self, bodies: Iterable[Body] | None = None) -> None:
        is_heeded = self.heeds("round starts", CHANGES)
        for body in list(self.bodies() if bodies is None else bodies):
            load, hp = self.load(body), self.value(body, "hp")
            history = load.history
            history["hp_last"] = history.get("hp_now", hp)
            history["hp_now"] = hp
            for held in load.held:
                held.fresh = False
            if is_heeded:
                self.fire("round starts", body)
                self.fire(CHANGES, body)

    def end_round(self, bodies: Iterable[Body] | None = None) -> None:
        """`each round` effects act, and then all that lasts is one round older."""
        bodies = list(self.bodies() if bodies is None else bodies)
        loads = [self.load(body) for body in bodies]
        # What these triggers give belongs to the next round, so it does not age yet.
        older = [
            (body, held) for body, load in zip(bodies, loads, strict=True) for held in load.held
        ]
        if self.heeds("round ends"):
            for body in bodies:
                self.fire("round ends", body)
        ending = []
        for body, held in older:
            if held.fresh:
                held.fresh = False
                continue
            held.amount += held.rise
            if held.left is not None and held.unit != "action":
                held.left = 0 if held.unit == "second" else held.left - 1
                ending += [(body, held)] if held.left <= 0 else []
        for body, held in sorted(ending, key=lambda pair: pair[1].kind == "delay"):
            self._run_out(body, held)
        for load in loads:
            for last, now in _SHIFTS.items():
                load.history.pop(last, None)
                if now in load.history:
                    load.history[last] = load.history.pop(now)
            if load.used:
                load.used = {k: n for k, n in load.used.items() if not k.endswith(" this round")}

    def pass_seconds(self, seconds: int) -> None:
        """For a game with a timeline. Something that lasts six seconds still holds at the sixth."""
        for body in list(self.bodies()):
            for held in self.load(body).held:
                if held.unit == "second" and held.left is not None:
                    held.left -= seconds
                    if held.left < 0 or (held.left == 0 and held.kind == "delay"):
                        self._run_out(body, held)

    def pass_action(self, body: Body, held: Held) -> None:
        """For a game that `counts_actions`."""
        if held.left is not None:
            held.left -= 1
            if held.left <= 0:
                self._run_out(body, held)

    def next_delay(self) -> int | None:
        """The seconds until the first of the effects that wait for some seconds."""
        held = (held for body in self.bodies() for held in self.load(body).held)
        return min(
            (h.left for h in held if h.kind == "delay" and h.unit == "second" and h.left),
            default=None,
        )

    def _run_out(self, body: Body, held: Held) -> None:
        if not self.load(body).holds(held):
            return
        if held.kind == "status":
            self.own_trigger(body, held, "expires")
        self.lift(body, held)
        if held.kind == "delay":
            cast = self.cast_of(body, held)
            cast.damage = held.amount
            rule = self.language.read(cast.cell).rules[held.rule]
            waited = [] if rule.trigger or rule.is_for_each else rule.conditions
            if all(self.holds(each, cast) for each in waited if each.of != "hit"):
                self._in_turn(held.name, partial(self._carry_out, rule, held.rule, cast))
            for new in (h for each in self.bodies() for h in self.load(each).held):
                new.fresh = new.fresh and (new.by != held.by or new.kind != "status")

    def falls(self, body: Body) -> bool:
        """Call it when somebody has no HP left. Returns False if an effect has them rise again."""
        if self.rises(body):
            return False
        self.fell(body)
        return True

    def rises(self, body: Body) -> bool:
        """The first half of `falls`, for a game in which several can fall together."""
        self.fire("would fall", body, self.find(self.load(body).last_attacker))
        return self.value(body, "hp") > 0

    def fell(self, body: Body) -> None:
        """The second half."""
        load = self.load(body)
        killer = self.find(load.last_attacker)
        self.fire("falls", body, killer)
        if killer is not None and killer is not body:
            self.load(killer).note("kills", 1)
            self.fire("kills", killer, body)
        load.held, load.counters = [], {}
