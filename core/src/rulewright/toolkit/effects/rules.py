"""What a cell says, once it is read. Running it and describing it both begin here."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

Side: TypeAlias = Literal["", "attack", "defence"]
Unit: TypeAlias = Literal["round", "second", "action"]


@dataclass(frozen=True, slots=True)
class Verb:
    """Something that an effect can do. A ruleset lists its own in its `Language`."""

    name: str
    words: str
    """The ways to write it, such as `heal, restore hp`. The words of one may come in any order."""
    says: str
    """Its description, with any of `{who} {whom} {whose} {s} {is} {amount} {change} {name}`.

    `{plural}` is an s, unless the amount is 1. `{hits}` says so if it meets only hits.
    """
    kind: Literal["deed", "stat", "flag"] = "deed"
    """A deed happens once. A stat raises or lowers a number for a time. A flag holds for a time."""
    amount: Literal["", "optional", "needed"] = ""
    named: Literal["", "optional", "needed", "rest"] = ""
    """Whether it takes a name. With `rest`, the name is the rest of the sentence."""
    names: str = ""
    """The kind of name that `Language.faults` looks it up among, such as `creature`."""
    hostile: bool = False
    """It harms whoever it lands on. Of a stat: more of it does."""
    side: Side = ""
    """It acts on the hits that its bearer deals, or on those that they take."""
    unit: str = ""
    """Of a stat: what a plain amount counts, such as `VP`, `seconds` or `%`."""
    plans: bool = False
    """It changes what its bearer may do, so a round in which they have acted is not counted."""
    once: bool = False
    """With no duration, it lasts until it has acted once."""
    among: tuple[str, ...] = ()
    """The only names that it takes. With any other, the words mean another verb."""
    points: bool = False
    """It stands on its user, and its who-word says where it points."""


class Amount(NamedTuple):
    notation: str
    """In the notation of dice. A value is `self.hp`, `target.hp`, or `each.hp` for a recipient."""
    words: str
    form: Literal["plain", "percent", "factor"] = "plain"
    """A factor is counted in percent too: `double` is 200."""
    names: frozenset[str] = frozenset()
    rolled: bool = False
    """It has dice in it."""
    of: str = ""
    """The value that it takes a share of, such as `max_hp`."""
    share: "Amount | None" = None
    """That share by itself, if the amount is no more than that."""

    @property
    def number(self) -> int | None:
        """What it comes to, if it is only a number."""
        return int(self.notation) if self.notation.removeprefix("-").isdecimal() else None


class Who(NamedTuple):
    group: str
    """`self`, `target`, `foes`, `allies`, or another of the language's groups."""
    pick: Literal["", "random", "weakest", "strongest", "other"] = ""
    """One of the group. `other` is a random one who is not the target."""
    where: Literal["", "anywhere", "here"] = ""
    """`here` is the place where the effect was made, even after its user has left."""
    actor: bool = False
    """The cell says `attacker`, who is not the target where the trigger is about a third party."""
    implied: bool = False
    """The cell names nobody. Where there is no target, an implied one is the user."""
    many: int = 1
    """How many are picked."""


SELF, TARGET = Who("self"), Who("target")


class Condition(NamedTuple):
    """A comparison of two amounts, or else a test for any of some tags."""

    words: str
    left: Amount | None = None
    sign: str = ""
    right: Amount | None = None
    of: Literal["self", "target", "hit", "either"] = "self"
    """Whose tags are tested. `either` is the hit's and the other party's."""
    tags: tuple[str, ...] = ()
    negated: bool = False
    ongoing: bool = False
    """A lasting effect tests it each time that it would act, and not when it is given."""
    of_bearer: bool = False
    """It is a `while` of an effect on the target, and asks about them, not about their foe."""
    any_of: tuple["Condition", ...] = ()
    """In place of a test of its own, it holds if one of these does."""

    @property
    def tests(self) -> tuple["Condition", ...]:
        return self.any_of or (self,)

    @property
    def asks_of_target(self) -> bool:
        sides = (side for each in self.tests for side in (each.left, each.right) if side)
        return any(each.of == "target" for each in self.tests) or any(
            name.startswith("target.") for side in sides for name in side.names
        )


