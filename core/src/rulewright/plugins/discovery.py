"""Entry points. Only a plugin that is asked for is imported."""

from functools import cache
from typing import Any, NamedTuple

from importlib_metadata import EntryPoint, entry_points

from ..kernel.errors import InputError
from ..kernel.names import Names, listed, summary_of

RULESETS = "rulewright.rulesets"
HOUSE_RULES = "rulewright.house_rules"
KINDS = {
    "rulesets": (),
    "house_rules": (),
    "commands": ("__call__",),
    "thread_formats": ("recognises", "posts"),
    "output_formats": ("render",),
    "setup_formats": ("read",),
    "exports": ("render",),
    "bots": ("__call__",),
}
"""What a plugin can add, each with the members that it must have. `rulewright.KIND` is the group
of its entry points."""


class Plugin(NamedTuple):
    id: str
    loaded: Any
    """What its entry point names, with an instance in place of a class."""
    package: str = ""
    version: str = ""

    @property
    def summary(self) -> str:
        return summary_of(self.loaded)

    def error(self, *faults: str) -> InputError:
        """Says what is wrong with it, and whose it is."""
        source = f" from the package {self.package} {self.version}" if self.package else ""
        gap = "\n- " if len(faults) > 1 else " "
        return InputError(gap.join([f'"{self.id}"{source} failed to load.', *faults]))


def plugin_id(name: str) -> str:
    return name.strip().lower().replace("_", "-")


@cache
def installed(group: str) -> dict[str, list[EntryPoint]]:
    """The entry points that claim each id."""
    claims: dict[str, list[EntryPoint]] = {}
    for entry in entry_points(group=group):
        claims.setdefault(plugin_id(entry.name), []).append(entry)
    return dict(sorted(claims.items()))


def extensions(kind: str) -> list[str]:
    """The ids of the installed plugins of one kind, such as `exports`. None is imported."""
    return list(installed(f"rulewright.{kind}"))


def extension(kind: str, name: str) -> Any:
    """What one plugin offers. Raises `InputError` if it is missing, or fails to load."""
    return load(f"rulewright.{kind}", name).loaded


def plugin_for(group: str, given: object) -> Plugin:
    """`given` is the id of an installed plugin, or the thing itself."""
    if isinstance(given, str):
        return load(group, given)
    return _ready(group, Plugin(getattr(given, "__name__", type(given).__name__), given))


@cache
def load(group: str, name: str) -> Plugin:
    entry = _entry(group, plugin_id(name))
    assert entry.dist
    about = entry.dist.metadata
    assert about
    plugin = Plugin(plugin_id(name), None, about["Name"], about["Version"])
    if plugin.package != "rulewright":
        _check_requirements(plugin, about.get_all("Requires-Dist", []))
    try:
        return _ready(group, plugin._replace(loaded=entry.load()))
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        from .blame import blame

        raise plugin.error(f"{blame(error)}. Update that package, or uninstall it.") from error


def _check_requirements(plugin: Plugin, requirements: list[str]) -> None:
    from .interface import INTERFACE, unmet_requirement

    if wanted := unmet_requirement(requirements):
        raise plugin.error(
            f"It was built for {wanted}, and this is Rulewright {INTERFACE}. "
            f"Install a {plugin.package} made for {INTERFACE}, or the core that it asks for."
        )


def _entry(group: str, name: str) -> EntryPoint:
    entries = installed(group).get(name)
    if not entries:
        raise InputError(_not_installed(group, name))
    if len(entries) > 1:
        packages = sorted(entry.dist.name for entry in entries if entry.dist)
        raise InputError(
            f'The packages {listed(packages)} each have a {_what(group)} "{name}". '
            "Keep one and uninstall the rest, or rename the entry point in its pyproject.toml."
        )
    return entries[0]


def _ready(group: str, plugin: Plugin) -> Plugin:
    """The plugin, checked, with an instance in place of a class."""
    given = plugin.loaded
    kind = given if isinstance(given, type) else type(given)
    if group == RULESETS and (faults := _faults(kind)):
        raise plugin.error(*faults)
    ready = _instance(kind) if given is kind else given
    for member in KINDS.get(group.removeprefix("rulewright."), ()):
        if not callable(getattr(ready, member, None)):
            need = "be a function" if member == "__call__" else f"have a function `{member}`"
            raise plugin.error(f"An entry point in {group} must {need}.")
    return plugin._replace(loaded=ready)


@cache
def _faults(kind: type) -> tuple[str, ...]:
    from .interface import ruleset_faults

    return tuple(ruleset_faults(kind))


@cache
def _instance(kind: type) -> object:
    return kind()


def _what(group: str) -> str:
    return group.removeprefix("rulewright.").removesuffix("s").replace("_", " ")


def _not_installed(group: str, name: str) -> str:
    others = list(installed(group))
    if guess := Names(others).near(name):
        return f'No {_what(group)} "{name}" is installed. Did you mean "{guess}"?'
    missing = f'No {_what(group)} "{name}" is installed (installed: {", ".join(others) or "none"}).'
    if group not in (RULESETS, HOUSE_RULES):
        return missing
    folder = f"./{'plugins' if group == RULESETS else 'examples'}/{name.replace('-', '_')}"
    return (
        f"{missing} Install its package beside the core, by its path or git URL. For one that "
        f"comes with Rulewright, the line in a clone is like: pip install ./core {folder}"
    )
