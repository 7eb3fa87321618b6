"""Files and folders as posts, with each file's format told from its content."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Protocol

from ..kernel.errors import InputError
from ..plugins.discovery import installed, load
from .file import ThreadFile
from .html import read_html
from .post import ThreadPost

THREAD_FORMATS = "rulewright.thread_formats"
MOST_CHARACTERS = 100_000
_SAVED_BESIDE_A_PAGE = frozenset(".css .js .png .jpg .jpeg .gif .svg .webp .ico .db .ini".split())


class ThreadFormat(Protocol):
    """A module or an object, named by an entry point in `rulewright.thread_formats`.

    It may also have `next_page(file)`, which gives the address of a forum's next page, and
    `last_resort = True`, to be asked only about the files that no other format takes.
    """

    def recognises(self, file: ThreadFile) -> bool: ...

    def posts(self, file: ThreadFile) -> Iterable[ThreadPost]: ...


def read_threads(
    paths: Iterable[Path | str | ThreadFile], day_first: bool | None = None
) -> Iterator[Iterator[ThreadPost]]:
    """The posts of each file, in the file's own order. A file is read as its posts are taken."""
    formats = Formats()
    for given in paths:
        files = [given] if isinstance(given, ThreadFile) else _files_at(Path(given))
        for file in files:
            yield _when_asked(file, formats, day_first)


def _when_asked(
    file: ThreadFile, formats: "Formats", day_first: bool | None
) -> Iterator[ThreadPost]:
    """Even the format is told only then, so that one page at a time is in memory."""
    yield from posts_of(file, formats.of(file), day_first)


def _files_at(path: Path) -> Iterator[ThreadFile]:
    if str(path) == "-":
        return iter([ThreadFile(path, "standard input")])
    if not path.is_dir():
        return iter([ThreadFile(path)])
    files = [
        file
        for file in sorted(path.iterdir())
        if file.is_file()
        and not file.name.startswith(".")
        and file.suffix.lower() not in _SAVED_BESIDE_A_PAGE
    ]
    if not files:
        raise InputError(f"{path}: this folder is empty. Save the thread's pages in it.")
    return map(ThreadFile, files)


class Formats:
    """The installed formats. Those of other packages are asked first, so one can replace ours."""

    def __init__(self) -> None:
        entries = installed(THREAD_FORMATS)
        self._own = [name for name in entries if entries[name][0].module.startswith("rulewright.")]
        self._others = [name for name in entries if name not in self._own]

    def of(self, file: ThreadFile) -> ThreadFormat:
        last_resorts: list[ThreadFormat] = []
        failures = []
        for name in self._others + self._own:
            try:
                candidate: ThreadFormat = load(THREAD_FORMATS, name).loaded
            except InputError as error:  # One broken plugin must not stop the other formats.
                failures.append(str(error))
                continue
            if getattr(candidate, "last_resort", False):
                last_resorts.append(candidate)
            elif candidate.recognises(file):
                self._own.sort(key=lambda other: other != name)  # The next file is likely the same.
                return candidate
        for candidate in last_resorts:
            if candidate.recognises(file):
                return candidate
        raise InputError("\n".join([_no_posts(file), *failures]))


def _no_posts(file: ThreadFile) -> str:
    if not file.start:
        return f"{file.name}: this file is empty. Save the thread again."
    if file.page:
        return (
            f"{file.name}: this page has no posts. Save a page of the thread, as HTML, while you "
            "are logged in. `rulewright list` shows the forums that can be read."
        )
    return (
        f"{file.name}: no posts found. A thread is a saved forum page, an export or a copy of a "
        "Discord channel, a log, or posts that each begin with a line such as: "
        "[2027-01-04 18:02] Dan"
    )


def posts_of(file: ThreadFile, kind: ThreadFormat, day_first: bool | None) -> Iterator[ThreadPost]:
    for post in file.read_with(kind.posts, day_first):
        if len(post.text) > MOST_CHARACTERS:
            _check_length(post)
        yield post


def _check_length(post: ThreadPost) -> None:
    """A forum's own tags do not count, unless they are ten times the limit."""
    length = len(post.text)
    if post.markup is read_html and length <= 10 * MOST_CHARACTERS:
        length = sum(len(span.text) for line in post.lines() for span in line.spans)
    if length > MOST_CHARACTERS:
        raise InputError(
            f"{post.place}: the post by {post.author} has {length:,} characters, "
            f"and the limit is {MOST_CHARACTERS:,}. Shorten it in the file."
        )
