"""Setups as TOML."""

import re
import tomllib
from pathlib import Path

from ..files import read_text
from ..kernel.errors import InputError
from ..kernel.setup import column_name
from .source import MOST_MB, Place, SetupSource

_HEADER_OR_KEY = re.compile(r"""\s*+(?:(\[++)\s*+([\w -]++)\]|["']?([\w -]++)["']?\s*+=)""")
# tomllib's time and memory grow with the square of a key's parts.
_DEEP_KEY = re.compile(
    r"""(?:^|[\[{,])(?:[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.){50}""", re.M
)


def read_toml(path: Path) -> SetupSource:
    text = read_text(path, "setup", MOST_MB)
    if _DEEP_KEY.search(text):
        raise InputError(f"{path}: a key has 50 parts or more. A setup is flat tables of rows.")
    source = parse_toml(text, str(path))
    if not source.tables:
        raise InputError(f"{path}: the setup is empty. `rulewright template` writes one to edit.")
    return source


def parse_toml(text: str, name: str) -> SetupSource:
    try:
        return SetupSource(name, tomllib.loads(text), _lines_of(text))
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{name}: this is not valid TOML: {error}. Text needs straight double quotes; "
            "`rulewright template` writes a setup to compare with."
        ) from error


def _lines_of(text: str) -> dict[Place, int]:
    """tomllib keeps no positions, so the headers and keys are found again here."""
    lines: dict[Place, int] = {}
    rows: dict[str, int] = {}
    place: Place = ()
    for number, line in enumerate(text.split("\n"), 1):
        if not (match := _HEADER_OR_KEY.match(line[:200])):
            continue
        brackets, header, key = match.groups()
        if header:
            table = column_name(header)
            rows[table] = rows.get(table, -1) + 1
            place = (table, rows[table]) if brackets == "[[" else (table,)
            lines.setdefault((table,), number)
        lines[place if header else (*place, column_name(key))] = number
    return lines
