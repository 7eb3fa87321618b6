"""Opening a game that release 0.1.0 saved. It keeps the rules that it began with."""

from typing import Any

OLD_DEFAULTS = {"wild_one": "drop", "free_gear": True}


def newer_setup(tables: dict[str, Any]) -> dict[str, Any]:
    return tables | {"options": OLD_DEFAULTS | tables.get("options", {})}


def newer_state(state: dict[str, Any]) -> dict[str, Any]:
    catalogue = state["catalogue"]
    catalogue["options"] = OLD_DEFAULTS | catalogue["options"]
    return state
