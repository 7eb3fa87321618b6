"""Mafia for Rulewright: vote counts from real threads, and nights with any roles."""

from .abilities import Ability, Aimed, Attack, ByDay, Investigation, ability
from .ruleset import Mafia

__all__ = ["Ability", "Aimed", "Attack", "ByDay", "Investigation", "Mafia", "ability"]
