"""A ruleset's language: it reads cells, describes them, and checks the names in them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from ... import dice
from ...kernel.columns import Name, Several
from ...kernel.names import Names, counted
from ...kernel.setup import Fault, Row
from .describing import Describer
from .grammar.lexicon import Lexicon
from .grammar.sentences import read_amount, read_rules
from .grammar.vocabulary import KINDS
from .grammar.words import name_key
from .rules import ROUND_TRIGGERS, Amount, Cell, Condition, Effect, Status
from .working import InWords

Place = tuple[str | int, ...]
_MOST_KEPT = 4096
_COUNTING = (
    "gain",
    "inflict",
    "lose",
    "drain",
    "steal",
    "pass",
    "set",
    "swap",
    "cure",
    "dispel",
    "extend",
)


def _for_good(cell: Any) -> Any:
    return None if str(cell).lower() in ("forever", "permanent", "0") else cell


class StatusRow(Row):
    """A row of a `statuses` table. `Language.faults` checks its cells."""

    name: Name = Field(description="What cells and the GM call it, as in: inflict NAME for 3.")
    effect: str = Field(
        default="", description="What it does to its bearer, written as a passive is."
    )
    lasts: Annotated[Annotated[int, Field(ge=1)] | None, BeforeValidator(_for_good)] = Field(
        default=None, description="How long it lasts if no duration is given; else until cured."
    )
    amount: str = Field(
        default="0", description='What the word "amount" is in its effect, if no number is given.'
    )
    stacks: int = Field(default=1, ge=1, le=100, description="How many times it can be held.")
    hidden: bool = Field(default=False, description="Only the GM and its giver know of it.")
    aliases: Several[Name] = Field(default=(), description="Other names for it.")

    def status(self) -> Status:
        return Status(**{name: getattr(self, name) for name in Status.__dataclass_fields__})


def statuses_in(rows: Iterable[StatusRow]) -> dict[str, Status]:
    """A setup's `statuses` table, as a state keeps it for `Stage.statuses`."""
    return {row.name: row.status() for row in rows}


