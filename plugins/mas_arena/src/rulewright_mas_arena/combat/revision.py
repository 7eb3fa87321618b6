"""Taking a changed setup onto sheets that are in play."""

from collections.abc import Mapping
from typing import Any

from .sheets import PARTS, Fighter

_PLAIN = ("properties", "guard_seconds", "dodge_units", "overdrive_effect", "passives")


def revise_sheet(fighter: Fighter, old: Mapping[str, Any], new: Mapping[str, Any]) -> bool:
    """`old` and `new` are the fields of fresh sheets. Returns whether they differ.

    Only what differs is taken, so the GM's edits stand. A meter moves by as much as its cap does,
    but nobody falls or rises by it.
    """
    for name in _PLAIN:
        if old.get(name) != new.get(name):
            setattr(fighter, name, new[name])
    if new["max_hp"] != old["max_hp"]:
        lost, fighter.max_hp = fighter.max_hp - fighter.hp, new["max_hp"]
        fighter.hp = fighter.hp and max(1, fighter.max_hp - lost)
    if new["max_vp"] != old["max_vp"]:
        more, fighter.max_vp = new["max_vp"] - fighter.max_vp, new["max_vp"]
        fighter.gain_vp(more)
    for name in old["skills"].keys() - new["skills"].keys():
        fighter.skills.pop(name, None)
        fighter.ap.pop(name, None)
    known = (*PARTS, *fighter.skills, *fighter.passives)
    fighter.revealed = [part for part in fighter.revealed if part in known]
    for name, skill in new["skills"].items():
        if skill != old["skills"].get(name):
            full = fighter.skills[name].ap or 0 if name in fighter.skills else 0
            used = full - fighter.ap.pop(name, full)
            fighter.skills[name] = skill
            fighter.ap |= {name: max(0, skill.ap - used)} if skill.ap else {}
    return old != new
