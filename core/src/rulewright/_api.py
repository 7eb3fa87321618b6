"""The public names of `rulewright`."""

from .blocks import (
    Bars,
    Block,
    Card,
    Cards,
    Graph,
    Grid,
    Lineup,
    Meter,
    Panel,
    Report,
    Series,
    StatBlock,
    Text,
    Timeline,
    Voter,
    Votes,
    Wagon,
)
from .bots import GameBot, bot_names, find_bot
from .game.game import Game
from .game.opening import Opening, opening_for, ruleset_with
from .game.parser import parse_action, usage
from .game.read_only import Outcome
from .kernel.action import (
    Action,
    Advance,
    Bare,
    FreeText,
    Pick,
    Slot,
    Target,
    inner_actions,
    slots_of,
)
from .kernel.columns import Dice, Name, Several, one_of, read_by
from .kernel.damage import Damage, Term
from .kernel.errors import InputError, NotYet, Refused, Unclear
from .kernel.event import Event, Heading, Message, Reminder
from .kernel.hooks import hook
from .kernel.names import Names, counted, fold, letters, listed, require_known, summary_of
from .kernel.post import Aside, Found, Line, Post, Remark, Span, Style, Understood, Visit
from .kernel.roll import Roll, RollKind
from .kernel.ruleset import Bot, Fixed, Ruleset
from .kernel.seats import EVERYONE, GM, Audience, Seat, Viewer
from .kernel.setup import MOST_PLAYERS, Fault, Options, PlayerRow, Row, Setup, name_in
from .kernel.table import Table
from .kernel.turn import Turn
from .kernel.verb import Verb
from .plugins.discovery import extension, extensions
from .plugins.interface import INTERFACE
from .posts.post import Person, ThreadPost
from .report.audit import Findings
from .report.board import board, whats_next
from .report.done import Done, NeedsRewrite, Reading, Undone
from .report.help import verb_help
from .report.looks import Inbox, Letter, Log, Moves, Outbox, Status
from .report.position import Result
from .report.posts import SavedPost
from .save.chronicle import Chronicle
from .save.saved import SavedGame
from .setup.load import load_setup, shipped_setup

__all__ = [
    "EVERYONE",
    "GM",
    "INTERFACE",
    "MOST_PLAYERS",
    "Action",
    "Advance",
    "Aside",
    "Audience",
    "Bare",
    "Bars",
    "Block",
    "Bot",
    "Card",
    "Cards",
    "Chronicle",
    "Damage",
    "Dice",
    "Done",
    "Event",
    "Fault",
    "Findings",
    "Fixed",
    "Found",
    "FreeText",
    "Game",
    "GameBot",
    "Graph",
    "Grid",
    "Heading",
    "Inbox",
    "InputError",
    "Letter",
    "Line",
    "Lineup",
    "Log",
    "Message",
    "Meter",
    "Moves",
    "Name",
    "Names",
    "NeedsRewrite",
    "NotYet",
    "Opening",
    "Options",
    "Outbox",
    "Outcome",
    "Panel",
    "Person",
    "Pick",
    "PlayerRow",
    "Post",
    "Reading",
    "Refused",
    "Remark",
    "Reminder",
    "Report",
    "Result",
    "Roll",
    "RollKind",
    "Row",
    "Ruleset",
    "SavedGame",
    "SavedPost",
    "Seat",
    "Series",
    "Setup",
    "Several",
    "Slot",
    "Span",
    "StatBlock",
    "Status",
    "Style",
    "Table",
    "Target",
    "Term",
    "Text",
    "ThreadPost",
    "Timeline",
    "Turn",
    "Unclear",
    "Understood",
    "Undone",
    "Verb",
    "Viewer",
    "Visit",
    "Voter",
    "Votes",
    "Wagon",
    "board",
    "bot_names",
    "counted",
    "extension",
    "extensions",
    "find_bot",
    "fold",
    "hook",
    "inner_actions",
    "letters",
    "listed",
    "load_setup",
    "name_in",
    "one_of",
    "opening_for",
    "parse_action",
    "read_by",
    "require_known",
    "ruleset_with",
    "shipped_setup",
    "slots_of",
    "summary_of",
    "usage",
    "verb_help",
    "whats_next",
]
