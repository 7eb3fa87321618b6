"""One set of hook implementations for each choice of ruleset and house rules."""

from collections.abc import Iterator
from functools import lru_cache
from inspect import signature
from typing import Any

import pluggy

from ..kernel import hooks as specifications
from ..kernel.names import Names, listed
from ..kernel.table import Hooks
from .calls import direct
from .discovery import Plugin
from .house_rule import actions_of, declaration_faults

HOOKS = {name: f for name, f in vars(specifications).items() if hasattr(f, "rulewright_spec")}


@lru_cache(maxsize=64)
def hooks_of(ruleset: Plugin, house_rules: tuple[Plugin, ...]) -> Hooks:
    manager = pluggy.PluginManager("rulewright")
    manager.add_hookspecs(specifications)
    # pluggy calls the last registered first: so the ruleset's own, then the house rules.
    for rule in house_rules:
        check_hooks(rule)
        manager.register(rule.loaded, f"house rule {id(rule.loaded)}")
    check_own_hooks(ruleset)
    for number, holder in enumerate(ruleset.loaded.hooks):
        manager.register(holder, f"ruleset {number}")
    callers = vars(manager.hook).items()
    return {name: direct(caller) for name, caller in callers if caller.get_hookimpls()}


def check_hooks(rule: Plugin) -> None:
    marked = hooks_in(rule.loaded)
    faults = [*_faults(marked), *declaration_faults(rule)]
    unmarked = [name for name in HOOKS if hasattr(rule.loaded, name) and name not in marked]
    faults += [f"Its `{name}` would never be called. Put `@hook` above it." for name in unmarked]
    if not (marked or unmarked or actions_of(rule)):
        faults.append("It has no hooks. Point the entry point at the module that holds them.")
    if faults:
        raise rule.error(*faults)


def check_own_hooks(ruleset: Plugin) -> None:
    holders = ruleset.loaded.hooks
    faults = [fault for holder in holders for fault in _faults(hooks_in(holder))]
    if not holders and (stray := hooks_in(ruleset.loaded)):
        faults.append(
            f"Its {listed([f'`{name}`' for name in stray])} would never be called. "
            "Keep hooks in a module or an object, and list that in the ruleset's `hooks`."
        )
    if faults:
        raise ruleset.error(*faults)


def hooks_in(holder: object) -> dict[str, Any]:
    """The functions under `@hook`, by the name of the hook that each is for."""
    members = {name: getattr(holder, name, None) for name in dir(holder)}
    marks = {name: getattr(each, "rulewright_impl", None) for name, each in members.items()}
    return {
        mark["specname"] or name: members[name]
        for name, mark in marks.items()
        if isinstance(mark, dict)
    }


def _faults(marked: dict[str, Any]) -> Iterator[str]:
    for name, function in marked.items():
        if name not in HOOKS:
            yield _misspelt(name, "hook", list(HOOKS))
            continue
        offered = list(signature(HOOKS[name]).parameters)
        for argument in signature(function).parameters.values():
            if argument.name not in (*offered, "self"):
                yield _misspelt(argument.name, f"argument of `{name}`", offered)
            elif argument.default is not argument.empty or argument.kind is argument.KEYWORD_ONLY:
                yield f"`{name}` would never be given `{argument}`. Write plain `{argument.name}`."


def _misspelt(typed: str, what: str, choices: list[str]) -> str:
    guess = Names(choices).near(typed)
    remedy = f"Rename it to `{guess}`." if guess else f"Choose from {listed(choices, 'or')}."
    return f"`{typed}` is no {what}. {remedy}"
