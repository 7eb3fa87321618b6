from collections import defaultdict

from ..blocks import Block, Grid, Report, Text
from ..kernel.errors import InputError
from ..plugins.discovery import HOUSE_RULES, KINDS, RULESETS, installed, load
from ..plugins.hookup import check_hooks, check_own_hooks
from .options import Format, FormatOption
from .output import show

_CHECKS = {RULESETS: check_own_hooks, HOUSE_RULES: check_hooks}


def command(output: FormatOption = Format.TEXT) -> None:
    """List the installed rulesets and house rules, and what else each package adds.

    Example: rulewright list
    """
    failed: list[dict[str, str]] = []
    found = {kind: _working(f"rulewright.{kind}", failed) for kind in KINDS}
    blocks: list[Block] = []
    added: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for kind, rows in found.items():
        title = kind.replace("_", " ").capitalize()
        if f"rulewright.{kind}" in _CHECKS:
            cells = [[row["id"], row["version"], row["summary"]] for row in rows]
            blocks.append(Grid((), cells or [["none installed"]], title))
            continue
        for row in rows:
            added[f"{row['package']} {row['version']}"][title].append(row["id"])
    for package, kinds in sorted(added.items()):
        cells = [[title, ", ".join(ids)] for title, ids in kinds.items()]
        blocks.append(Grid((), cells, f"Added by {package}"))
    if failed:
        blocks.append(Text("Failed to load", "heading"))
        blocks += [Text(failure["reason"].replace("\n-", ""), "item") for failure in failed]
    show(Report(blocks, {**found, "failed": failed}), output)


def _working(group: str, failed: list[dict[str, str]]) -> list[dict[str, str]]:
    """A row for each plugin of a group that loads. The others are added to `failed`."""
    rows = []
    for name in installed(group):
        try:
            plugin = load(group, name)
            if group in _CHECKS:
                _CHECKS[group](plugin)
        except InputError as error:
            failed.append({"id": name, "reason": str(error)})
        else:
            about = {"version": plugin.version, "summary": plugin.summary}
            rows.append({"id": name, "package": plugin.package, **about})
    return rows
