"""A ruleset with the house rules that the GM chose."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Self, TypeAlias, get_type_hints

from pydantic import Field, TypeAdapter, create_model

from ..kernel.action import Action, slots_of
from ..kernel.errors import InputError
from ..kernel.names import listed
from ..kernel.ruleset import Ruleset
from ..kernel.seats import GM, Seat
from ..kernel.setup import Row, Setup
from ..kernel.table import TableRecord, Wiring
from ..kernel.verb import Verb
from ..plugins.discovery import HOUSE_RULES, RULESETS, Plugin, plugin_for
from ..plugins.hookup import hooks_in, hooks_of
from ..plugins.house_rule import actions_of, fits_of, options_of, table_of
from .parser import verbs_of
from .verbs import DAMAGE_VERBS, GM_VERBS

RulesetLike: TypeAlias = str | Ruleset[Any] | type[Ruleset[Any]]


@dataclass(frozen=True)
class Rules:
    plugin: Plugin
    house_rules: tuple[Plugin, ...]

    @classmethod
    def choose(cls, ruleset: RulesetLike, house_rules: Iterable[object] = ()) -> Self:
        """Each is the id of an installed plugin, or the thing itself."""
        chosen = {plugin_for(HOUSE_RULES, rule) for rule in house_rules}
        # In one fixed order, so that the order in which they were named changes nothing.
        plugin = plugin_for(RULESETS, ruleset)
        for rule in chosen:
            # A ruleset that is given as a class has no id to go by.
            if plugin.package and (fits := fits_of(rule)) and plugin.id not in fits:
                raise InputError(
                    f'The house rule "{rule.id}" is for {listed(fits)}, not for {plugin.id}.'
                )
        return cls(plugin, tuple(sorted(chosen, key=lambda rule: rule.id)))

    @cached_property
    def ruleset(self) -> Ruleset[Any]:
        """Its `Setup` has one more table for each house rule that has options."""
        ruleset: Ruleset[Any] = self.plugin.loaded
        if self.option_tables:
            ruleset = copy(ruleset)
            vars(ruleset)["Setup"] = _with_tables(ruleset.Setup, *self.option_tables.items())
        return ruleset

    @cached_property
    def option_tables(self) -> dict[type[Row], str]:
        return {model: table_of(rule) for rule in self.house_rules if (model := options_of(rule))}

    def house_options(self, setup: Setup) -> dict[str, dict[str, Any]]:
        """For `TableRecord.house_options`. Defaults are written out, so that a game keeps them."""
        return {
            table: getattr(setup, table, model()).model_dump(mode="json")
            for model, table in self.option_tables.items()
        }

    @cached_property
    def wiring(self) -> Wiring:
        ruleset = self.ruleset
        land = None if type(ruleset).land is Ruleset.land else ruleset.land
        hooks = hooks_of(self.plugin, self.house_rules)
        for rule in self.house_rules:
            self._check_verbs(rule)
        return Wiring(hooks, ruleset.rounds, land, ruleset.reserved_names, self.option_tables)

    def _check_verbs(self, rule: Plugin) -> None:
        others = [kind for each in self.house_rules if each != rule for kind in actions_of(each)]
        taken = verbs_of([*GM_VERBS, *self.ruleset.actions, *others])
        for kind in actions_of(rule):
            if kind.verb in taken:
                raise InputError(
                    f'The house rule "{rule.id}" adds the verb "{kind.verb}", which this game '
                    "has already. Play without that rule."
                )

    @cached_property
    def house_actions(self) -> tuple[type[Action], ...]:
        return tuple(kind for rule in self.house_rules for kind in actions_of(rule))

    @cached_property
    def actions(self) -> tuple[type[Action], ...]:
        """The ruleset's come last, so that `note ...` is never the start of a longer name."""
        own = (*self.house_actions, *self.ruleset.actions)
        taken = {kind.verb for kind in own if may_take(GM, kind)}
        offered = (*GM_VERBS, *DAMAGE_VERBS) if self.wiring.land else GM_VERBS
        return (*(kind for kind in offered if kind.verb not in taken), *own)

    @cached_property
    def verbs(self) -> frozenset[type[Action]]:
        """The actions that carry themselves out."""
        return frozenset(kind for kind in self.actions if issubclass(kind, Verb))

    @cached_property
    def moves_name_seats(self) -> bool:
        kinds = (*self.house_actions, *self.ruleset.actions)
        return any(slot.holds_seats for kind in kinds for slot in slots_of(kind))

    @cached_property
    def trusted_moves(self) -> frozenset[type[Action]]:
        """The kinds of listed move that no hook can forbid."""
        obeying = self.ruleset.moves_obey_hooks
        if any("check_action" in hooks_in(rule.loaded) for rule in self.house_rules):
            return frozenset()
        if obeying is True or "check_action" not in self.wiring.hooks:
            return frozenset(self.ruleset.actions)
        return frozenset(obeying or ())

    @cached_property
    def filters_moves(self) -> bool:
        """Whether a hook may forbid a move that the ruleset lists."""
        return not self.trusted_moves.issuperset(self.ruleset.actions)

    @cached_property
    def has_deadlines(self) -> bool:
        return type(self.ruleset).check_time is not Ruleset.check_time

    def actions_for(self, seat: Seat) -> tuple[type[Action], ...]:
        if seat not in self._actions_by_seat:
            self._actions_by_seat[seat] = tuple(k for k in self.actions if may_take(seat, k))
        return self._actions_by_seat[seat]

    @cached_property
    def _actions_by_seat(self) -> dict[Seat, tuple[type[Action], ...]]:
        return {}

    def dump(self, state: Any, record: TableRecord) -> dict[str, Any]:
        return {
            "state": _state_adapter(type(self.ruleset)).dump_python(state, mode="json"),
            "record": _record_adapter().dump_python(record, mode="json"),
        }

    def load(self, snapshot: dict[str, Any], context: str = "") -> tuple[Any, TableRecord]:
        adapter = _state_adapter(type(self.ruleset))
        state = adapter.validate_python(snapshot["state"], context=context)
        return state, _record_adapter().validate_python(snapshot["record"], context=context)


def may_take(seat: Seat, kind: type[Action]) -> bool:
    return kind.by != ("player" if seat == GM else "gm")


@cache  # One class for each choice, so that two setups of that choice can be equal.
def _with_tables(setup: type[Setup], *tables: tuple[type[Row], str]) -> type[Setup]:
    fields: dict[str, Any] = {}
    for model, table in tables:
        if table in setup.model_fields:
            raise InputError(f'A house rule\'s options need the table "{table}", which is in use.')
        fields[table] = (model, Field(default_factory=model))
    return create_model(setup.__name__, __base__=setup, **fields)


@cache
def _state_adapter(ruleset: type[Ruleset[Any]]) -> TypeAdapter[Any]:
    return TypeAdapter(get_type_hints(ruleset.start)["return"])


@cache
def _record_adapter() -> TypeAdapter[TableRecord]:
    return TypeAdapter(TableRecord)
