"""Taking a changed setup into a running game."""

from dataclasses import replace
from datetime import datetime

from ..game.game import Game
from ..kernel.errors import Refused
from ..kernel.event import Message
from ..kernel.seats import GM
from ..kernel.setup import Options, Setup
from ..kernel.table import Table
from ..setup.changes import changes

_CLOCK = set(Options.model_fields)
_THE_CORES = {("players", "aliases"), *(("options", name) for name in _CLOCK)}


def revise(game: Game, old: Setup, new: Setup, at: datetime | None) -> None:
    """The core takes the aliases and the options that are not the ruleset's own."""
    differences = changes(old, new)
    table = game.table
    table.begin_step(game.zoned(at), None)
    table.tell(Message("\n".join(["Updated the setup.", *(c.words for c in differences)])), to=GM)
    clock = {c.column: c.new for c in differences if c.table == "options" and c.column in _CLOCK}
    try:
        with game.all_or_nothing():
            own = (c for c in differences if c.table not in game.rules.option_tables.values())
            if any((change.table, change.column) not in _THE_CORES for change in own):
                game.ruleset.revise(game.state, old, new, table)
            for row in (c.row for c in differences if (c.table, c.how) == ("players", "added")):
                if not table.roster.players.same(row):
                    raise Refused(f"{row} cannot join: this ruleset seats nobody in mid-game.")
            _revise_aliases(table, old, new)
            table.record.options = replace(table.record.options, **clock)
            table.record.house_options = game.rules.house_options(new)
    except Refused as refusal:
        raise Refused(table.roster.named(refusal.reason)) from None


def _revise_aliases(table: Table, old: Setup, new: Setup) -> None:
    """A row's aliases are its first holder's, so a seat that has changed hands keeps its own."""
    before = {row.name: set(row.aliases) for row in old.players}
    roster = table.own_roster()
    rows = {roster.by_name[row.name]: row for row in new.players if row.name in roster.by_name}
    for seat, row in rows.items():
        for alias in before.get(row.name, set()) - set(row.aliases):
            roster.drop_alias(seat, alias)
    for seat, row in rows.items():
        for alias in row.aliases:
            if alias not in roster.holders[seat].aliases:
                roster.alias(seat, alias)
