"""An IRC log, whose lines are like `2027-01-04T18:02:11 <Ana> vote Bo`."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from rulewright import Grid, Report
from rulewright.commands import Format, FormatOption, show
from rulewright.threads import ThreadFile, ThreadPost, read_threads

MESSAGE = re.compile(r"^(\d{4}-\d\d-\d\dT[\d:]+) <[@+]?(\S+)> (.*)", re.MULTILINE)
FIRST_LINE = re.compile(r"\d{4}-\d\d-\d\dT[\d:]+ [<*]")


def recognises(file: ThreadFile) -> bool:
    return bool(FIRST_LINE.match(file.start) and MESSAGE.search(file.start))


def posts(file: ThreadFile) -> Iterator[ThreadPost]:
    for number, line in enumerate(file.lines(), 1):
        if message := MESSAGE.match(line):  # The other lines say who has come and gone.
            time, author, text = message.groups()
            yield file.post(author, time, text, f"line {number}", unstyled=True)


def posters(thread: Path, output: FormatOption = Format.TEXT) -> None:
    """Count each author's posts in a thread of any format.

    Example: rulewright posters channel.log
    """
    authors = (post.author for file in read_threads([thread]) for post in file)
    counts = Counter(one if isinstance(one, str) else one.name for one in authors)
    show(Report([Grid(("Author", "Posts"), counts.most_common())], {"posts": counts}), output)