class Trigger(NamedTuple):
    name: str
    who: Who = SELF
    every: int = 1
    each: bool = True
    """False for `at the end of the round`, which in a skill means only this one."""


class Span(NamedTuple):
    """How long something lasts, or waits."""

    length: int | None = None
    """None: it does not run out."""
    unit: Unit = "round"
    uses: int | None = None
    until: str = ""
    """The trigger that ends it, or `toggle` for the next time that it is given."""
    strict: bool = False
    """This round counts, whatever the effect."""

    def limited_to(self, uses: int | None) -> "Span":
        """With so many uses, unless it has a number of its own."""
        return self if self.uses or uses == self.uses else self._replace(uses=uses)


@dataclass(frozen=True, slots=True)
class Effect:
    verb: Verb
    who: Who
    amount: Amount | None = None
    name: str = ""
    """A meter, a status, a counter, or whatever else the verb names."""
    how: Literal["plus", "percent", "set"] = "plus"
    """How a stat changes. A fall has a negative `sign`."""
    sign: int = 1
    most: int | None = None
    span: Span | None = None
    times: int = 1
    hostile: bool = False
    choice: int = 0
    """Of a rule's effects, only those of one choice happen."""
    hits_only: bool = False
    """A defence that speaks of hits, and not of damage, lets poison and the like through."""
    rise: int = 0
    """Its amount grows by this after each round."""
    stacks: int = 0
    """How many times the status that it gives can be held, if not as often as its row says."""

    @property
    def lasting(self) -> bool:
        return self.verb.kind != "deed"


@dataclass(frozen=True)
class Rule:
    """Effects that happen together, with all that says when.

    What follows from its words is worked out once, as it is asked for at every use.
    """

    effects: tuple[Effect, ...] = ()
    trigger: Trigger | None = None
    conditions: tuple[Condition, ...] = ()
    chance: int | None = None
    chance_each: bool = False
    """The chance is rolled for each of a group."""
    limit: int | None = None
    each_round: bool = False
    """The limit is for each round, and not for the game."""
    delay: Span | None = None
    span: Span | None = None
    """For so long, the rule is held as if it were a passive."""
    hidden: bool = False
    otherwise: bool = False
    """It happens when the rule before it does not."""

    @property
    def tests(self) -> list[Condition]:
        return [test for condition in self.conditions for test in condition.tests]

    @property
    def amounts(self) -> Iterator[Amount]:
        sides = (side for each in self.tests for side in (each.left, each.right))
        return filter(None, (*sides, *(effect.amount for effect in self.effects)))

    @cached_property
    def values(self) -> frozenset[str]:
        """Those that its amounts name, such as `target.hp`."""
        return frozenset(name for amount in self.amounts for name in amount.names)

    @cached_property
    def choices(self) -> list[int]:
        return sorted({effect.choice for effect in self.effects})

    @cached_property
    def is_for_each(self) -> bool:
        """It lands on a whole group, so `the target` in it is each of them in turn."""
        return all(e.who.group not in ("self", "target") and not e.who.pick for e in self.effects)

    @cached_property
    def tested_on_each(self) -> list[Condition]:
        """The conditions that are tested on each of that group."""
        return [each for each in self.conditions if self.is_for_each and each.asks_of_target]

    @cached_property
    def only_gives(self) -> bool:
        """It has no trigger, and all its effects last."""
        return self.trigger is None and all(effect.lasting for effect in self.effects)

    @cached_property
    def tested_at_once(self) -> list[Condition]:
        """The conditions that must hold as it is carried out. A delayed rule's wait for it."""
        if self.delay and self.trigger is None:
            return []
        return [
            each
            for each in self.conditions
            if not (self.only_gives and each.ongoing) and each not in self.tested_on_each
        ]

    @cached_property
    def is_about_this_use(self) -> bool:
        """In a skill, its trigger is about that use of the skill."""
        trigger = self.trigger
        if trigger is None or self.span:
            return False
        return trigger.name in OWN_MOMENTS and trigger.who == SELF and trigger.every == 1

    @cached_property
    def moment(self) -> str:
        """In a skill, which of `OWN_MOMENTS` it acts at, if it waits for any."""
        return self.trigger.name if self.trigger and self.is_about_this_use else "hits"

    @cached_property
    def is_all_for_the_attack(self) -> bool:
        return all(is_for_the_attack(self, effect) for effect in self.effects)

    @cached_property
    def on_target(self) -> bool:
        """Whether a skill with this rule needs a target."""
        if self.trigger and self.trigger.who == TARGET:
            return True
        if self.trigger and self.trigger.name not in (*ROUND_TRIGGERS, *OWN_MOMENTS):
            return False
        return any(effect.who.group == "target" for effect in self.effects)

    @cached_property
    def stands(self) -> bool:
        """As a passive, its lasting effects simply hold: nothing has to give them."""
        if self.trigger or self.delay:
            return False
        return all(e.lasting and not e.span and e.verb.name != "absorb" for e in self.effects)


