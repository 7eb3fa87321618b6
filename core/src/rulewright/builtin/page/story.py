"""What happened, as the lines of a page."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from rulewright import GM, Block, Chronicle, Text

LONGEST_RUN = 40
"""Routine events no longer than this share a line."""
FEWEST_LATEST, MOST_LATEST = 3, 15


class Told(NamedTuple):
    step: int
    block: Block
    routine: bool = False
    private: bool = False
    working: str = ""
    to: str = ""
    """For the GM: who was told."""


class Latest(NamedTuple):
    told: list[Told]
    is_new: bool
    more: int
    """How many lines before these are left to the story."""


def story(chronicle: Chronicle, rounds: Iterable[Any]) -> list[tuple[str, list[Told]]]:
    """The title and the lines of each round in which the viewer saw something."""
    return [(one.title, list(_run_together(_told(chronicle, one)))) for one in rounds if one.log]


def latest(rounds: list[tuple[str, list[Told]]], since: int | None) -> Latest:
    """What happened after the step `since`, or else the last few results, in whole steps."""
    # The GM finds the players' own messages in the story.
    lines = [line for _, told in rounds for line in told if not line.to]
    if new := [line for line in lines if since is not None and line.step > since]:
        return Latest(new[-MOST_LATEST:], True, max(0, len(new) - MOST_LATEST))
    results = [line for line in lines if not line.routine][-FEWEST_LATEST:]
    recent = [line for line in lines if results and line.step >= results[0].step]
    return Latest(recent[-MOST_LATEST:], False, max(0, len(recent) - MOST_LATEST))


def _told(chronicle: Chronicle, one: Any) -> Iterator[Told]:
    named, viewer = chronicle.game.named, chronicle.viewer
    last = ""
    for item in one.log:
        entry = item.entry
        before, last = last, entry.read_by(viewer)
        block = named(entry.block or Text(entry.text))
        is_text = isinstance(block, Text)
        working = entry.detail(viewer) if is_text else ""
        # The GM is shown each action, which a receipt for it would only repeat.
        is_repeat = last == before or bool(working and before.endswith(f": {working}"))
        if (entry.routine and is_repeat) or (is_text and block.text == one.title):
            continue
        yield Told(
            item.step,
            block,
            routine=entry.routine,
            private=entry.to is not None and entry.kind != "action",
            working=named(working),
            to=named(", ".join(s for s in entry.to or () if s != GM)) if viewer == GM else "",
        )


def _run_together(lines: Iterable[Told]) -> Iterator[Told]:
    """Such as `Ana has posted. Bo has posted.` A count, such as a vote's, keeps its own line."""
    for brief, group in groupby(lines, key=lambda line: bool(_brief_words(line))):
        run = list(group)
        if brief:
            yield Told(run[-1].step, Text(" ".join(map(_brief_words, run))), routine=True)
        else:
            yield from run


def _brief_words(line: Told) -> str:
    if not isinstance(line.block, Text) or not line.routine or line.private or line.working:
        return ""
    text = line.block.text
    is_count = any(letter.isdigit() for letter in text)
    return text if len(text) <= LONGEST_RUN and text.endswith(".") and not is_count else ""
