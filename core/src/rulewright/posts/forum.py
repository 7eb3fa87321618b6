"""Saved pages of a phpBB or XenForo 2 forum."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import unescape
from itertools import chain, pairwise

from ..kernel.errors import InputError
from .dates import PHPBB, read_date, read_dates
from .html import read_html, words_in
from .post import Person, ThreadPost


def _opening(tag: str, css_class: str) -> re.Pattern[str]:
    """Finds what the selector `tag.css_class` does. A post's own words cannot hold a `<`."""
    return re.compile(rf"""<{tag}\s[^<>]*?class=["']?(?:[\w-]+\s+)*{css_class}(?![\w-])[^<>]*>""")


_PHPBB_POST = re.compile(r"""<div\s(?:[^<>]*\s)?id=["']?p(\d+)["'\s>]""")
_PHPBB_BYLINE = _opening("p", "author")
_PHPBB_CONTENT = _opening("div", "content")
_PHPBB_EDIT = _opening("div", "notice")
_PHPBB_USER = re.compile(r"""class=["']?username(?:-coloured)?["'\s][^<>]*>([^<>]+)""")
_PHPBB_PROFILE = re.compile(r"postprofile[^<>]*>\s*<dt\b[^<>]*>(.*?)</dt>", re.S)
_STRONG = re.compile(r"<strong\b[^<>]*>(.*?)</strong>", re.S)
_BEFORE_TIME = re.compile("»|&raquo;|&#187;|&#x[bB]{2};")

_XENFORO_POST = _opening("article", "message--post")
_XENFORO_AUTHOR = re.compile(r"""data-author=(?:"([^"]*)"|'([^']*)')""")
_XENFORO_ID = re.compile(r"""["'](?:js-)?post-(\d+)""")
_XENFORO_CONTENT = _opening("div", "bbWrapper")
_XENFORO_EDIT = _opening("div", "message-lastEdit")

_TIME = re.compile(r"""<time\s[^<>]*?datetime=["']([^"']+)""")
_name_in = lru_cache(maxsize=1024)(words_in)
_NESTING = re.compile(r"<(/?)(div|blockquote)\b")


def read_forum(text: str, name: str, day_first: bool | None) -> list[ThreadPost]:
    if posts := list(_phpbb(text, name, day_first)) or list(_xenforo(text, name)):
        return posts
    raise InputError(
        f"{name}: this page has no posts. Save a page of a phpBB or XenForo 2 thread, as HTML, "
        "while you are logged in. Export a Discord channel as JSON, CSV or text."
    )


def _phpbb(text: str, name: str, day_first: bool | None) -> Iterator[ThreadPost]:
    posts, times, places = [], [], []
    for opening, post in _cut(text, _PHPBB_POST):
        place = f"{name}, post p{opening[1]}"
        if not (content := _PHPBB_CONTENT.search(post)):
            raise _damaged(place, "text")
        who, when = _byline(post[: content.start()])
        if not who or not when:
            raise _damaged(place, "time" if who else "author")
        source, end = _inside(post, content.end())
        edited = bool(_PHPBB_EDIT.search(post, end))
        posts.append((Person(who), source, opening[1], edited))
        times.append(when)
        places.append(place)
    for (author, source, number, edited), time, place in zip(
        posts, read_dates(times, places, day_first), places, strict=True
    ):
        yield ThreadPost(author, time, source, number, place, read_html, (), edited)


def _byline(head: str) -> tuple[str, str]:
    """The author and the time. MafiaScum's byline has the post's number, and may have no name."""
    opening = _PHPBB_BYLINE.search(head)
    line = head[opening.end() :].partition("</p>")[0] if opening else ""
    *who, when = _BEFORE_TIME.split(line)
    names = [n for n in map(_name_in, _STRONG.findall(who[0] if who else line)) if n[:1] != "#"]
    if not names and (beside := _PHPBB_USER.search(head) or _PHPBB_PROFILE.search(head)):
        names = [_name_in(beside[1])]
    if exact := _TIME.search(head):
        when = exact[1]
    else:
        when = usual[0] if (usual := PHPBB.search(when)) else words_in(when)
    return "".join(names[-1:]), when


def _xenforo(text: str, name: str) -> Iterator[ThreadPost]:
    for count, (opening, post) in enumerate(_cut(text, _XENFORO_POST), 1):
        number = found[1] if (found := _XENFORO_ID.search(opening[0])) else None
        place = f"{name}, post {number or count}"
        author = _XENFORO_AUTHOR.search(opening[0])
        # The author's box may show when they joined, and comes before the post's own heading.
        heading = max(post.find("message-attribution"), 0)
        content = _XENFORO_CONTENT.search(post, max(post.find("message-body"), 0))
        time = _TIME.search(post, heading)
        if not author or not content or not time:
            raise _damaged(place, "author" if not author else "time" if content else "text")
        source, end = _inside(post, content.end())
        yield ThreadPost(
            Person(unescape(author[1] or author[2] or "")),
            read_date(time[1], place, None),
            source,
            number,
            place,
            read_html,
            edited=bool(_XENFORO_EDIT.search(post, end)),
        )


def _cut(text: str, opening: re.Pattern[str]) -> Iterator[tuple[re.Match[str], str]]:
    """Each post, up to the next, so that a tag left open in one cannot reach another."""
    for this, following in pairwise(chain(opening.finditer(text), [None])):
        assert this is not None
        yield this, text[this.end() : following.start() if following else None]


def _inside(post: str, start: int) -> tuple[str, int]:
    """What is in the div whose opening tag ends at `start`, and where that ends."""
    opened: list[str] = []
    for tag in _NESTING.finditer(post, start):
        if not tag[1]:
            opened.append(tag[2])
        elif opened and tag[2] in (opened[-1], "blockquote"):
            while opened and opened.pop() != tag[2]:
                pass
        elif not opened and tag[2] == "div":
            return post[start : tag.start()], tag.start()
    return post[start:], len(post)


def _damaged(place: str, part: str) -> InputError:
    return InputError(f"{place}: its {part} is missing, so the page is cut off. Save it again.")
