"""Carrying out one effect on one body. A ruleset's own verb `push` is its method `do_push`."""

from dataclasses import replace

from ...kernel.event import Message, Reminder
from ...kernel.names import counted
from ...kernel.seats import GM
from .cast import Body, Cast
from .grammar.vocabulary import KINDS
from .grammar.words import name_key
from .load import Held
from .rules import Effect, Span, Status
from .standing import MOST, Standing, among


class Deeds(Standing[Body]):
    def fire(self, trigger: str, body: Body, other: Body | None = None) -> None:
        raise NotImplementedError

    def begin_status(self, body: Body, held: Held) -> None:
        raise NotImplementedError

    def own_trigger(self, body: Body, held: Held, trigger: str) -> None:
        raise NotImplementedError

    def quantity(self, effect: Effect, body: Body, cast: Cast[Body], of: str = "hp") -> int:
        """An effect's amount. A percent is of the meter's cap, and `half` or `all` of its level."""
        amount = effect.amount
        if amount is None:
            return 1
        is_healing = effect.verb.name in ("heal", "gain", "revive") and of == "hp"
        is_damage = effect.verb.name in ("hurt", "strike")
        total = self.total(
            amount, cast, body, "healing" if is_healing else "damage" if is_damage else "chance"
        )
        if amount.form != "plain":
            has_cap = amount.form == "percent" and of in self.language.meters
            total = total * self.level(body, f"max_{of}" if has_cap else of) // 100
        if cast.held and cast.held.kind == "status" and "self.stacks" not in amount.names:
            total *= cast.held.stacks
        is_counter = not self.language.is_meter(of)
        return total if effect.most is None or is_counter else min(total, effect.most)

    def level(self, body: Body, name: str) -> int:
        return (
            max(0, self.value(body, name))
            if self.language.is_meter(name)
            else self.count(body, name)
        )

    def change(
        self, body: Body, name: str, more: int, cast: Cast[Body], most: int | None = None
    ) -> int:
        """Moves a meter or a counter, within its bounds. Returns by how much it moved."""
        before = self.level(body, name)
        if name == "hp":
            if more < 0 or before < self.value(body, "max_hp"):
                self.damage(body, abs(more), cast, healing=more >= 0, kind="")
        elif name in self.language.meters:
            level = max(0, min(self.value(body, f"max_{name}"), before + more))
            self.set_meter(body, name, level, cast)
        elif self.language.is_meter(name):
            meter, cap = name.removeprefix("max_"), max(1, min(MOST, before + more))
            self.set_meter(body, name, cap, cast)
            self.set_meter(body, meter, min(cap, self.value(body, meter) + max(0, more)), cast)
        else:
            self._set_counter(body, name, max(0, min(most or MOST, before + more)), cast)
        return self.level(body, name) - before

    def _set_counter(self, body: Body, name: str, level: int, cast: Cast[Body]) -> None:
        load, key = self.load(body), name_key(name)
        if (status := self.status(name)) and (held := load.status(status.name)):
            if level == 0:
                self.lift(body, held)
            held.stacks = max(1, min(level, status.stacks))
        elif status is None and level != load.counters.get(key, 0):
            load.counters[key] = level
            if level == 0:
                del load.counters[key]
            words = (
                f"{cast.cause}: {self.name(body)}'s {key.replace('_', ' ')} counter is now {level}."
            )
            self.table.tell(Message(words), to=self.audience(body))

    # Meters and counters.

    def do_hurt(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        amount = self.quantity(effect, body, cast)
        if body is cast.me:
            cast.noted["spent"] = amount
        self.damage(body, amount, cast, healing=False, kind=effect.name)

    def do_strike(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        """A ruleset in which an attack can be blocked or dodged overrides this."""
        self.do_hurt(effect, body, cast)

    def do_heal(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        if self.value(body, "hp") < self.value(body, "max_hp"):
            self.damage(body, self.quantity(effect, body, cast), cast, healing=True, kind="")

    def do_gain(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        name = effect.name
        if not self.language.is_meter(name) and (status := self.status(name)):
            amount = self.quantity(effect, body, cast) if effect.amount else None
            status = replace(status, stacks=effect.stacks) if effect.stacks else status
            self.inflict(body, status, cast, amount, effect.span)
            if effect.rise and (held := self.load(body).status(status.name)):
                held.rise = effect.rise
        else:
            more = self.quantity(effect, body, cast, name)
            self.change(body, name, more, cast, effect.most or effect.stacks)

    def do_inflict(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        self.do_gain(effect, body, cast)

    def do_lose(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        name = effect.name
        if name in KINDS:
            for held in self.held_of_kind(body, name)[: self._how_many(effect, body, cast)]:
                self.lift(body, held)
            return
        less = self.quantity(effect, body, cast, name) if effect.amount else self.level(body, name)
        cast.noted["spent"] = -self.change(body, name, -less, cast)

    def _how_many(self, effect: Effect, body: Body, cast: Cast[Body]) -> int | None:
        """Of the buffs or debuffs. None is all."""
        is_counted = effect.amount and effect.amount.form == "plain"
        return max(0, self.quantity(effect, body, cast)) if is_counted else None

    def do_drain(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        self.do_lose(effect, body, cast)

    def do_cure(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        self.do_lose(effect, body, cast)

    def do_dispel(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        self.do_lose(effect, body, cast)

    def do_steal(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        self._move(effect, body, cast.me, cast)

    def do_pass(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        self._move(effect, cast.me, body, cast)

    def _move(self, effect: Effect, giver: Body, taker: Body, cast: Cast[Body]) -> None:
        name = effect.name
        if name in KINDS or (not self.language.is_meter(name) and self.status(name)):
            for held in self._held_named(giver, name)[: self._how_many(effect, giver, cast)]:
                self.lift(giver, held)
                if held.kind != "status" or not self.load(taker).status(held.name):
                    self.hold(taker, replace(held, by=self.name(cast.me)))
            return
        wanted = (
            self.quantity(effect, giver, cast, name) if effect.amount else self.level(giver, name)
        )
        cast.noted["spent"] = -self.change(giver, name, -wanted, cast)
        if cast.noted["spent"]:
            self.change(taker, name, cast.noted["spent"], cast)

    def _held_named(self, body: Body, name: str) -> list[Held]:
        if name in KINDS:
            return [h for h in self.held_of_kind(body, name) if h.kind in ("status", "effect")]
        status = self.status(name)
        held = status and self.load(body).status(status.name)
        return [held] if held else []

    def do_extend(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        for held in self._held_named(body, effect.name):
            if held.left is not None:
                held.left += max(0, self.quantity(effect, body, cast))
                self.announce(body, held, self._now_has(body, held))

    def do_set(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        self._set(body, effect.name, self.quantity(effect, body, cast, effect.name), cast)

    def do_swap(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        mine, theirs = self.level(cast.me, effect.name), self.level(body, effect.name)
        self._set(cast.me, effect.name, theirs, cast)
        self._set(body, effect.name, mine, cast)

    def _set(self, body: Body, name: str, level: int, cast: Cast[Body]) -> None:
        if more := level - self.level(body, name):
            self.change(body, name, more, cast)

    def do_kill(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        self.load(body).last_attacker = self.name(cast.me)
        self.set_meter(body, "hp", 0, cast)

    def do_revive(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        full = self.value(body, "max_hp")
        if self.value(body, "hp") <= 0:
            level = self.quantity(effect, body, cast) if effect.amount else full // 2
            if effect.amount and effect.amount.form == "factor":
                level = self.total(effect.amount, cast) * full // 100
            self.set_meter(body, "hp", max(1, min(full, level)), cast)

    def do_note(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        on = "" if cast.other is None else f" on {self.name(cast.other)}"
        words = f"To do by hand, for {self.name(cast.me)}'s {cast.cause}{on}: {effect.name}"
        self.table.tell(Reminder(words), to=GM)

    # Lasting things.

    def is_immune(self, body: Body, *names: str) -> bool:
        """To any of these statuses or tags."""
        for modifier in self.modifiers(body, "immune"):
            status = self.status(modifier.subject)
            if among(status.name if status else modifier.subject, names):
                self.use(modifier)
                return True
        return False

    def inflict(
        self,
        body: Body,
        status: Status,
        cast: Cast[Body],
        amount: int | None = None,
        span: Span | None = None,
    ) -> None:
        """A status that is given again starts again, and gains a stack if its row allows."""
        load, span = self.load(body), span or Span(status.lasts)
        earlier = load.status(status.name)
        if earlier and span.until == "toggle":
            self.lift(body, earlier)
            return
        effects = self.language.read(status.effect).effects
        plans = not effects or any(effect.verb.plans for effect in effects)
        held = self.new_held(
            Held(name=status.name, hidden=status.hidden), body, cast, span, plans=plans
        )
        kinds = ["debuff"] if self.is_harmful(held) else []
        if self.is_immune(body, status.name, *kinds):
            self.announce(body, held, f"{self.name(body)} is immune to {status.name}.")
            return
        stacks = 1
        if amount is not None and status.stacks > 1 and "amount" not in status.effect.lower():
            stacks = max(1, amount)
        if amount is None:
            amount = self.total(self.language.amount(status.amount), cast, body)
        held.amount, held.target = amount, None
        before = earlier.stacks if earlier else 0
        held.stacks = max(before, min(status.stacks, before + stacks))
        load.held = [each for each in load.held if each.name != status.name]
        self.hold(body, held)
        self.begin_status(body, held)
        self.fire("afflicted", body, cast.me)

    def new_held(
        self, held: Held, body: Body, cast: Cast[Body], span: Span, *, plans: bool
    ) -> Held:
        """Fills in who gives it and how long it lasts."""
        held.by = None if cast.by is None else self.name(cast.by)
        held.place = self.place(cast.me)
        held.left, held.unit, held.uses, held.until = span.length, span.unit, span.uses, span.until
        held.fresh = plans and not span.strict and span.unit == "round" and self.has_acted(body)
        return held

    def hold(self, body: Body, held: Held) -> None:
        self.load(body).held.append(held)
        self.heed(self.cell_of(held), held)
        name = self.name(body)
        if held.kind == "status":
            self.announce(body, held, self._now_has(body, held))
        else:
            self.announce(body, held, f"{self.tag_of(held)}: {self.explain(held, me=name)}")

    def _now_has(self, body: Body, held: Held) -> str:
        said = self.language.status_said(held.name)
        has = f"is {said.state}" if said and said.state else f"now has {held.name}"
        stacks = f" (×{held.stacks})" if held.stacks > 1 else ""
        unit = self.language.unit_said(held.unit)
        length = "" if held.left is None else f" for {counted(held.left, unit)}"
        return f"{self.name(body)} {has}{stacks}{length}."

    def lift(self, body: Body, held: Held) -> None:
        """Ends a lasting thing. A status takes with it the barrier or bonus that it gave."""
        load = self.load(body)
        if not load.holds(held):
            return
        load.drop(held)
        if held.kind == "status":
            load.held = [each for each in load.held if each.name != held.name]
            said = self.language.status_said(held.name)
            state = said and said.state
            has = f"is no longer {state}" if state else f"no longer has {held.name}"
            self.announce(body, held, f"{self.name(body)} {has}.")
            self.own_trigger(body, held, "ends")
            if held.left is None or held.left > 0:
                self.own_trigger(body, held, "cured")
