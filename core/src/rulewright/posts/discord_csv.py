"""DiscordChatExporter's CSV, with commas as now or with semicolons as of old."""

import csv
import re

from ..kernel.errors import InputError
from .dates import read_dates
from .post import Person, ThreadPost

HEADER = re.compile(r'\s*(?=.{0,200}Author)(?=.{0,200}Content)[" ]*\w+[" ]*([,;\t])', re.I)
_DISCRIMINATOR = re.compile(r"#\d{4}$")


def read_discord_csv(text: str, name: str, day_first: bool | None) -> list[ThreadPost]:
    header = HEADER.match(text)
    assert header is not None
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    lines = (line[0] for line in re.finditer(r".*\n?", text.lstrip()))
    rows = csv.reader(lines, delimiter=header[1], strict=True)
    posts, places = [], []
    try:
        columns = [heading.strip().lower() for heading in next(rows)]
        for row in (row for row in rows if "".join(row).strip()):
            cells = dict(zip(columns, row, strict=False))
            user = _DISCRIMINATOR.sub("", cells["author"].strip())
            author = Person(user, account=cells.get("authorid", "").strip())
            posts.append((author, cells["date"], cells["content"]))
            places.append(f"{name}, line {rows.line_num}")
    except (csv.Error, KeyError) as error:
        problem = f"it has no {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{name}, line {rows.line_num}: {problem}. Export it again.") from error
    times = read_dates([date for _, date, _ in posts], places, day_first)
    return [
        ThreadPost(author, time, content, None, place)
        for (author, _, content), time, place in zip(posts, times, places, strict=True)
    ]