@dataclass(eq=False, kw_only=True)
class Language(Lexicon):
    """Make one for a ruleset, at the top of a module. Each cell is read once."""

    @cached_property
    def read(self) -> Callable[[str], Cell]:
        """The rules of a cell. It raises `Unclear`, so `read_by(language.read)` marks a column."""
        return lru_cache(_MOST_KEPT)(lambda text: Cell(text, read_rules(text, self)))

    @cached_property
    def amount(self) -> Callable[[str], Amount]:
        """The same, for a column that holds only an amount."""
        return lru_cache(_MOST_KEPT)(lambda text: read_amount(text, self))

    def to_roll(self, amount: Amount) -> dice.Expression:
        """An amount's dice, whose working names its values in plain words."""
        expression = self.read_dice(amount.notation)
        return InWords(expression, self) if amount.names else expression

    def describe(
        self, text: str, *, me: str = "you", passive: bool = False, attack: bool = False
    ) -> str:
        """A cell in whole sentences. `attack`: it belongs to a skill that deals damage itself."""
        return Describer(self, me, passive, attack).sentences(self.read(text).rules)

    def describe_amount(self, text: str, *, me: str = "you") -> str:
        return Describer(self, me).amount(self.amount(text))

    def describe_condition(self, condition: Condition, *, me: str = "you") -> str:
        return Describer(self, me).condition(condition)

    def describe_status(self, status: Status, *, me: str = "its bearer") -> str:
        describer = Describer(self, me, passive=True, giver="the giver")
        said = describer.sentences(self.read(status.effect).rules) or "It does nothing by itself."
        if "its amount" in said:
            usual = self.describe_amount(status.amount, me=me)
            said += f" Its usual amount is {usual}."
        if status.lasts:
            said += f" It usually lasts {counted(status.lasts, self.round)}."
        return said if status.stacks == 1 else f"{said} It stacks up to {status.stacks} times."

    def status_named(self, name: str, own: Mapping[str, Status]) -> Status | None:
        """A row of the setup, or else a shared status. A row `frozen` replaces `freeze`."""
        if name in own:
            return own[name]
        key = name_key(name)
        usual = self.all_statuses.get(key)
        for row in own.values():
            keys = [name_key(each) for each in (row.name, *row.aliases)]
            if key in keys or (usual and self.all_statuses.get(keys[0]) is usual):
                return row
        return usual

    def faults(
        self,
        cells: Iterable[tuple[Place, str]],
        statuses: Iterable[StatusRow] = (),
        names: Mapping[str, Iterable[str]] | None = None,
        amounts: Iterable[tuple[Place, str]] = (),
    ) -> Iterator[Fault]:
        """For `Setup.faults`: the names in cells that nothing in the setup has.

        `names` gives the setup's own by kind: `tag`, and whatever a verb's `names` says.
        """
        rows, cells = list(statuses), list(cells)
        yield from self._misplaced(cells)
        cells = [*cells, *((("statuses", n, "effect"), row.effect) for n, row in enumerate(rows))]
        amounts = [
            *amounts,
            *((("statuses", n, "amount"), row.amount) for n, row in enumerate(rows)),
        ]
        wanted: list[tuple[Place, str, str]] = []
        given: list[tuple[Place, Effect]] = []
        for texts, is_cell in ((cells, True), (amounts, False)):
            for place, text in texts:
                try:
                    found = (
                        self._names_in(self.read(text))
                        if is_cell
                        else self._counters_in(self.amount(text))
                    )
                    wanted += [(place, kind, name) for kind, name in found]
                    given += [(place, each) for each in self.read(text).effects] if is_cell else []
                except ValueError as unclear:
                    yield Fault(place, str(unclear))
        own = statuses_in(rows)
        for place, effect in given:
            with suppress(ValueError):  # A row that cannot be read is a fault already.
                if misuse := self.misuse(effect, own):
                    yield Fault(place, misuse)
        known = {kind: list(each) for kind, each in (names or {}).items()}
        lasting = [*self.all_statuses, *(name for row in rows for name in (row.name, *row.aliases))]
        read = {name_key(name) for _, kind, name in wanted if kind != "status"}
        counters = [
            effect.name
            for _, effect in given
            if effect.verb.name in ("gain", "inflict", "set")
            and (name_key(effect.name) in read or (effect.amount and effect.verb.name != "inflict"))
        ]
        known["status"] = known["counter"] = [*lasting, *counters]
        known["tag"] = [*known.get("tag", ()), *known["status"], *known.get("skill", ())]
        for place, kind, name in wanted:
            choices = known.get(kind, [])
            if name_key(name) not in map(name_key, choices):
                shared = {"counter": self.all_values, "tag": self.all_tags}.get(kind, ())
                yield Fault(place, _unknown(name, kind, [*choices, *shared]))

    def misuse(self, effect: Effect, own: Mapping[str, Status]) -> str:
        """What is wrong, if an effect gives a status a number that would do nothing."""
        is_giving = effect.verb.name in ("gain", "inflict")
        status = self.status_named(effect.name, own) if is_giving else None
        if status is None or not status.effect:
            return ""
        name, amount, stacks = effect.name, effect.amount, effect.stacks or status.stacks
        if effect.times > stacks:
            return (
                f'"{name}" cannot be held {effect.times} times. '
                f"Write it as in: inflict {effect.times} stacks of {name}, up to 5 stacks"
            )
        if amount is None:
            return ""
        if "amount" not in status.effect.lower() and stacks == 1 and amount.number != 1:
            return (
                f'"{name}" takes no amount, such as {amount.notation}. '
                f"Write how long it lasts as in: inflict {name} for 2"
            )
        usual = self.all_statuses.get(name_key(name))
        if usual and "amount" in usual.effect and not self._ticks(usual) <= self._ticks(status):
            return (
                f'"{name}" has a row in which its amount means something else, so a sheet would '
                "mislead. Give the row another name, as in: inflict Scorch 10"
            )
        return ""

    def _ticks(self, status: Status) -> set[str]:
        """The verbs that do the status's amount in each round."""
        rules = self.read(status.effect).rules
        each_round = (r for r in rules if r.trigger and r.trigger.name in ROUND_TRIGGERS)
        return {e.verb.name for r in each_round if "self.amount" in r.values for e in r.effects}

    def _misplaced(self, cells: Iterable[tuple[Place, str]]) -> Iterator[Fault]:
        """Outside a status, there is no `it` to end."""
        for place, text in cells:
            with suppress(ValueError):
                if not self.read(text).keys.isdisjoint(("expires", "ends", "cured")):
                    yield Fault(
                        place,
                        '"when it ends" belongs in a row of statuses. Here, say when, as in: '
                        f"+20% damage for 3; in 2 {self.round}s: hurt self 10",
                    )

    def _names_in(self, cell: Cell) -> Iterator[tuple[str, str]]:
        for rule in cell.rules:
            for amount in rule.amounts:
                yield from self._counters_in(amount)
            tags = [tag for condition in rule.tests for tag in condition.tags]
            yield from (("tag", tag) for tag in tags if tag not in self.all_tags)
            for effect in rule.effects:
                name, verb = effect.name, effect.verb
                if not name or name in KINDS or name in self.all_tags or self.is_meter(name):
                    continue
                if verb.name == "immune" and name.lower() in self.all_verbs:
                    continue
                if verb.names:
                    yield verb.names, name
                elif verb.name in _COUNTING and verb not in self.verbs:
                    yield ("status" if verb.name in ("gain", "inflict") else "counter"), name

    def _counters_in(self, amount: Amount) -> Iterator[tuple[str, str]]:
        for path in sorted(amount.names):
            if (name := path.partition(".")[2]) not in self.all_values:
                yield "counter", name.replace("_", " ")


def _unknown(name: str, kind: str, choices: list[str]) -> str:
    advice = {
        "status": "Add a row to the statuses table, or give a counter a number: gain 1 charge",
        "counter": "Some cell must give it, as in: gain 1 charge",
        "tag": "Write a status, a counter or a kind of damage, as in: if target is poisoned",
    }.get(kind, f"Add a row for this {kind}.")
    guess = Names(choices).near(name)
    what = {"counter": "value, status or counter", "tag": "word that can be tested"}.get(kind, kind)
    return f'"{name}" is no {what}. ' + (f'Did you mean "{guess}"?' if guess else advice)
