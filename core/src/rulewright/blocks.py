"""Things to show, described so that every output format can draw them."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias


class Text(NamedTuple):
    text: str
    style: Literal[
        "plain", "heading", "strong", "item", "quiet", "code", "message", "prompt", "death"
    ] = "plain"
    """A `message` is a heading that begins a new chat message. A `prompt` says what the viewer
    must do now, and a page puts it first. A `death` tells that somebody has fallen."""


class Grid(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str | int]]
    title: str = ""


class Bars(NamedTuple):
    rows: Sequence[tuple[str, float, float, str]]
    """Label, value, the value of a full bar, and what to write after it (tabs align)."""
    title: str = ""
    measure: str = "HP"
    """What the values are. A page charts them over time, unless this is empty."""


class Timeline(NamedTuple):
    rows: Sequence[tuple[str, int, int, str]]
    """Label, start, end, and what to write after the span."""
    title: str = ""


class Graph(NamedTuple):
    nodes: Sequence[tuple[str, bool, str]]
    """Label, whether its dot is filled, and what to write after it. They are drawn downward."""
    edges: Sequence[tuple[str, str]]
    """From one label to another."""
    title: str = ""


class Series(NamedTuple):
    title: str
    lines: Sequence[tuple[str, Sequence[float | None]]]
    """Label, and its value at each moment; None where it has none."""
    ticks: Sequence[str] = ()
    """What to call each moment."""
    stepped: bool = False
    """A value holds until the next, as a count of votes does."""


class Meter(NamedTuple):
    label: str
    value: float
    full: float
    words: str = ""
    """What to write in place of the numbers, such as `wounded`, where they are secret."""

    @property
    def reading(self) -> str:
        return self.words or f"{self.value:.12g}/{self.full:.12g}"


class StatBlock(NamedTuple):
    """One character of a `Lineup`."""

    name: str
    meters: Sequence[Meter] = ()
    """The first is the one that matters most. A page charts it over time."""
    side: Literal["friend", "foe", "neutral"] = "neutral"
    about: str = ""
    """A few words under the name, such as `Elf, back row`."""
    tags: Sequence[str] = ()
    """Conditions, such as `stunned 2`."""
    stats: Sequence[tuple[str, str | int]] = ()
    notes: Sequence[str] = ()
    """Sentences."""
    up: bool = False
    """It is their turn."""
    fallen: bool = False
    key: str = ""
    """Tells this character from an earlier one of the same name, in a chart."""


class Lineup(NamedTuple):
    members: Sequence[StatBlock]
    title: str = ""


class Card(NamedTuple):
    """One of `Cards`: a playing card, a skill, a weapon or a role."""

    name: str
    text: str = ""
    """What it does, in whole words. It may have several lines."""
    kind: str = ""
    cost: str = ""
    stats: Sequence[tuple[str, str | int]] = ()
    meters: Sequence[Meter] = ()
    state: Literal["plain", "playable", "spent"] = "plain"
    note: str = ""
    """Why it is spent, or where it stands: `ready in 2 turns`."""

    @property
    def state_in_words(self) -> str:
        """A card with a reason may never have been used: it may only cost too much."""
        if self.state == "spent" and self.note:
            return "not now"
        return "" if self.state == "plain" else self.state


class Cards(NamedTuple):
    cards: Sequence[Card]
    title: str = ""


class Voter(NamedTuple):
    name: str
    note: str = ""
    link: str = ""
    """The address of the post that holds the vote."""


class Wagon(NamedTuple):
    """The votes for one choice."""

    name: str
    votes: int
    voters: Sequence[Voter] = ()
    note: str = ""
    """A mark such as `E-1`."""


class Votes(NamedTuple):
    wagons: Sequence[Wagon]
    title: str = ""
    needed: int = 0
    """The votes that decide it, if a number does."""
    not_voting: Sequence[str] = ()


class Panel(NamedTuple):
    """Blocks that belong together."""

    title: str
    blocks: Sequence["Block"]
    yours: bool = False
    """It is the viewer's own sheet, hand or role. A page puts it beside their controls."""
    folded: bool = False
    """It is for looking things up, so a page shows only its title until it is opened."""


Block: TypeAlias = Text | Grid | Bars | Timeline | Graph | Series | Lineup | Cards | Votes | Panel

_KINDS = {kind.__name__: kind for kind in Block.__args__}


def block_to_json(block: Block) -> list[Any]:
    """Its kind and then its fields, ready for `json.dumps`."""
    if isinstance(block, Panel):
        return ["Panel", block.title, list(map(block_to_json, block.blocks)), *block[2:]]
    return [type(block).__name__, *block]


def block_from_json(fields: Sequence[Any]) -> Block:
    block: Block = _KINDS[fields[0]](*fields[1:])
    match block:
        case Panel():
            return block._replace(blocks=list(map(block_from_json, block.blocks)))
        case Lineup():
            return block._replace(members=[_metered(StatBlock(*one)) for one in block.members])
        case Cards():
            return block._replace(cards=[_metered(Card(*one)) for one in block.cards])
        case Votes():
            wagons = [Wagon(*wagon) for wagon in block.wagons]
            wagons = [one._replace(voters=[Voter(*v) for v in one.voters]) for one in wagons]
            return block._replace(wagons=wagons)
    return block


def _metered(holder: Any) -> Any:
    return holder._replace(meters=[Meter(*meter) for meter in holder.meters])


class Report(NamedTuple):
    """A result twice: as `blocks` for people, and as `data` for `--format json`."""

    blocks: Sequence[Block]
    data: Mapping[str, object]
    ok: bool = True
    """False when a calculator finds that a rule is broken: the command then exits 1."""
