"""Pages of HTML, and the inside of a forum post as lines of styled spans."""

import re
from collections import Counter
from functools import lru_cache
from html import unescape
from typing import TYPE_CHECKING, NamedTuple

from ..kernel.errors import InputError
from ..kernel.post import Line, Span, Style

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

MOST_NESTING = 2_000
"""A parser's work for each tag grows with the number of tags that are open."""

_BY_TAG = {
    **dict.fromkeys(["b", "strong", "h1", "h2", "h3", "h4"], Style.BOLD),
    **dict.fromkeys(["s", "strike", "del"], Style.STRUCK),
    **dict.fromkeys(["code", "pre"], Style.CODE),
    "blockquote": Style.QUOTE,
    "details": Style.SPOILER,
}
_BY_CLASS = {
    Style.BOLD: "bbvote noboldsig".split(),
    # A link's preview and an attachment's name are somebody else's words, as a quotation is.
    Style.QUOTE: "quote unfurl onebox link-preview attach".split(),
    Style.STRUCK: "strike".split(),
    Style.SPOILER: "spoil".split(),
    Style.CODE: "codebox codecontent codeheader codetitle --code bbcodecode markdown-pre".split(),
}
"""Parts of the class names that forums use."""
_BY_WHOLE_CLASS = {
    **dict.fromkeys(["code", "pre", "bbcodeinline"], Style.CODE),
    "bbcode-b": Style.BOLD,
    "bbcode-s": Style.STRUCK,
}
_BY_CSS = {
    Style.BOLD: [f"font-weight:{weight}" for weight in ("bold", 600, 700, 800, 900)],
    Style.QUOTE: ["border:1pxinset"],  # vBulletin 3 marks a quotation in no other way.
    Style.STRUCK: ["line-through"],
    Style.SPOILER: ["display:none"],
}
_UNSEEN_TAGS = frozenset("script style button noscript svg iframe -comment".split())
_UNSEEN_CLASSES = frozenset("signature notice bbcodeblock-expandlink quoteexpand".split())
_BLOCKS = frozenset("hr p div aside blockquote li tr td pre fieldset legend h1 h2 h3 h4".split())

_TAG_NAME = re.compile(r"<(/?[a-z][a-z0-9]*)")
_NEED_NO_CLOSING = frozenset(
    "area base br col dd dt embed hr img input li link meta option p param path source td th "
    "tr track use wbr".split()
)
_STRETCH = 20_000
_EMPTY = Line(())


def parse_page(text: str, name: str) -> "LexborHTMLParser":
    from selectolax.lexbor import LexborHTMLParser

    opening_tags = text.count("<") - text.count("</")
    if opening_tags > MOST_NESTING:
        _check_nesting(text, name)
    return LexborHTMLParser(text)


def _check_nesting(text: str, name: str) -> None:
    """Counts the tags that are still open after each stretch, before the parser is given them."""
    still_open: Counter[str] = Counter()
    for start in range(0, len(text), _STRETCH):
        end = start + _STRETCH
        tags = Counter(_TAG_NAME.findall(text[start:end].lower()))
        for tag in {tag.lstrip("/") for tag in tags} - _NEED_NO_CLOSING:
            still_open[tag] = max(0, still_open[tag] + tags[tag] - tags[f"/{tag}"])
        if still_open.total() > MOST_NESTING:
            line = text.count("\n", 0, start) + 1
            raise InputError(
                f"{name}, after line {line}: its tags are nested more than {MOST_NESTING:,} deep. "
                "Take that post out of the file."
            )


class _Look(NamedTuple):
    style: Style
    is_block: bool
    """It begins a line and ends one."""


class _Writer:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.spans: list[Span] = []

    def write(self, text: str, style: Style) -> None:
        if self.spans and self.spans[-1].style == style:
            text = self.spans.pop().text + text
        if self.spans or (text := _start_of_a_line(text)):
            self.spans.append(Span(text.replace("\n", " "), style))

    def end_line(self) -> None:
        self.lines.append(Line(tuple(self.spans)) if self.spans else _EMPTY)
        self.spans = []


def _start_of_a_line(text: str) -> str:
    """Without the indent of the page's source."""
    if text.isspace():
        return ""
    return text.lstrip(" \n\t") if text.startswith(("\n", "\t")) else text


def _plain_line(source: str) -> Line:
    text = _start_of_a_line(unescape(source))
    return Line((Span(text.replace("\n", " ")),)) if text else _EMPTY


def read_html(source: str) -> tuple[Line, ...]:
    """The markup of a post whose text is HTML."""
    if source.count("<") == source.count("<br>"):
        # Most posts have no other tag, and are read in a fifth of the time with no parser.
        return tuple([_plain_line(text) if text else _EMPTY for text in source.split("<br>")])
    writer = _Writer()
    if body := parse_page(source, "a post").body:
        _write_children(body, writer)
        writer.end_line()
    return tuple(writer.lines)


def _write_children(body: "LexborNode", writer: _Writer) -> None:
    """A loop with its own stack, since tags may be nested deeper than Python's calls can be."""
    node, style = body.first_child, Style.PLAIN
    outside: list[tuple[LexborNode, Style, bool]] = []
    while node is not None or outside:
        if node is None:
            node, style, is_block = outside.pop()
            if is_block and writer.spans:
                writer.end_line()
        elif (tag := node.tag) == "-text":
            writer.write(node.text_content or "", style)
        elif tag == "br":
            writer.end_line()
        elif tag not in _UNSEEN_TAGS and (look := _look_of(node, style)):
            if look.is_block and writer.spans:
                writer.end_line()
            outside.append((node, style, look.is_block))
            node, style = node.first_child, look.style
            continue
        node = node.next


def _look_of(node: "LexborNode", around: Style) -> _Look | None:
    given = node.attributes.get
    return _look(node.tag, given("class") or "", given("style") or "", given("title") or "", around)


@lru_cache(maxsize=4096)
def _look(tag: str, classes: str, css: str, title: str, style: Style) -> _Look | None:
    """How an element shows its text, or None if that is no part of the post."""
    classes, css = classes.lower(), "".join(css.lower().split())
    if _UNSEEN_CLASSES.intersection(classes.split()):
        return None
    style |= _BY_TAG.get(tag, Style.PLAIN)
    for name in classes.split():
        style |= _BY_WHOLE_CLASS.get(name, Style.PLAIN)
    for marks, given in ((_BY_CLASS, classes), (_BY_CSS, css)):
        for flag, parts in marks.items():
            if any(part in given for part in parts):
                style |= flag
    # MafiaScum's short spoiler has no class, its bold is an inline div, and its vote is a unit.
    if tag == "span" and "spoiler" in title.lower():
        style |= Style.SPOILER
    is_block = tag in _BLOCKS and "inline" not in classes + css
    return _Look(style, is_block or "bbvote" in classes)
