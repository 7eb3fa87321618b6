"""A ruleset with the house rules that the GM chose."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Self, TypeAlias, get_type_hints

from pydantic import TypeAdapter

from ..kernel.action import Action, slots_of
from ..kernel.ruleset import Ruleset
from ..kernel.seats import GM, Seat
from ..kernel.table import Hooks, Land, Record
from ..plugins.discovery import HOUSE_RULES, RULESETS, Plugin, plugin_for
from ..plugins.hookup import hooks_of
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
        return cls(plugin_for(RULESETS, ruleset), tuple(sorted(chosen, key=lambda rule: rule.id)))

    @cached_property
    def ruleset(self) -> Ruleset[Any]:
        return self.plugin.loaded  # type: ignore[no-any-return]

    @cached_property
    def hooks(self) -> Hooks:
        return hooks_of(self.plugin, self.house_rules)

    @cached_property
    def actions(self) -> tuple[type[Action], ...]:
        """The core's verbs come first, so that `note ...` is never the start of a longer name."""
        own = self.ruleset.actions
        taken = {kind.verb for kind in own if may_take(GM, kind)}
        offered = (*GM_VERBS, *DAMAGE_VERBS) if self.land else GM_VERBS
        return (*(kind for kind in offered if kind.verb not in taken), *own)

    @cached_property
    def land(self) -> Land | None:
        """The ruleset's own `land`, if it has one."""
        return None if type(self.ruleset).land is Ruleset.land else self.ruleset.land

    @cached_property
    def moves_name_seats(self) -> bool:
        return any(slot.holds_seats for kind in self.ruleset.actions for slot in slots_of(kind))

    def actions_for(self, seat: Seat) -> list[type[Action]]:
        return [kind for kind in self.actions if may_take(seat, kind)]

    def dump(self, state: Any, record: Record) -> dict[str, Any]:
        return {
            "state": _state_adapter(type(self.ruleset)).dump_python(state, mode="json"),
            "record": _record_adapter().dump_python(record, mode="json"),
        }

    def load(self, snapshot: dict[str, Any]) -> tuple[Any, Record]:
        state = _state_adapter(type(self.ruleset)).validate_python(snapshot["state"])
        return state, _record_adapter().validate_python(snapshot["record"])


def may_take(seat: Seat, kind: type[Action]) -> bool:
    return kind.by != ("player" if seat == GM else "gm")


@cache
def _state_adapter(ruleset: type[Ruleset[Any]]) -> TypeAdapter[Any]:
    return TypeAdapter(get_type_hints(ruleset.start)["return"])


@cache
def _record_adapter() -> TypeAdapter[Record]:
    return TypeAdapter(Record)
