"""The public names of `rulewright`."""

from .game.game import Game, Outcome
from .game.parser import parse_action, usage
from .kernel.action import Action, Advance, Bare, FreeText, Pick, Target
from .kernel.blocks import (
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
from .kernel.columns import Dice, Name, Several, one_of, read_by
from .kernel.damage import Damage, Term
from .kernel.errors import InputError, NotYet, Refused, Unclear
from .kernel.event import Event, Heading, Message, Reminder
from .kernel.hooks import hook
from .kernel.names import Names, counted, fold, letters, listed, require_known
from .kernel.post import Aside, Found, Line, Post, Remark, Span, Style, Understood, Visit
from .kernel.roll import Roll, RollKind
from .kernel.ruleset import Bot, Fixed, Ruleset
from .kernel.seats import EVERYONE, GM, Audience, Seat, Viewer
from .kernel.setup import MOST_PLAYERS, Fault, Options, PlayerRow, Row, Setup, name_in
from .kernel.table import Table
from .kernel.turn import Turn
from .kernel.verb import Verb
from .posts.post import Person, ThreadPost
from .posts.thread import read_threads
from .save.chronicle import Chronicle
from .save.saved import SavedGame
from .setup.load import load_setup, shipped_setup

__all__ = [
    "EVERYONE",
    "GM",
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
    "Event",
    "Fault",
    "Fixed",
    "Found",
    "FreeText",
    "Game",
    "Graph",
    "Grid",
    "Heading",
    "InputError",
    "Line",
    "Lineup",
    "Message",
    "Meter",
    "Name",
    "Names",
    "NotYet",
    "Options",
    "Outcome",
    "Panel",
    "Person",
    "Pick",
    "PlayerRow",
    "Post",
    "Refused",
    "Remark",
    "Reminder",
    "Report",
    "Roll",
    "RollKind",
    "Row",
    "Ruleset",
    "SavedGame",
    "Seat",
    "Series",
    "Setup",
    "Several",
    "Span",
    "StatBlock",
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
    "Verb",
    "Viewer",
    "Visit",
    "Voter",
    "Votes",
    "Wagon",
    "counted",
    "fold",
    "hook",
    "letters",
    "listed",
    "load_setup",
    "name_in",
    "one_of",
    "parse_action",
    "read_by",
    "read_threads",
    "require_known",
    "shipped_setup",
    "usage",
]
