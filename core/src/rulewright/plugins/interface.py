"""What a plugin must be like, checked as it is loaded, so that no fault waits for a live game."""

import re
from collections.abc import Iterable, Iterator
from inspect import getattr_static, isfunction, signature
from typing import Any

from ..kernel.action import Action
from ..kernel.names import Names
from ..kernel.ruleset import Ruleset
from ..kernel.setup import Options, Setup

INTERFACE = "0.1"
"""The first two numbers of the core's version. They change when a plugin might break."""
VERSION = "0.1.1"
"""The core's version, as in its pyproject.toml."""
_SURELY_MET = (f"rulewright>={INTERFACE}", f"rulewright>={VERSION}", f"rulewright~={INTERFACE}.0")

_MEMBERS = {
    name: member
    for name, member in vars(Ruleset).items()
    if isfunction(member) and not name.startswith("_")
}


def unmet_requirement(requirements: Iterable[str]) -> str | None:
    """A package's requirement on the core, if this core does not meet it."""
    for line in requirements:
        # The usual lines need no parser, whose import would slow every command.
        if line not in _SURELY_MET and re.match(r"rulewright(?![\w.-])", line, re.IGNORECASE):
            from importlib_metadata import version
            from packaging.requirements import Requirement

            wanted = Requirement(line)
            applies = wanted.marker is None or wanted.marker.evaluate()
            if applies and not wanted.specifier.contains(version("rulewright"), prereleases=True):
                return f"rulewright{wanted.specifier}"
    return None


def ruleset_faults(kind: type) -> Iterator[str]:
    """What is wrong with a ruleset's class, each with its remedy."""
    if not issubclass(kind, Ruleset):
        yield "It is not a Ruleset. Point the entry point at a subclass of rulewright.Ruleset."
        return
    for name, member in _MEMBERS.items():
        yield from _member_faults(kind, name, member)
    actions: Any = getattr(kind, "actions", None)
    is_list = isinstance(actions, list | tuple)
    if not is_list or not all(is_subclass(each, Action) for each in actions):
        yield "Set `actions` to a tuple of its Action classes, such as `actions = (Punch,)`."
    else:
        for action in actions:
            for name in Action.__class_vars__ & action.model_fields.keys():
                yield f"`{action.__name__}.{name}` has become a field. Take away its annotation."
    if isinstance(kind.rounds, str):
        yield f'Set `rounds` to a tuple: `rounds = ("{kind.rounds}",)`.'
    if not is_subclass(kind.Setup, Setup):
        yield "Make its `Setup` a subclass of rulewright.Setup."
    elif not is_subclass(kind.Setup.model_fields["options"].annotation, Options):
        yield "Make the class of `Setup.options` a subclass of rulewright.Options."


def _member_faults(kind: type[Ruleset[Any]], name: str, declared: Any) -> Iterator[str]:
    member = getattr(kind, name)
    arguments = declared.__code__.co_argcount
    if isinstance(getattr_static(kind, name), staticmethod | classmethod):
        arguments -= 1
    if name in kind.__abstractmethods__:
        guess = Names(set(dir(kind)) - set(dir(Ruleset))).near(name)
        slip = f", or rename `{guess}`" if guess else ""
        yield f"It has no `{name}`. Add {_heading(declared)}{slip}."
    elif member is not declared and not _takes(member, arguments):
        yield f"Its `{name}` takes the wrong arguments. Write {_heading(declared)}."
    elif name == "start" and "return" not in getattr(member, "__annotations__", ()):
        yield "Its `start` does not say what type the state is saved as. Add `-> YourState`."


def _takes(member: Any, count: int) -> bool:
    try:
        signature(member).bind(*range(count))
    except TypeError:
        return False
    return True


def _heading(function: Any) -> str:
    return f"`def {function.__name__}({', '.join(signature(function).parameters)})`"


def is_subclass(kind: Any, parent: type) -> bool:
    """As `issubclass`, but false for what is no class."""
    return isinstance(kind, type) and issubclass(kind, parent)