ROUND_TRIGGERS = ("round starts", "round ends")
OWN_MOMENTS = ("hits", "kills", "misses")
"""In a skill, these triggers are about that use of the skill, unless the cell gives a duration."""
STOPS = "stops"
"""The trigger of a rule that acts when the rule before it has cancelled a hit."""
CHANGES = "changes"
"""The trigger of a passive that has only a condition: it acts when that becomes true."""


def lasts(effect: Effect) -> bool:
    return effect.lasting or effect.verb.name == "inflict"


def is_for_the_attack(rule: Rule, effect: Effect) -> bool:
    """In an attack's cell, `double damage` with nobody named and no duration is for that attack."""
    is_bare = effect.who.implied and effect.who.group == "self" and effect.span is None
    is_timed = rule.trigger or rule.span or rule.delay
    return effect.verb.side == "attack" and is_bare and not is_timed


@dataclass
class Cell:
    text: str
    rules: tuple[Rule, ...]
    by_key: dict[str, list[int]] = field(default_factory=dict)
    """The numbers of the rules that wait for each trigger, or that stand with each verb."""
    keys: set[str] = field(default_factory=set)
    """Those triggers and verbs."""
    about_others: set[str] = field(default_factory=set)
    """Those of the keys that concern somebody other than the bearer."""

    def __post_init__(self) -> None:
        for number, rule in enumerate(self.rules):
            for key, who in _keys(rule):
                if number not in self.by_key.setdefault(key, []):
                    self.by_key[key].append(number)
                self.keys.add(key)
                if who.group != "self" and not who.implied:
                    self.about_others.add(key)

    @cached_property
    def effects(self) -> list[Effect]:
        return [effect for rule in self.rules for effect in rule.effects]

    @cached_property
    def verbs(self) -> frozenset[str]:
        return frozenset(effect.verb.name for effect in self.effects)

    def numbers(self, keys: Collection[str], *, own: bool) -> list[int]:
        """The rules under any of these keys. If not `own`, only those about others."""
        known = self.keys if own else self.about_others
        numbers: set[int] = set()
        for key in known.intersection(keys):
            numbers.update(self.by_key[key])
        return sorted(numbers)

    def says(self, *verbs: str) -> bool:
        """Whether it has any of these."""
        return not self.verbs.isdisjoint(verbs)


def _keys(rule: Rule) -> list[tuple[str, Who]]:
    if rule.trigger:
        return [(rule.trigger.name, rule.trigger.who)]
    if rule.stands:
        return [(e.verb.name, SELF if e.verb.points else e.who) for e in rule.effects]
    return [(CHANGES, SELF)] if rule.conditions else []


@dataclass(frozen=True, slots=True)
class Status:
    """A named bundle of passive effects. `StatusRow` describes the columns."""

    name: str
    effect: str = ""
    lasts: int | None = None
    amount: str = "0"
    stacks: int = 1
    hidden: bool = False
    aliases: tuple[str, ...] = ()
