"""The commitment, the dice and the replay, and a list of what they cannot vouch for."""

import json
from collections.abc import Iterator, Sequence

from ...kernel.seats import GM
from ...report.audit import Findings, Listed, Problem
from ..commitment import commitment
from ..steps import SavedStep, saved_steps
from ..store import Store
from .damage import DAMAGE
from .dice import check_dice
from .handout import NOTE, is_note
from .replay import replay


def verify(store: Store, posted: str | None) -> Findings:
    """`posted` is the commitment that the players were given."""
    findings = Findings(position=store.position, posted=bool(posted))
    findings.steps = store.position.counts.total
    steps = list(saved_steps(store.db, "1 ORDER BY id"))
    try:
        findings.commitment = commitment(store.db)
        listed = list(_to_list(store, steps, findings))
    except DAMAGE:
        findings.problems.append(Problem(None, "Its seed, setup or log is damaged."))
        return findings
    (printed,) = store.db.execute("SELECT commitment FROM game").fetchone()
    if findings.commitment != (promised := posted or printed):
        reason = f"Its seed and setup give the commitment {findings.commitment}, not {promised}."
        findings.problems.append(Problem(None, reason))
    check_dice(store.seed, steps, findings)
    replay(store, [step for step in steps if step.live], findings)
    findings.listed += [item._replace(text=store.game.roster.named(item.text)) for item in listed]
    first_of_step = {problem.step: problem for problem in reversed(findings.problems)}
    findings.problems = sorted(first_of_step.values(), key=_in_order)
    return findings


def _in_order(problem: Problem) -> int:
    return -1 if problem.step is None else problem.step


def _to_list(store: Store, steps: Sequence[SavedStep], findings: Findings) -> Iterator[Listed]:
    by_command: dict[int, list[SavedStep]] = {}
    for step in steps:
        by_command.setdefault(step.command, []).append(step)
    last = 0
    for command, kind, summary, status, times_undone, rewrite in store.db.execute(
        "SELECT id, kind, summary, status, times_undone, rewrite FROM commands ORDER BY id"
    ):
        own = by_command.pop(command, [])
        news = [step for step in own if not step.again]
        last = news[0].number if news else last
        if status == "done" and (rewrite or kind == "rule"):
            yield Listed(last, "rewrite" if rewrite else "rule", summary)
        for step in own:
            if status != "done" and step.live:
                findings.problems.append(Problem(step.number, "it stands, but was taken back."))
            elif status != "done" and not step.again:
                rolled = ", after its dice were rolled" if step.drawn != "[]" else ""
                yield Listed(step.number, "undone", f"{_words(step)}{rolled}")
            elif step.live:
                if times_undone and not step.again:
                    yield Listed(step.number, "redone", _words(step))
                yield from _by_hand(step)
    for orphans in by_command.values():
        findings.problems.append(Problem(orphans[0].number, "its command is missing."))


def _words(step: SavedStep) -> str:
    return f"{step.seat}: {NOTE if is_note(step.seat, step.action) else step.action}"


def _by_hand(step: SavedStep) -> Iterator[Listed]:
    if step.entered:
        faces = ", ".join(map(str, json.loads(step.entered)))
        yield Listed(step.number, "by_hand", f"{_words(step)} ({faces})")
    if step.kind == "edit":
        yield Listed(step.number, "edit", json.loads(step.events)[1][1])
    elif step.kind == "update":
        yield Listed(step.number, "update", json.loads(step.events)[1][1])
    elif step.seat == GM and step.action.startswith("adjust "):
        yield Listed(step.number, "ruling", step.action)
