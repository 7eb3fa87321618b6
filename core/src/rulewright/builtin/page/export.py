"""A game as one page, which needs no other file and runs no script."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from rulewright import Chronicle
from rulewright.drawing import Block, Linked, Text, safe, simplified

from .pictures import chart, layout

MOST_UNFOLDED = 20
"""With more items than this on the board, each list is folded under its title."""
LONGEST_RUN = 40
"""Routine events no longer than this share a line."""


class _Told(NamedTuple):
    block: Block
    dress: str
    """Its classes on the page."""
    working: str = ""


def render(export: Chronicle, stamp: str) -> bytes:
    return _render(
        "game.html",
        title=export.title,
        export=export,
        mark=stamp,
        step=export.step,
        board=_folded(_simple(export.board)),
        next=export.whats_next,
        trends=export.trends,
        story=[
            (one.title, list(_run_together(_told(export, one)))) for one in export.rounds if one.log
        ],
    ).encode()


def render_report(title: str, blocks: Iterable[Block], stamp: str) -> bytes:
    """Any report, in the same dress."""
    return _render("report.html", title=title, blocks=_simple(blocks), mark=stamp).encode()


def _render(template: str, **values: object) -> str:
    environment = Environment(
        loader=PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"kind": _kind, "chart": chart, "layout": layout, "share": _share}
    return safe(environment.get_template(template).render(**values))


def _folded(board: list[Block]) -> list[tuple[Block, list[Block]]]:
    """Each block, with the items that are folded under it."""
    crowded = sum(_style(block) == "item" for block in board) > MOST_UNFOLDED
    groups: list[tuple[Block, list[Block]]] = []
    for block in board:
        if crowded and groups and (_style(groups[-1][0]), _style(block)) == ("strong", "item"):
            groups[-1][1].append(block)
        else:
            groups.append((block, []))
    return groups


def _told(export: Chronicle, one: Any) -> Iterator[_Told]:
    last = None
    for _, entry, _ in one.log:
        before, last = last, entry.read_by(export.viewer)
        if entry.routine and last == before:
            continue
        private = entry.to is not None and entry.kind != "action"
        working = "" if entry.block else export.game.roster.named(entry.detail(export.viewer))
        plain = Text(entry.text, "plain" if private else "item")
        for block in _simple([export.game.named(entry.block or plain)]):
            if not isinstance(block, Text):
                yield _Told(block, "private" * private)
            elif block.text != one.title:
                dress = f"{block.style}{' routine' * entry.routine}{' private' * private}"
                yield _Told(block, dress, working)


def _run_together(told: Iterable[_Told]) -> Iterator[_Told]:
    """Such as `Ana has posted. Bo has posted.`"""

    def words(one: _Told) -> str:
        text = one.block.text if isinstance(one.block, Text) else ""
        brief = len(text) <= LONGEST_RUN and not one.working
        return text if brief and one.dress == "item routine" else ""

    for brief, group in groupby(told, key=lambda one: bool(words(one))):
        run = list(group)
        yield from [_Told(Text(" ".join(map(words, run))), "routine")] if brief else run


def _simple(blocks: Iterable[Block]) -> list[Block]:
    return [one.as_text() if isinstance(one, Linked) else one for one in simplified(blocks)]


def _style(block: Block) -> str:
    return block.style if isinstance(block, Text) else ""


def _kind(block: Any) -> str:
    return type(block).__name__


def _share(value: float, full: float) -> float:
    """In percent."""
    return round(100 * min(1, max(0, value / full)), 1) if full else 0
