"""Rolling an expression."""

import os
from collections.abc import Mapping

from rulewright.dice.expression import Expression, Roll, values_for
from rulewright.dice.notation import parse
from rulewright.dice.sources import Seeded, Source

_NO_VALUES: Mapping[str, int] = {}
_CHANCE = Seeded()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_CHANCE.seed)


def roll(
    expr: str | Expression,
    values: Mapping[str, int] | None = None,
    source: Source | None = None,
) -> Roll:
    """Roll `expr`, taking named values from `values` and faces from `source`."""
    expression = parse(expr) if isinstance(expr, str) else expr
    # Roll has no __init__: calling one is a large share of the time of a small roll.
    result = Roll()
    result.expression = expression
    result.values = values_for(expression, values) if expression.names else _NO_VALUES
    result.source = _CHANCE if source is None else source
    result.faces = []
    result.working = None
    result.total = expression.evaluate(result)
    return result
