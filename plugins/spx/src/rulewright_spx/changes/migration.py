"""Games that an earlier release saved. They play on by the rules that they began with."""

from typing import Any

FIRST_RULES = {"bare_hands": "half", "specialisation": 0, "thaw_friends": False, "scaling": False}
"""The options that give the rules of release 0.1.0."""


def migrate_state(state: dict[str, Any]) -> dict[str, Any]:
    for fighter in (*state["players"].values(), *state["enemies"].values()):
        held = [
            {"name": name, "left": condition["left"], "by": condition["source"] or None}
            for name, condition in fighter.pop("conditions").items()
        ]
        fighter["load"] = {"held": held}
    return state | {"rules": FIRST_RULES | state["rules"]}


def migrate_setup(tables: dict[str, Any]) -> dict[str, Any]:
    return tables | {"options": FIRST_RULES | tables.get("options", {})}
