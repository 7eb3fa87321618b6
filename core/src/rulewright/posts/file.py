"""One file of a thread, as a thread format is given it."""

import codecs
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from ..files import MB, Decoded, decode, read_bytes, too_large, unreadable
from ..kernel.errors import InputError
from .date_order import DateOrder, Survey
from .dates import day_and_month, reading_of
from .html import parse_page
from .post import Person, ThreadPost

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser

MOST_MB = 200
MOST_PAGE_MB = 50
LONGEST_LINE = 1_000_000
_SAMPLE = 2 * MB
"""The bytes from which the encoding of a long file is told."""
_START = 64_000
_NOT_ASCII = bytes(range(128, 256))


class ThreadFile:
    """A file's text and its dates. `source` is a path, or the bytes of an upload or a download."""

    def __init__(self, source: Path | bytes, name: str = "", *, address: str = "") -> None:
        self.name = name or (str(source) if isinstance(source, Path) else "the thread")
        self.address = address
        """Where it was fetched from, if it was."""
        self.saved = datetime.now()
        """When it was saved, by the clock of this machine. That day is the file's "Today"."""
        if isinstance(source, Path) and not source.is_file():
            source = read_bytes(source, "thread", MOST_MB)  # A pipe can be read only once.
        if isinstance(source, Path):
            status = source.stat()
            self._size, self.saved = status.st_size, datetime.fromtimestamp(status.st_mtime)
        else:
            self._size = len(source)
        if self._size > MOST_MB * MB:
            raise too_large(self.name, "thread", MOST_MB)
        self._source = source
        self._reader: Reader = lambda file: ()
        self._option: bool | None = None
        self._order: DateOrder | None = None

    @cached_property
    def start(self) -> str:
        """The first pages of the text, from which a format can tell its own files."""
        text = self._decoded.text.lstrip()[:_START]
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def lines(self) -> Iterator[str]:
        """Each line, without its line end, as a stream."""
        with self.open() as stream:
            while line := stream.readline(LONGEST_LINE):
                if len(line) == LONGEST_LINE:
                    problem = f"a line may have {LONGEST_LINE:,} characters at most"
                    raise InputError(f"{self.name}: {problem}. Shorten it in the file.")
                yield line.removesuffix("\n")

    @contextmanager
    def open(self) -> Iterator[IO[str]]:
        """The text as a stream."""
        encoding = self._decoded.encoding
        try:
            with io.TextIOWrapper(self._bytes(), encoding) as stream:
                if stream.read(1) != "\ufeff":
                    stream.seek(0)
                yield stream
        except UnicodeDecodeError as error:
            problem = f"it begins as {encoding.upper()}, and goes on in another encoding"
            raise InputError(f"{self.name}: {problem}. Save it as UTF-8.") from error

    @cached_property
    def page(self) -> "LexborHTMLParser | None":
        """The file as a selectolax tree, if it is HTML. A page is read whole."""
        return parse_page(self._decoded.text, self.name) if self._is_html else None

    def post(
        self, author: Person | str, time: datetime | str, text: str, place: str, **fields: Any
    ) -> ThreadPost:
        """A post of this file. `time` may be words in any language, and `place` is like "line 4".

        `fields` are the other fields of `ThreadPost`.
        """
        place = f"{self.name}, {place}"
        if isinstance(time, str):
            day_first, is_option = self._day_first(time, place)
            words = time
            time, is_relative = reading_of(words, place, day_first, self.saved)
            if is_relative and not time.tzinfo and (stated := fields.get("stated_zone")):
                today_there = self.saved.astimezone(stated.zone).replace(tzinfo=None)
                time = reading_of(words, place, day_first, today_there).time
            if is_relative or is_option:
                fields = {"relative_day": is_relative, "ambiguous_date": is_option, **fields}
        return ThreadPost(author, time, text, place=place, **fields)

    def read_with(self, reader: "Reader", day_first: bool | None) -> Iterable[ThreadPost]:
        """Gives the file to a format's `posts`. `day_first` is the game's option."""
        self._reader, self._option = reader, day_first
        return reader(self)

    def _day_first(self, words: str, place: str) -> tuple[bool, bool]:
        """Which way round a date is, and whether only the option says so."""
        numbers = day_and_month(words)
        if not numbers or numbers.first == numbers.second:
            return True, False
        if self._order is None:
            self._order = self._look_ahead(words, place)
        self._order.check(words, numbers, place)
        return self._order.day_first, self._order.is_option

    def _look_ahead(self, words: str, place: str) -> DateOrder:
        """Reads the file a second time, until a date shows which way round day and month are."""
        twin = _SurveyedFile(self._source, self.name)
        survey = twin.survey = Survey()
        for _ in self._reader(twin):
            if survey.shown:
                break
        if not survey.shown and self._option is None and twin.page:
            survey.see_page(node.text(deep=False) for node in twin.page.css("body :not(script)"))
        return survey.order(self._option, words, place)

    def _bytes(self) -> IO[bytes]:
        if isinstance(self._source, bytes):
            return io.BytesIO(self._source)
        try:
            return self._source.open("rb")
        except OSError as error:
            raise unreadable(self._source, "thread", error) from error

    @cached_property
    def _sample(self) -> bytes:
        with self._bytes() as stream:
            return stream.read(min(self._size, _SAMPLE))

    @cached_property
    def _is_html(self) -> bool:
        # Without its byte order mark and its zeros, UTF-16 begins as any other page does.
        head = self._sample[:2000].replace(b"\0", b"").lstrip(_NOT_ASCII).lstrip().lower()
        if head.startswith(b"<"):
            return b"<!" in head or b"</" in head or b"=" in head.partition(b">")[0]
        return b"\n<!doctype html" in head and not head.startswith((b"[", b"{", b"="))

    @cached_property
    def _decoded(self) -> Decoded:
        """All of a page, or the start of any other file."""
        data = self._sample
        if self._is_html and self._size > MOST_PAGE_MB * MB:
            raise too_large(self.name, "page of HTML", MOST_PAGE_MB)
        if self._size > len(data):
            if self._is_html:
                with self._bytes() as stream:
                    data = stream.read()
            elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                data = data[:_START]
            else:
                data = data.rstrip(_NOT_ASCII)  # The sample may end inside a character.
        return decode(data, self.name, "thread", is_html=self._is_html)


Reader = Callable[[ThreadFile], Iterable[ThreadPost]]


class _SurveyedFile(ThreadFile):
    """A file whose dates are only looked at."""

    survey: Survey

    def _day_first(self, words: str, place: str) -> tuple[bool, bool]:
        self.survey.see(words, place)
        numbers = day_and_month(words)
        return bool(numbers and numbers.day_first), False
