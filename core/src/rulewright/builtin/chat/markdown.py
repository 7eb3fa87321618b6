"""Discord's Markdown, cut into messages that fit. Players' text stays text."""

import re
from collections.abc import Iterable, Iterator

from rulewright.drawing import Block, Linked, Report, Text, as_lines

MESSAGE_LIMIT = 2000
# Escaping at most doubles a piece, and so does a character that Discord counts as two.
_LONGEST_PIECE = 900
_FENCE = "```"
_FENCE_LINE = len(_FENCE) + 1
_MARKUP = re.compile(r"[\\*_~|`<]|\](?=\()|^[#>-]")
_ADDRESS = re.compile(r"(https?://(?:[\w./:?#&=%+,;!~-]|@(?!everyone|here))*[\w/=#-])")
_FRAMES = {
    "heading": "## {}",
    "message": "## {}",
    "strong": "**{}**",
    "prompt": "**{}**",
    "death": "**† {}**",
    "item": "- {}",
    "quiet": "-# {}",
}


def render(report: Report) -> str:
    """The messages one after another, with a line to cut at between them."""
    first, *more = messages(report.blocks)
    cuts = (f"\n\n✂ message {n} of {len(more) + 1} ✂\n\n{text}" for n, text in enumerate(more, 2))
    return first + "".join(cuts)


def messages(blocks: Iterable[Block]) -> list[str]:
    done: list[str] = []
    lines: list[str] = []
    size, fenced = 0, False
    for block in as_lines(blocks):
        if isinstance(block, Text) and block.style == "message":
            size = MESSAGE_LIMIT if lines else 0
        code = isinstance(block, Text) and block.style == "code"
        for line in _lines(block):
            # Room for the line, and for a fence on each side of it.
            needed = _length(line) + 1
            if lines and size + needed + 2 * _FENCE_LINE > MESSAGE_LIMIT:
                done.append(_message(lines, fenced))
                lines, size, fenced = [], 0, False
            if code != fenced:
                lines.append(_FENCE)
                size, fenced = size + _FENCE_LINE, code
            lines.append(line)
            size += needed
    return [*done, _message(lines, fenced)]


def _message(lines: list[str], fenced: bool) -> str:
    return "\n".join([*lines, _FENCE] if fenced else lines)


def _lines(block: Text | Linked) -> Iterator[str]:
    if isinstance(block, Linked):
        yield from _linked_lines(block)
    elif block.style == "code":
        yield from (_no_pings(piece.replace("`", "ˋ")) for piece in _pieces(block.text))
    else:
        frame = _FRAMES.get(block.style, "{}")
        for piece in _pieces(block.text):
            escaped = _with_addresses(piece.strip())
            yield frame.format(escaped) if escaped else ""
            if block.style == "item":
                frame = "  {}"


def _linked_lines(item: Linked) -> Iterator[str]:
    line = "- "
    for words, link in item.parts:
        for piece in _pieces(words.replace("\n", " "), _LONGEST_PIECE // 2):
            part = _escaped(piece)
            if link:
                part = f"[{part.replace('[', '［').replace(']', '］')}](<{link}>)"
            if _length(line + part) > 2 * _LONGEST_PIECE:
                yield line
                line = "  "
            line += part
    yield line


def _pieces(text: str, longest: int = _LONGEST_PIECE) -> Iterator[str]:
    for line in text.split("\n"):
        for start in range(0, len(line) or 1, longest):
            yield line[start : start + longest]


def _with_addresses(text: str) -> str:
    """A backslash would become a part of a web address. Angle brackets keep it whole instead."""
    parts = _ADDRESS.split(text)
    return "".join(f"<{part}>" if n % 2 else _escaped(part) for n, part in enumerate(parts))


def _escaped(text: str) -> str:
    return _no_pings(_MARKUP.sub(r"\\\g<0>", text))


def _no_pings(text: str) -> str:
    return text.replace("@", "@\u200b")


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
