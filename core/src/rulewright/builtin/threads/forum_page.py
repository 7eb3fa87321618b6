"""Reading a forum's page by a table of selectors."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from itertools import dropwhile
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urljoin

from rulewright.threads import InputError, Person, ThreadFile, ThreadPost, read_html

from .bylines import time_in, time_of
from .footer import stated_zone

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_LAST_NUMBER = re.compile(r"(\d+)\D*$")
_NOT_A_NAME = re.compile(r"#\d+|.*:|")
"""A byline may also have the post's number or a label in bold."""
UNKNOWN_AUTHOR = "(no name)"


class ForumLayout(NamedTuple):
    """CSS selectors for the parts of a post. Of several, the first that finds something counts.

    A selector gives an element's text, or with `@name` its attribute. `@name` alone is an
    attribute of the post itself.
    """

    posts: str
    text: tuple[str, ...]
    author: tuple[str, ...]
    time: tuple[str, ...]
    id_prefix: str = ""
    """Only an element whose id is this and a number is a post."""
    id: tuple[str, ...] = ()
    """Where else the post's number is."""
    edited: str = ""
    deleted: str = ""
    signature: str = ""
    """What comes before a signature that is inside the text."""
    link: str = ""
    """A post's address, from its page's."""
    others: str = ""
    """Other people's posts that are shown inside this one."""
    zone: str = ""
    """Where the page states the zone of its times."""
    gaps: str = ""
    """The empty boxes that stand for posts which were far off the screen."""


class Forum:
    """A thread format for one forum program, with a layout for each of its versions."""

    def __init__(self, about: str, *layouts: ForumLayout, next_page: tuple[str, ...]) -> None:
        self.__doc__ = about
        self.layouts = layouts
        self.next_links = next_page

    def recognises(self, file: ThreadFile) -> bool:
        return _find_posts(self, file) is not None

    def posts(self, file: ThreadFile) -> list[ThreadPost]:
        found = _find_posts(self, file)
        assert found is not None
        return _Page(file, found.layout).read(found.nodes)

    def next_page(self, file: ThreadFile) -> str | None:
        assert file.page and file.page.root
        links = (_first(file.page.root, f"{selector}@href") for selector in self.next_links)
        link = next(filter(None, links), None)
        return urljoin(_base_of(file), link) if link else None


class _Found(NamedTuple):
    layout: ForumLayout
    nodes: "list[LexborNode]"


@lru_cache(maxsize=1)
def _find_posts(forum: Forum, file: ThreadFile) -> _Found | None:
    """It is remembered, since `posts` needs what `recognises` has just found."""
    if file.page is None:
        return None
    for layout in forum.layouts:
        # An element that two parts of a selector match is listed twice.
        nodes = list({node.mem_id: node for node in file.page.css(layout.posts)}.values())
        if prefix := layout.id_prefix:
            nodes = [node for node in nodes if (node.id or "").removeprefix(prefix).isdecimal()]
        if any(_text_of(node, layout) and _author_of(node, layout) for node in nodes):
            return _Found(layout, nodes)
    return None


class _Parts(NamedTuple):
    number: str | None
    author: str
    time: datetime | str
    text: str | None
    edited: bool
    deleted: bool


