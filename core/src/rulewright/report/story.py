"""Events, for one viewer."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..blocks import Block, Text
from ..game.game import Game
from ..game.news import LogEntry
from ..kernel.seats import GM, Viewer


class Logged(NamedTuple):
    step: int
    entry: LogEntry
    taken_back: bool = False


class StepCounts(dict[str, int]):
    """A viewer counts only the steps in which they saw an event, so no number betrays a secret.

    The empty key counts the public steps, and a player's seat the further ones that they saw.
    """

    def count(self, entries: Sequence[LogEntry], steps: int = 1) -> None:
        audiences = [entry.to for entry in entries]
        witnesses = [""] if None in audiences else [seat for to in audiences for seat in to or ()]
        for key in dict.fromkeys([GM, *witnesses]):
            self[key] = self.get(key, 0) + steps

    @property
    def total(self) -> int:
        return self.get(GM, 0)

    def of(self, viewer: Viewer) -> int:
        own = self.get(viewer, 0) if viewer else 0
        return own if viewer == GM else own + self.get("", 0)


def warning_for(viewer: Viewer) -> list[Block]:
    return [Text("For the GM only: do not post", "heading")] if viewer == GM else []


def entry_blocks(game: Game, entry: LogEntry, viewer: Viewer) -> Iterator[Block]:
    if viewer == GM and entry.to and GM not in entry.to:
        # The player's copy is in the outbox. The GM's is one line, which says who has it.
        yield game.named(Text(f"To {', '.join(entry.to)}: {entry.read_by(viewer)}", "quiet"))
    elif isinstance(entry.block, Text) and entry.block.style == "death":
        yield game.named(Text(entry.read_by(viewer), "death"))
    elif entry.block:
        yield game.named(entry.block)
    else:
        yield game.named(Text(entry.read_by(viewer), "item" if entry.to is None else "plain"))


def story(
    game: Game, log: Iterable[Logged], viewer: Viewer, *, numbered: bool = False
) -> list[Block]:
    blocks: list[Block] = []
    last = None
    for step, entry, taken_back in log:
        if numbered and (step != last or entry.kind == "action"):
            blocks.append(Text(f"Step {step}{' (taken back)' if taken_back else ''}", "quiet"))
        last = step
        blocks += entry_blocks(game, entry, viewer)
    return blocks


def story_data(game: Game, log: Iterable[Logged], viewer: Viewer) -> list[dict[str, object]]:
    return [
        {"step": step, "kind": entry.kind, "text": game.named(entry.read_by(viewer))}
        | ({"taken_back": True} if taken_back else {})
        for step, entry, taken_back in log
    ]
