"""Blocks as text for a terminal. The printer takes the colours out where they do not belong."""

from collections.abc import Iterable, Iterator

from ..blocks import Block, Text
from .drawing import draw
from .safe import safe
from .simple import Linked, Simple, simplified

_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
_TEXT_COLOURS = {"strong": "bold", "prompt": "bold", "quiet": "dim"}


def as_text(blocks: Iterable[Block]) -> str:
    lines: list[str] = []
    for block in simplified(blocks):
        for line in _lines(block):
            if line or (lines and lines[-1]):
                lines.append(line)
    return "\n".join(lines).rstrip()


def _lines(block: Simple) -> Iterator[str]:
    if isinstance(block, Linked):
        block = block.as_text()
    if not isinstance(block, Text):
        yield from ["", _painted(safe(block.title), "bold")]
        for row in draw(block):
            yield "  " + "  ".join(_painted(cell.text, cell.colour) for cell in row).rstrip()
        yield ""
    elif block.style in ("heading", "message"):
        yield from ["", _painted(f"== {safe(block.text)} ==", "bold")]
    elif block.style == "item":
        yield "- " + safe(block.text).replace("\n", "\n  ")
    elif block.style == "death":
        yield _painted(f"† {safe(block.text)}", "red")
    else:
        yield _painted(safe(block.text), _TEXT_COLOURS.get(block.style, ""))


def _painted(text: str, colour: str) -> str:
    words = text.rstrip()
    return f"\x1b[{_CODES[colour]}m{words}\x1b[0m{text[len(words) :]}" if colour and words else text
