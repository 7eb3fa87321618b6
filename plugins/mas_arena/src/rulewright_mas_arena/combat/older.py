"""Sheets in saves of state version 1, in which lasting effects were a list of `boons`."""

from typing import Any

from .language import LANGUAGE


def with_loads(value: Any) -> Any:
    """A saved state, or any part of one, in which each fighter has a `load`."""
    if isinstance(value, list):
        return [with_loads(each) for each in value]
    if not isinstance(value, dict):
        return value
    if not (isinstance(value.get("boons"), list) and "max_hp" in value):
        return {key: with_loads(each) for key, each in value.items()}
    # Those with no end were the Overdrive's, which now holds by itself while it is on.
    held = [_held(boon) for boon in value["boons"] if boon["rounds"] is not None]
    return {key: each for key, each in value.items() if key != "boons"} | {"load": {"held": held}}


def _held(boon: dict[str, Any]) -> dict[str, Any]:
    cell = f"{boon['verb']} self {boon['amount']}"
    effect = LANGUAGE.read(cell).effects[0]
    amount = effect.sign * abs(boon["amount"])
    return {
        "name": boon["source"],
        "kind": "effect",
        "cell": cell,
        "amount": amount,
        "left": boon["rounds"],
    }
