"""Karma: whoever rolls nothing but ones gets +2 on their next roll."""

from pydantic import Field

from rulewright import Roll, Row, Table, hook


class Options(Row):
    bonus: int = Field(default=2, ge=1, le=100, description="What the next roll gets.")


@hook
def before_roll(table: Table, roll: Roll) -> None:
    if roll.by and table.memory("karma").pop(roll.by, False):
        roll.add(table.options(Options).bonus, "karma")


@hook
def after_roll(table: Table, roll: Roll) -> None:
    if roll.by and set(roll.result.faces) == {1}:
        table.memory("karma")[roll.by] = True
