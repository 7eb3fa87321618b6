"""The shared words and a ruleset's own, as tables that the readers look things up in."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from .... import dice
from ..rules import Status, Verb
from . import vocabulary
from .vocabulary import Entry, StatusWords
from .words import Phrases, name_key, spellings


@dataclass(eq=False, kw_only=True)
class Lexicon:
    """What a ruleset adds to the shared words. Where two are spelt alike, the ruleset's counts."""

    round: str = "round"
    """What durations are counted in. A cell may always say round, turn or chapter."""
    counts_actions: bool = False
    """`for 3 actions` is not three rounds: the ruleset counts them, with `Stage.pass_action`."""
    meters: Mapping[str, Entry] = field(default_factory=lambda: {"hp": Entry("hp", "HP")})
    """`hp` comes first. `restore`, `drain` and `steal` mean the second, if they name none."""
    verbs: Sequence[Verb] = ()
    triggers: Mapping[str, Entry] = field(default_factory=dict)
    groups: Mapping[str, Entry] = field(default_factory=dict)
    values: Mapping[str, Entry] = field(default_factory=dict)
    tags: Mapping[str, Entry] = field(default_factory=dict)
    """What a fighter or a hit can be, such as `Fire` or `blocking`."""
    statuses: Sequence[Status] = ()
    statuses_said: Mapping[str, StatusWords] = field(default_factory=dict)
    """How descriptions and the story speak of a status, by its name."""
    shorthands: Mapping[str, str] = field(default_factory=dict)
    """Clauses to rewrite before they are read: `ward {who} {number}` to `{who} absorb {number}`.

    The slots are `{who}`, `{number}`, `{amount}` and `{name}`.
    """
    rewrite: Callable[[str], str] = str
    """Changes each sentence before it is read, where a shorthand is not enough."""
    without: Collection[str] = ()
    """The names of shared verbs and triggers that mean nothing in this game."""
    of_the_skill: Collection[str] = ()
    """The names of flags that are facts about the skill that has them, such as its range."""
    names_said: Mapping[str, str] = field(default_factory=dict)
    """How to say a special name, by its key: `last_skill` is `{whose} last skill`."""
    read_dice: Callable[[str], dice.Expression] = dice.parse

    @cached_property
    def all_verbs(self) -> dict[str, Verb]:
        shared = {v.name: v for v in vocabulary.VERBS if v.name not in self.without}
        own = {verb.name: verb for verb in self.verbs}
        return {name: verb for name, verb in shared.items() if name not in own} | own

    @cached_property
    def all_triggers(self) -> dict[str, Entry]:
        shared = {n: entry for n, entry in vocabulary.TRIGGERS.items() if n not in self.without}
        return shared | dict(self.triggers)

    @cached_property
    def all_groups(self) -> dict[str, Entry]:
        return vocabulary.GROUPS | dict(self.groups)

    @cached_property
    def all_tags(self) -> dict[str, Entry]:
        return vocabulary.TAGS | dict(self.tags)

    @cached_property
    def all_values(self) -> dict[str, Entry]:
        values = dict(vocabulary.VALUES)
        for name, (words, says, _) in self.meters.items():
            values[name] = Entry(_after("current|remaining?", words), "{whose} " + says)
            values[f"max_{name}"] = Entry(_after("max|total", words), "{whose} full " + says)
            missing = _after("missing|lost", words)
            values[f"missing_{name}"] = Entry(missing, "{whose} missing " + says)
        return values | dict(self.values)

    @cached_property
    def all_statuses(self) -> dict[str, Status]:
        """The statuses that need no row, by the key of each of their names."""
        rows = (*vocabulary.STATUSES, *self.statuses)
        return {name_key(name): row for row in rows for name in (row.name, *row.aliases)}

    @cached_property
    def verb_spellings(self) -> list[tuple[tuple[str, ...], Verb]]:
        """The longest first, and of equals the ruleset's own."""
        verbs = reversed(self.all_verbs.values())
        found = [(keys, verb) for verb in verbs for keys in spellings(verb.words)]
        return sorted(found, key=lambda pair: -len(pair[0]))

    @cached_property
    def verb_words(self) -> frozenset[str]:
        return frozenset(key for keys, _ in self.verb_spellings for key in keys)

    @cached_property
    def trigger_phrases(self) -> Phrases[str]:
        return _phrases(vocabulary.TRIGGERS, self.triggers, self.all_triggers)

    @cached_property
    def group_phrases(self) -> Phrases[str]:
        return _phrases(vocabulary.GROUPS, self.groups, self.all_groups)

    @cached_property
    def value_phrases(self) -> Phrases[str]:
        return _phrases(self.all_values, self.values, self.all_values)

    @cached_property
    def tag_phrases(self) -> Phrases[str]:
        return _phrases(vocabulary.TAGS, self.tags, self.all_tags)

    @cached_property
    def meter_phrases(self) -> Phrases[str]:
        """The meters and their caps, and the kinds of lasting effect."""
        caps = {f"max_{name}": self.all_values[f"max_{name}"] for name in self.meters}
        entries = {**vocabulary.KINDS, **self.meters, **caps}
        return _phrases({}, entries, entries)

    def status_said(self, name: str) -> StatusWords | None:
        """None if the language knows no such status, unless its name is a state, like `marked`."""
        usual = self.all_statuses.get(name_key(name))
        key = usual.name if usual else name_key(name)
        is_state = name.endswith("ed") and not name.endswith("eed") and len(name) > 4
        known = self.statuses_said.get(key) or vocabulary.STATUSES_SAID.get(key)
        return known or (StatusWords(name) if is_state else StatusWords() if usual else None)

    def unit_said(self, unit: str) -> str:
        return self.round if unit == "round" else unit

    def is_meter(self, name: str) -> bool:
        return name.removeprefix("max_") in self.meters

    def meter_said(self, name: str) -> str:
        said = self.meters[name.removeprefix("max_")].says
        return f"full {said}" if name.startswith("max_") else said


def _after(first: str, patterns: str) -> str:
    return ", ".join(f"{first} {pattern}" for pattern in patterns.split(", "))


def _phrases(
    shared: Mapping[str, Entry], own: Mapping[str, Entry], kept: Collection[str]
) -> Phrases[str]:
    entries = (*shared.items(), *own.items())
    return Phrases((entry.words, name) for name, entry in entries if name in kept)
