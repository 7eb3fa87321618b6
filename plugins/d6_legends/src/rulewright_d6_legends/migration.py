"""Opening a game that release 0.1.0 saved. It keeps the rules that it began with."""

from typing import Any

OLD_DEFAULTS = {"wild_one": "drop", "free_gear": True}


def newer_setup(tables: dict[str, Any]) -> dict[str, Any]:
    return tables | {"options": OLD_DEFAULTS | tables.get("options", {})}


def newer_state(state: dict[str, Any]) -> dict[str, Any]:
    catalogue = state["catalogue"]
    catalogue["options"] = OLD_DEFAULTS | catalogue["options"]
    for fight in state["fights"]:
        for fighter in fight["fighters"].values():
            held = [_held(effect, fight["round"]) for effect in fighter.pop("lasting")]
            if fighter.pop("stunned"):
                # It costs their next turn, which is in the next round if they have had this one's.
                order = list(fight["fighters"])
                has_acted = order.index(fighter["name"]) <= order.index(fight["up"])
                held.insert(0, {"name": "stun", "left": 1, "fresh": has_acted})
            fighter["load"] = {"held": held}
    return state


def _held(lasting: dict[str, Any], round_: int) -> dict[str, Any]:
    """A `shield` or an `expose`, as the shared effects keep it."""
    kind, amount = lasting["kind"], lasting["amount"]
    return {
        "name": lasting["source"],
        "kind": "effect",
        "cell": f"{kind} {amount}",
        "amount": amount if kind == "shield" else -amount,
        "left": lasting["last_round"] - round_ + 1,
    }
