"""The GM's first page: the games, and starting another."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from starlette.responses import Response

from rulewright import (
    GM,
    Game,
    InputError,
    Refused,
    Ruleset,
    SavedGame,
    bot_names,
    extension,
    extensions,
    load_setup,
    opening_for,
    ruleset_with,
    summary_of,
)
from rulewright.commands import options_in
from rulewright.tables import Template, tables_of

from .bots import seat_bots
from .folder import ENDING
from .visit import PageRequest, address_of, download

_NAME = re.compile(r"\w(?:[\w -]{0,58}\w)?")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


class Offer(NamedTuple):
    """A ruleset or a house rule that is installed."""

    id: str
    title: str
    summary: str


def _offers(kind: str) -> list[Offer]:
    offers = []
    for name in extensions(kind):
        try:
            summary = summary_of(extension(kind, name))
        except InputError:
            continue  # `rulewright list` says why it failed to load.
        title, colon, rest = summary.partition(": ")
        offers.append(Offer(name, title, rest) if colon else Offer(name, name, summary))
    return offers


def lobby(visit: PageRequest) -> Response:
    paths = sorted(visit.folder.path.glob(f"*{ENDING}"), key=lambda path: -path.stat().st_mtime)
    rulesets = [(offer, _free_name(visit, offer.id)) for offer in _offers("rulesets")]
    games = [_standing(path) for path in paths if path.is_file()]
    return visit.page("lobby.html", title="Rulewright", games=games, rulesets=rulesets)


def _standing(path: Path) -> dict[str, Any]:
    about: dict[str, Any] = {"name": path.stem, "address": address_of(path.stem, GM)}
    try:
        with SavedGame.open(path) as saved:
            chronicle, waiting = saved.chronicle(GM, most_steps=1), len(saved.inbox(GM).posts)
            return about | {
                "ruleset": chronicle.title,
                "next": chronicle.whats_next,
                "inbox": waiting,
            }
    except Exception as error:  # One bad save must not hide the others.
        return about | {"fault": str(error)}


def _free_name(visit: PageRequest, ruleset: str) -> str:
    names = (f"{ruleset}-{number}" for number in count(1))
    return next(name for name in names if not (visit.folder.path / f"{name}{ENDING}").exists())


def new_form(visit: PageRequest, status: int = 200, faults: str = "") -> Response:
    ruleset = visit.field("ruleset")
    extension("rulesets", ruleset)
    offer = next((one for one in _offers("rulesets") if one.id == ruleset), None)
    return visit.page(
        "new.html",
        status,
        title=offer.title if offer else ruleset,
        ruleset=ruleset,
        name=visit.field("name") or _free_name(visit, ruleset),
        house_rules=_offers("house_rules"),
        typed={field: visit.field(field) for field in ("names", "players", "options")},
        chosen=visit.form.getlist("with"),
        faults=faults.splitlines(),
    )


def new_game(visit: PageRequest) -> Response:
    name = visit.field("name")
    try:
        if not _NAME.fullmatch(name) or _WINDOWS_DEVICE.fullmatch(name):
            raise InputError("Name the game with up to 60 letters, digits, spaces and dashes.")
        if (visit.folder.path / f"{name}{ENDING}").exists():
            raise InputError(f'There is a game called "{name}" already. Choose another name.')
        game, handovers = _start(visit)
        with SavedGame.create(visit.folder.path / f"{name}{ENDING}", game) as saved:
            for words in handovers:
                saved.act(GM, words)
            if visit.field("solo") and game.players:
                others = [GM, *game.table.seats[1:]]
                seat_bots(saved, dict.fromkeys(others, bot_names(game.ruleset)[0]))
                notice = f"You are {game.players[0]}. Bots play the other seats and the GM's."
                return visit.go(address_of(name, "seat/1"), notice)
    except (InputError, Refused) as error:
        # The form has fields for what the command line calls --players and --set.
        faults = str(error).replace("--players ", "Players: ").replace("--set ", "The option ")
        return new_form(visit, 422, faults)
    return visit.go(address_of(name, GM), "The game has begun. Now hand out the players' links.")


def _start(visit: PageRequest) -> tuple[Game, list[str]]:
    """The game, and the actions by which its players then take their seats."""
    ruleset = visit.field("ruleset")
    house_rules = [rule for rule in visit.form.getlist("with") if isinstance(rule, str)]
    options = options_in([line.strip() for line in _lines(visit.field("options"))])
    names = [name.strip() for name in _lines(visit.field("names"))]
    players = len(names) or visit.number("players")
    with visit.uploaded_setup() as file:
        rules: Ruleset[Any] = ruleset_with(ruleset, house_rules)
        setup = load_setup(rules, file, players, options)
    old = [row.name for row in setup.players]
    unclaimed = [name for name in old if name not in names]
    new = dict(zip(unclaimed, [name for name in names if name not in old], strict=False))
    if len(set(names)) < len(names):
        raise InputError("Two players have the same name. Change one.")
    with suppress(InputError):
        return Game.new(ruleset, _renamed(tables_of(setup), new), house_rules=house_rules), []
    # Where a name also chooses a character, the player takes that character's seat.
    game = Game.new(ruleset, setup, house_rules=house_rules)
    handovers = [f'replace "{character}" "{name}"' for character, name in new.items()]
    trial = Game.new(ruleset, setup, house_rules=house_rules)
    for words in handovers:
        trial.act(GM, words)
    return game, handovers


def _lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


def _renamed(value: Any, names: dict[str, str]) -> Any:
    """Every cell that holds just a player's name gets the new one, so a skill keeps its owner."""
    if isinstance(value, dict):
        return {key: _renamed(item, names) for key, item in value.items()}
    if isinstance(value, list):
        return [_renamed(item, names) for item in value]
    return names.get(value, value) if isinstance(value, str) else value


def template(visit: PageRequest) -> Response:
    plugin = opening_for(visit.field("ruleset"), None, None, ()).rules.plugin
    content = extension("setup_formats", "xlsx").write(Template.of(plugin))
    return download(content, f"{plugin.id}-setup.xlsx")


def new_gm_link(visit: PageRequest) -> Response:
    secret = visit.folder.gm_links.add(alone=True)
    made = [(GM, f"{visit.site.url}/link/{secret}")]
    response = visit.page("links.html", title="Rulewright", here="/", links=made, is_local=False)
    visit.set_cookie(response, GM, secret, "/")
    return response
