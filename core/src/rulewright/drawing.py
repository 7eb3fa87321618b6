"""What an output format or an export needs to draw blocks. It is quick to import."""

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
from .report.safe import safe, safe_link
from .report.simple import Linked, as_lines, simplified

__all__ = [
    "Bars",
    "Block",
    "Card",
    "Cards",
    "Graph",
    "Grid",
    "Lineup",
    "Linked",
    "Meter",
    "Panel",
    "Report",
    "Series",
    "StatBlock",
    "Text",
    "Timeline",
    "Voter",
    "Votes",
    "Wagon",
    "as_lines",
    "safe",
    "safe_link",
    "simplified",
]
