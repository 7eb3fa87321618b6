"""Blocks in simpler terms, for the formats that have only lines of text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from ..blocks import (
    Bars,
    Block,
    Card,
    Cards,
    Graph,
    Grid,
    Lineup,
    Meter,
    Panel,
    Series,
    StatBlock,
    Text,
    Timeline,
    Votes,
)
from .drawing import draw
from .safe import safe, safe_link


class Linked(NamedTuple):
    """An item of a list, some of whose words are links."""

    parts: Sequence[tuple[str, str]]
    """Words, and the address that they lead to or else nothing."""

    def as_text(self) -> Text:
        return Text("".join(words for words, _ in self.parts), "item")


Simple: TypeAlias = Text | Linked | Grid | Bars | Timeline | Graph | Series


def simplified(blocks: Iterable[Block]) -> Iterator[Simple]:
    """The same, with panels opened, and with lineups, cards and votes as bars and lists."""
    for block in blocks:
        match block:
            case Panel():
                yield from _titled(block.title, "heading" if block.yours else "strong")
                yield from simplified(block.blocks)
            case Lineup():
                yield from _lineup(block)
            case Cards():
                yield from _titled(block.title, "strong") if block.cards else ()
                yield from map(_card, block.cards)
            case Votes():
                yield from _votes(block)
            case _:
                yield block


def as_lines(blocks: Iterable[Block]) -> Iterator[Text | Linked]:
    """The same as safe text alone: each grid or picture is a title and a `code` block."""
    for block in simplified(blocks):
        if isinstance(block, Linked):
            yield Linked([(safe(words), link) for words, link in block.parts])
        elif isinstance(block, Text):
            yield Text(safe(block.text), block.style)
        else:
            yield from _titled(safe(block.title), "strong")
            if rows := ["  ".join(cell.text for cell in row).rstrip() for row in draw(block)]:
                yield Text("\n".join(rows), "code")


def _titled(title: str, style: Literal["heading", "strong"]) -> Iterator[Text]:
    if title:
        yield Text(title, style)


def _lineup(lineup: Lineup) -> Iterator[Simple]:
    """A bar for each who has a meter, and then a line for each of whom there is more to say.

    Bare names share one line.
    """
    names = [member.name for member in lineup.members]
    if lineup.title and names and list(lineup.members) == list(map(StatBlock, names)):
        yield Text(f"{lineup.title}: {', '.join(names)}")
        return
    metered = [member for member in lineup.members if member.meters]
    mixed = len({member.side for member in lineup.members}) > 1
    if metered:
        rows = [_bar(member, mixed) for member in metered]
        yield Bars(rows, lineup.title, metered[0].meters[0].label)
    elif lineup.members:
        yield from _titled(lineup.title, "strong")
    for member in lineup.members:
        lines = _filled(_stats(member.stats), *member.notes)
        if not member.meters:
            brief = ", ".join(_filled(member.about, *_states(member, mixed)))
            yield Text("\n".join([": ".join(_filled(member.name, brief)), *lines]), "item")
        elif lines:
            yield Text(f"{member.name}: " + "\n".join(lines), "item")


def _bar(member: StatBlock, mixed: bool) -> tuple[str, float, float, str]:
    first, *others = member.meters
    states = ", ".join(_states(member, mixed))
    after = [first.reading, ", ".join(map(_meter, others)), member.about, states]
    return member.name, first.value, first.full, "\t".join(after)


def _states(member: StatBlock, mixed: bool) -> list[str]:
    return _filled(
        "foe" if mixed and member.side == "foe" else "",
        "†" if member.fallen else "",
        *member.tags,
        "up now" if member.up else "",
    )


def _card(card: Card) -> Text:
    facts = _filled(card.kind, card.cost, *map(_meter, card.meters), _stats(card.stats))
    state = ": ".join(_filled(card.state_in_words, card.note))
    head = [card.name, f"({', '.join(facts)})" if facts else "", f"[{state}]" if state else ""]
    return Text(": ".join(_filled(" ".join(_filled(*head)), card.text)), "item")


def _votes(votes: Votes) -> Iterator[Simple]:
    yield from _titled(votes.title, "heading")
    for wagon in votes.wagons:
        parts = [(f"{wagon.name} ({wagon.votes})", "")]
        for number, voter in enumerate(wagon.voters):
            parts += [(", " if number else ": ", ""), (voter.name, safe_link(voter.link))]
            if voter.note:
                parts.append((f" {voter.note}", ""))
        if wagon.note:
            parts.append((f" — {wagon.note}", ""))
        line = Linked(parts)
        yield line if any(link for _, link in parts) else line.as_text()
    if votes.not_voting:
        yield Text(f"Not voting ({len(votes.not_voting)}): {', '.join(votes.not_voting)}", "item")


def _meter(meter: Meter) -> str:
    return f"{meter.reading} {meter.label}"


def _stats(stats: Sequence[tuple[str, str | int]]) -> str:
    return ", ".join(f"{name} {value}" for name, value in stats)


def _filled(*texts: str) -> list[str]:
    return [text for text in texts if text]
