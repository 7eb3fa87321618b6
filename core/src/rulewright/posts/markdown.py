"""Discord's Markdown, as lines of styled spans.

A CommonMark parser reads it wrongly: in Discord `**bold **` is bold, a quote ends with its line,
and `||` and `__` have meanings of their own. Marks are paired here in one pass.
"""

import re

from ..kernel.post import Line, Span, Style

_TOKEN = re.compile(
    r"""(?P<quote>^[ ]*>(?:>>)?(?:[ ]|$))
      | (?P<heading>^\#{1,3}[ ])
      | (?P<small>^-\#[ ])
      | \\(?P<escaped>[^\w\s]|_)
      | ```(?:\w*\n)?(?P<block>.+?)```
      | (?P<ticks>``?)(?P<code>[^`]+)(?P=ticks)
      | <@!?(?P<mention>\d+)>
      | <a?(?P<emoji>:\w+:)\d+>
      | (?P<mark>\*\*|__|~~|\|\||\*|(?<!\w)_|_(?!\w))
      | (?P<newline>\r?\n)
      | (?P<text>[^\n\r\\`<*_~|]+|.)""",
    re.M | re.S | re.X,
)
_ANY_MARK = re.compile(r"[>#\\`*_~|\r]")
_STYLES = {"**": Style.BOLD, "~~": Style.STRUCK, "||": Style.SPOILER}
_HIDING = ("||", "~~")
"""These may begin before a quote and end inside it."""
_PLAIN = Style.PLAIN
_BY_NUMBER = [Style(number) for number in range(sum(Style) + 1)]


def read_markdown(source: str) -> tuple[Line, ...]:
    if not _ANY_MARK.search(source):  # Most posts have none, and are read in a fifth of the time.
        return tuple([Line((Span(text),) if text else ()) for text in source.split("\n")])
    tokens = [(match.lastgroup or "", match) for match in _TOKEN.finditer(source)]
    paired = _paired(tokens, source)
    lines: list[list[Span]] = [[]]
    # Plain integers, as flags are slow to combine.
    lasting = this_line = 0
    for number, (kind, match) in enumerate(tokens):
        text = match[kind]
        if kind == "newline":
            lines.append([])
            this_line = 0
        elif kind == "quote" and ">>>" in text:
            lasting |= int(Style.QUOTE)
        elif kind in ("quote", "heading"):
            this_line |= int(Style.QUOTE if kind == "quote" else Style.BOLD)
        elif number in paired:
            lasting ^= int(_STYLES.get(text, _PLAIN))
        elif kind != "small":
            style = lasting | this_line | (int(Style.CODE) if kind in ("block", "code") else 0)
            first, *more = f"@{text}".split("\n") if kind == "mention" else text.split("\n")
            lines[-1].append(Span(first, _BY_NUMBER[style]))
            lines += [[Span(part, _BY_NUMBER[style])] for part in more]
    return tuple(map(Line.of, lines))


def _paired(tokens: list[tuple[str, re.Match[str]]], source: str) -> set[int]:
    """The marks that have a partner. A mark with none is plain text."""
    paired: set[int] = set()
    waiting: dict[str, int] = {}
    outside: dict[str, int] | None = None
    for number, (kind, match) in enumerate(tokens):
        mark = match[0]
        # What is opened in a quote cannot reach the author's own words after it.
        if kind == "quote" and outside is None:
            outside, waiting = waiting, {}
        elif kind == "newline" and outside is not None:
            waiting, outside = outside, None
        elif kind != "mark":
            continue
        elif mark in waiting:
            paired |= {waiting.pop(mark), number}
        elif outside and mark in outside and mark in _HIDING:
            paired |= {outside.pop(mark), number}
        elif len(mark) == 2 or source[match.end() : match.end() + 1].strip():
            waiting[mark] = number
    return paired
