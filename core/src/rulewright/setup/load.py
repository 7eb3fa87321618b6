"""A GM's tables, the shipped content and the command line's choices, as one checked Setup."""

from collections.abc import Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from pydantic import ValidationError

from ..kernel.errors import InputError
from ..kernel.names import Names
from ..kernel.ruleset import Ruleset
from ..kernel.setup import MOST_PLAYERS, Fault, Setup, column_name
from ..plugins.discovery import extension, extensions
from .faults import faults_in, refusal
from .source import CSV_SUFFIXES, SetupSource

SetupLike: TypeAlias = Setup | Mapping[str, Any] | str | PathLike[str] | None


def load_setup(
    ruleset: Ruleset[Any],
    given: SetupLike = None,
    players: int | None = None,
    options: Mapping[str, Any] | None = None,
    running: Setup | None = None,
) -> Setup:
    """`given` is a file or a folder, its tables, or None for the shipped content.

    The tables and options that it leaves out are those of `running`, or else the shipped ones.
    """
    setup: Setup
    if given is None:
        setup = shipped_setup(type(ruleset))
    elif isinstance(given, Setup):
        setup = given
    elif isinstance(given, Mapping):
        setup = _completed(ruleset, SetupSource("the setup", dict(given)), running)
    else:
        setup = _completed(ruleset, _read(ruleset, Path(given), running), running)
    if players is not None:
        if not 0 < players <= MOST_PLAYERS:
            raise InputError(f"--players {players}: a game has 1 to {MOST_PLAYERS} players.")
        tables = tables_of(setup.for_players(players))
        setup = _checked(ruleset.Setup, tables, SetupSource(f"--players {players}", tables))
    if options:
        tables = tables_of(setup)
        for key, value in options.items():
            table, _, option = map(column_name, key.rpartition("."))
            if table not in _tables_of_options(ruleset):
                table, option = "options", column_name(key)
            tables[table] = tables.get(table, {}) | {option: value}
        setup = _checked(ruleset.Setup, tables, SetupSource("--set", tables))
    return setup


@cache
def shipped_setup(ruleset: type[Ruleset[Any]]) -> Any:
    """The Setup that ships with a ruleset. It is shared, so it must not be changed."""
    source = shipped_source(ruleset)
    return _checked(ruleset.Setup, source.tables, source)


def shipped_source(ruleset: type[Ruleset[Any]]) -> SetupSource:
    from .toml import parse_toml

    if ruleset.content is None:
        return SetupSource("the shipped setup", {})
    return parse_toml(ruleset.content.read_text(encoding="utf-8"), "the shipped setup")


def _read(ruleset: Ruleset[Any], path: Path, running: Setup | None) -> SetupSource:
    """A file's ending tells its format. One that no format claims is TOML."""
    ending = path.suffix.lower()
    try:
        if path.is_dir() or ending in CSV_SUFFIXES:
            from .csv_files import read_csv

            found: Any = read_csv(path)
        elif ending != ".toml" and ending[1:] in extensions("setup_formats"):
            found = extension("setup_formats", ending[1:]).read(path)
        else:
            from .toml import read_toml

            return read_toml(path)
    except OSError as error:
        problem = f"{path}: cannot read the setup: {error.strerror}."
        raise InputError(f"{problem} Check the name and the folder.") from error
    if isinstance(found, Mapping):
        return SetupSource(str(path), dict(found))
    from .sheets import read_tables

    otherwise = tables_of(running) if running else shipped_source(type(ruleset)).tables
    return read_tables(path, found, ruleset.Setup, otherwise)


def _completed(ruleset: Ruleset[Any], source: SetupSource, running: Setup | None) -> Setup:
    shipped = shipped_source(type(ruleset)).tables
    given = {column_name(table): rows for table, rows in source.tables.items()}
    if len(given) < len(source.tables):
        raise refusal(source, [Fault((), "a table is there under two spellings. Keep to one.")])
    extended = given.pop("extend", [])
    tables = Names(name for name, rows in shipped.items() if isinstance(rows, list))
    for typed in extended if isinstance(extended, list) else [extended]:
        name = tables.same(str(typed))
        if name is None:
            raise refusal(source, [Fault(("extend",), tables.missing(str(typed), "shipped table"))])
        if isinstance(rows := given.get(name, []), list):
            # The GM's rows stay first, so that a fault's row number is the one in their file.
            given[name] = rows + shipped[name]
    if running:
        kept = tables_of(running)
        for table in _tables_of_options(ruleset):
            if isinstance(options := given.get(table), dict):
                typed = {column_name(key): value for key, value in options.items()}
                given[table] = kept.get(table, {}) | typed
        given = kept | given
    source.tables = ruleset.Setup.complete(given, shipped)
    return _checked(ruleset.Setup, source.tables, source)


def _tables_of_options(ruleset: Ruleset[Any]) -> list[str]:
    """The ruleset's `options`, and the table of each house rule that has some."""
    fields = ruleset.Setup.model_fields
    return [table for table, field in fields.items() if isinstance(field.annotation, type)]


def _checked(model: type[Setup], tables: dict[str, Any], source: SetupSource) -> Setup:
    try:
        setup = model.model_validate(tables)
    except ValidationError as error:
        raise refusal(source, faults_in(error, model)) from error
    if faults := list(setup.faults()):
        raise refusal(source, faults)
    return setup


def tables_of(setup: Setup) -> dict[str, Any]:
    return setup.model_dump(mode="json", exclude_unset=True, serialize_as_any=True)
