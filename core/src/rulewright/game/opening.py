"""All that games of one kind have in common before they start, worked out once."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, Self

from ..kernel.roster import Roster
from ..kernel.ruleset import Ruleset
from ..kernel.setup import Setup
from ..kernel.table import ReadingOptions
from ..setup.load import SetupLike, load_setup
from .rules import Rules, RulesetLike


class Opening(NamedTuple):
    rules: Rules
    setup: Setup
    roster: Roster
    options: ReadingOptions
    house_options: dict[str, dict[str, Any]]

    @classmethod
    def of(cls, rules: Rules, setup: Setup) -> Self:
        roster = Roster({})
        for player in setup.players:
            roster.add(player.name, player.aliases)
        roster.shared = True
        options = setup.options
        return cls(
            rules,
            setup,
            roster,
            ReadingOptions(options.timezone, options.day_first, options.proxies),
            rules.house_options(setup),
        )


def ruleset_with(ruleset: RulesetLike, house_rules: Iterable[object] = ()) -> Ruleset[Any]:
    """A ruleset whose `Setup` also has the options of these house rules, for `load_setup`."""
    return Rules.choose(ruleset, house_rules).ruleset


def opening_for(
    ruleset: RulesetLike,
    setup: SetupLike,
    players: int | None,
    house_rules: Iterable[object],
    options: Mapping[str, Any] | None = None,
) -> Opening:
    rules = Rules.choose(ruleset, house_rules)
    return Opening.of(rules, load_setup(rules.ruleset, setup, players, options))


shipped_opening = lru_cache(maxsize=64)(opening_for)
"""For the shipped content, which cannot change between two calls as a file can."""
