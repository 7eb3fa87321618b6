"""Every die on record, thrown again from the seed. This needs none of the rules."""

import json
from collections.abc import Iterable, Mapping

from ...dice import Source
from ...kernel.table import stream
from ...report.audit import Findings, Problem
from ..steps import SavedStep
from .damage import DAMAGE


def check_dice(seed: bytes, steps: Iterable[SavedStep], findings: Findings) -> None:
    """Steps that were undone or rewritten are checked too, and account for the streams they used.

    An owner's streams are used in order, and each by one step in force. So a GM cannot pick
    a stream for its dice.
    """
    used: set[tuple[str, int]] = set()
    in_force: set[tuple[str, int]] = set()
    count = 0
    for step in steps:
        try:
            numbers: dict[str, int] = json.loads(step.streams)
            sources = {owner: stream(seed, owner, number) for owner, number in numbers.items()}
            drawn = json.loads(step.drawn)
            problem = _wrong_face(drawn, sources)
            for owner, number in numbers.items():
                skipped = number > 0 and (owner, number - 1) not in used
                if skipped or (step.live and (owner, number) in in_force):
                    problem = problem or "its dice are not the next ones of their owner."
                used.add((owner, number))
                if step.live:
                    in_force.add((owner, number))
            count += len(drawn) if step.live else 0
        except DAMAGE:
            problem = "its record of dice is damaged."
        if problem:
            findings.problems.append(Problem(step.number, problem))
    findings.dice = count


def _wrong_face(drawn: list[list[object]], sources: Mapping[str, Source]) -> str:
    for number, (sides, face, *owner) in enumerate(drawn, 1):
        if not isinstance(sides, int) or not 0 < sides < 2**256:
            raise ValueError(sides)
        if face != (true := sources[str(owner[0]) if owner else ""].face(sides)):
            return f"die {number}, a d{sides}, is on record as {face}. The seed gives {true}."
    return ""
