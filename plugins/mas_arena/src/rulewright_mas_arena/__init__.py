"""MAS Arena for Rulewright. Its combat is exported, for house rules and for other rulesets."""

from typing import TYPE_CHECKING

from .actions import Part
from .combat.actions import Active, Block, Deed, Dodge, Nothing, Regen, Reveal, Use
from .combat.battlefield import Battlefield
from .combat.choices import cannot_afford, check_step, targets_of
from .combat.events import Hit
from .combat.hooks import CombatHooks
from .combat.language import IN_ROUNDS, LANGUAGE, Effects
from .combat.menu import Menu, options_of
from .combat.older import with_loads
from .combat.overdrive import activate, check_overdrive, earn_dp
from .combat.properties import CHART, Chart, matchup
from .combat.publicity import (
    Sheet,
    check_reveal,
    known_load,
    meters,
    reveal,
    sheet_fields,
    statuses_of,
)
from .combat.recovery import take_intermission
from .combat.rows import SheetRow, SkillRow, UnitRow
from .combat.sheets import Count, Fighter, Positive, Skill
from .combat.skills import affect, finish, land, launch
from .combat.stage import FightStage
from .combat.threshold import act_first, defend
from .combat.wording import describe, describe_skill, whole_sheet
from .ruleset import Arena
from .setup.tables import with_shipped

# What a chapter of the Arena does not need is imported when it is first asked for.
if TYPE_CHECKING:
    from .combat.revision import revise_sheet
    from .combat.script import Aim, FoeRow, follow, script_faults, script_of
    from .combat.tactics import wants_overdrive, worth
    from .posts import Posts
    from .setup.party import MemberRow, PartySetup, dealt_again
else:
    _LATER = {
        ".combat.revision": ("revise_sheet",),
        ".combat.script": ("Aim", "FoeRow", "follow", "script_faults", "script_of"),
        ".combat.tactics": ("wants_overdrive", "worth"),
        ".setup.party": ("MemberRow", "PartySetup", "dealt_again"),
        ".posts": ("Posts",),
    }

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for module, names in _LATER.items():
            if name in names:
                return getattr(import_module(module, __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "CHART",
    "IN_ROUNDS",
    "LANGUAGE",
    "Active",
    "Aim",
    "Arena",
    "Battlefield",
    "Block",
    "Chart",
    "CombatHooks",
    "Count",
    "Deed",
    "Dodge",
    "Effects",
    "FightStage",
    "Fighter",
    "FoeRow",
    "Hit",
    "MemberRow",
    "Menu",
    "Nothing",
    "Part",
    "PartySetup",
    "Positive",
    "Posts",
    "Regen",
    "Reveal",
    "Sheet",
    "SheetRow",
    "Skill",
    "SkillRow",
    "UnitRow",
    "Use",
    "act_first",
    "activate",
    "affect",
    "cannot_afford",
    "check_overdrive",
    "check_reveal",
    "check_step",
    "dealt_again",
    "defend",
    "describe",
    "describe_skill",
    "earn_dp",
    "finish",
    "follow",
    "known_load",
    "land",
    "launch",
    "matchup",
    "meters",
    "options_of",
    "reveal",
    "revise_sheet",
    "script_faults",
    "script_of",
    "sheet_fields",
    "statuses_of",
    "take_intermission",
    "targets_of",
    "wants_overdrive",
    "whole_sheet",
    "with_loads",
    "with_shipped",
    "worth",
]
