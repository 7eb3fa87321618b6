"""Opening a game that release 0.1.0 saved."""

from typing import Any


def newer_state(state: dict[str, Any]) -> dict[str, Any]:
    """A card's `boost` was a number of its own, and is now a lasting effect like any other."""
    pieces = [state["host"]]
    for player in state["players"].values():
        pieces += [player["active"], *player["assists"], *player["items"]]
    for piece in filter(None, pieces):
        if boost := piece.pop("boost", 0):
            cell = f"boost self {boost}"
            held = {"name": "Boost", "kind": "effect", "cell": cell, "amount": boost, "left": 1}
            piece["load"] = {"held": [held]}
    return state
