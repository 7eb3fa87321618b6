"""What a house rule may declare beside its hooks: `actions`, `Options` and `fits`."""

from collections.abc import Iterator, Sequence

from ..kernel.action import Action
from ..kernel.setup import Options, Row, column_name
from ..kernel.verb import Verb
from .discovery import Plugin, plugin_id
from .interface import is_subclass


def actions_of(rule: Plugin) -> tuple[type[Action], ...]:
    """A `Verb` carries itself out. Any other action goes to the ruleset's `check` and `apply`."""
    declared = getattr(rule.loaded, "actions", ())
    kinds = declared if isinstance(declared, Sequence) else (declared,)
    return tuple(kind for kind in kinds if is_subclass(kind, Action))


def options_of(rule: Plugin) -> type[Row] | None:
    model = getattr(rule.loaded, "Options", None)
    return model if is_subclass(model, Row) and model is not Options else None


def table_of(rule: Plugin) -> str:
    """The table of the setup that holds its options."""
    return column_name(rule.id)


def fits_of(rule: Plugin) -> list[str]:
    """The ids of the rulesets that it is for. With none, it is for all."""
    declared = getattr(rule.loaded, "fits", ())
    ids = declared if isinstance(declared, list | tuple | set) else (declared,)
    return sorted(plugin_id(each) for each in ids if isinstance(each, str))


def declaration_faults(rule: Plugin) -> Iterator[str]:
    for kind in actions_of(rule):
        if issubclass(kind, Verb) and kind.carry_out is Verb.carry_out:
            yield f"Its `{kind.__name__}` does nothing. Add `def carry_out(self, table, seat)`."
    if model := options_of(rule):
        if issubclass(model, Options):
            yield "Make its `Options` a subclass of rulewright.Row, not of rulewright.Options."
        for name, field in model.model_fields.items():
            if field.is_required():
                yield f"Give its option `{name}` a default."
