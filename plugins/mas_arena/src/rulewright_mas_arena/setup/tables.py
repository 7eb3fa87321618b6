"""Tables of a setup whose rows belong to the rows of another."""

from collections.abc import Iterable, Mapping
from typing import Any

from rulewright import fold, name_in


def with_shipped(
    given: Mapping[str, Any],
    shipped: Mapping[str, Any],
    table: str,
    column: str,
    parents: Iterable[str],
) -> Any:
    """The GM's rows of `table`, and the shipped ones of each parent to whom the GM gave none.

    `column` names a row's parent, such as a skill's owner, who is in one of the `parents` tables.
    """
    own = given.get(table, [])
    if not isinstance(own, list):
        return own
    tables = (given.get(parent, shipped.get(parent)) for parent in parents)
    names = {name_in(row) for rows in tables if isinstance(rows, list) for row in rows}
    bare = names - {name_in(row, column) for row in own}
    return own + [row for row in shipped[table] if fold(row[column]) in bare]
