"""Every die on record, thrown again from the seed. This needs none of the rules."""

import json
from collections.abc import Sequence

from ..dice import Keyed
from ..save.history import Past, Step
from .findings import DAMAGE, Findings, Problem


def check_rolls(seed: bytes, commands: Sequence[Past], findings: Findings) -> None:
    """Undone steps are checked too, each against the stream that it had at the time."""
    streams = 0
    for command in commands:
        stream = streams if command.in_force else None
        for step in command.steps:
            try:
                if drawn := [die for die in json.loads(step.drawn) if not any(die[2:])]:
                    stream = _first_stream(command) if stream is None else stream
                    _check_faces(Keyed(seed, stream), drawn, step, findings)
                    stream += 1
            except DAMAGE:
                findings.problems.append(Problem(step.number, "its record of dice is damaged."))
        if command.in_force and stream is not None:
            streams = stream


def _first_stream(command: Past) -> int:
    before = {tuple(path): old for path, _, old, _ in json.loads(command.patch)}
    return int(before["record", "draws"])


def _check_faces(source: Keyed, drawn: list[list[int]], step: Step, findings: Findings) -> None:
    findings.dice += len(drawn)
    for number, (sides, face, *_) in enumerate(drawn, 1):
        if not 0 < sides < 2**256:
            raise ValueError(sides)
        if face != (true := source.face(sides)):
            reason = f"die {number}, a d{sides}, is on record as {face}. The seed gives {true}."
            findings.problems.append(Problem(step.number, reason))
            return