class _Page:
    def __init__(self, file: ThreadFile, layout: ForumLayout) -> None:
        assert file.page and file.page.root
        self.file, self.root = file, file.page.root
        # What the page does not have is not looked for in each of its posts.
        self.layout = layout._replace(
            time=tuple(dropwhile(self.lacks, layout.time)),
            edited="" if self.lacks(layout.edited) else layout.edited,
            deleted="" if self.lacks(layout.deleted) else layout.deleted,
        )
        address = file.address or _first(self.root, "link[rel=canonical]@href")
        has_address = layout.link and address.startswith(("http://", "https://"))
        self.link = urljoin(address, layout.link) if has_address else ""

    def lacks(self, selector: str) -> bool:
        css = selector.partition("@")[0]
        return bool(css) and self.root.css_first(css) is None

    def read(self, nodes: "list[LexborNode]") -> list[ThreadPost]:
        if self.layout.gaps and (gaps := self.root.css(self.layout.gaps)):
            raise InputError(
                f"{self.file.name}: the browser left out {len(gaps)} of the posts, as they were "
                "far off the screen. Add /print to the topic's address, and save that page."
            )
        if self.layout.others:
            for other in self.root.css(self.layout.others):
                other.decompose(recursive=False)
        # A tag left open puts the later posts inside an earlier one, so the last is taken first.
        parts = [self.take(node) for node in reversed(nodes)][::-1]
        if parts[-1].text is None and self.is_cut_off():
            raise self.damaged(f"post {parts[-1].number or len(parts)}", "text")
        # The posts are out of the page by now, so no player's words can pass for this.
        zone = stated_zone(self.root, self.layout.zone) if self.layout.zone else None
        posts = []
        for count, (number, author, time, text, edited, deleted) in enumerate(parts, 1):
            place = f"post {number or count}"
            if text is None or not (time or (author and number and _has_words(text))):
                continue  # It is what is left of a hidden post, or an advertisement.
            if not time:
                raise self.damaged(place, "time")
            post = self.file.post(
                Person(author or UNKNOWN_AUTHOR),
                time,
                text,
                place,
                id=number,
                markup=read_html,
                edited=edited,
                deleted=deleted,
                link=self.link.replace("{id}", number) if number else "",
                stated_zone=zone,
            )
            posts.append(post)
        return posts

    def take(self, node: "LexborNode") -> _Parts:
        """Takes a post out of the page. Its text goes first, so that it cannot pass for a date."""
        layout, text = self.layout, None
        if content := _text_of(node, layout):
            text = content.inner_html or ""
            if layout.signature:
                text = text.partition(layout.signature)[0]
            content.decompose(recursive=False)
        author = _author_of(node, layout)
        time = _time_of(node, layout, author)
        edited, deleted = bool(_first(node, layout.edited)), bool(_first(node, layout.deleted))
        parts = _Parts(_number_of(node, layout), author, time, text, edited, deleted)
        node.decompose(recursive=False)
        return parts

    def is_cut_off(self) -> bool:
        assert self.file.page
        return b"</html>" not in self.file.page.raw_html.lower()

    def damaged(self, place: str, part: str) -> InputError:
        return InputError(
            f"{self.file.name}, {place}: its {part} is missing. The page may be cut off: "
            "save it again, in the forum's default style."
        )


def _has_words(html: str) -> bool:
    return any(line.spans for line in read_html(html))


def _text_of(post: "LexborNode", layout: ForumLayout) -> "LexborNode | None":
    for selector in layout.text:
        if content := post.css_first(selector):
            return content
    return None


def _author_of(post: "LexborNode", layout: ForumLayout) -> str:
    for selector in layout.author:
        for name in _values(post, selector):
            if not _NOT_A_NAME.fullmatch(name):
                return name
    return ""


def _time_of(post: "LexborNode", layout: ForumLayout, author: str) -> datetime | str:
    for selector in layout.time:
        if "@" in selector:
            if time := time_of(_first(post, selector)):
                return time
            continue
        for byline in post.css(selector):
            if time := time_in(byline, author):
                return time
    return ""


def _number_of(post: "LexborNode", layout: ForumLayout) -> str | None:
    if layout.id_prefix:
        return (post.id or "").removeprefix(layout.id_prefix)
    numbers = (_LAST_NUMBER.search(_first(post, selector)) for selector in layout.id)
    return next((number[1] for number in numbers if number), None)


def _base_of(file: ThreadFile) -> str:
    assert file.page and file.page.root
    return urljoin(file.address, _first(file.page.root, "base@href"))


def _first(node: "LexborNode", selector: str) -> str:
    return next(filter(None, _values(node, selector)), "") if selector else ""


def _values(node: "LexborNode", selector: str) -> Iterator[str]:
    css, _, attribute = selector.partition("@")
    for found in node.css(css) if css else [node]:
        value = found.attributes.get(attribute) if attribute else found.text()
        yield " ".join((value or "").split())
