"""Enemies who play themselves: a script is a list of actions, taken in turn and begun again."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, TypeAlias

from pydantic import Field

from rulewright import Fault, Names, Table

from .actions import Block, Deed, Dodge, Nothing, Regen, Use
from .means import Means
from .rows import SkillRow, UnitRow
from .sheets import Fighter, Skill

Aim: TypeAlias = Literal["random", "weakest", "strongest"]

_PLAIN: dict[str, Deed] = {a.verb: a for a in (Block(), Dodge(), Regen(), Nothing())}


class FoeRow(UnitRow):
    aim: Aim = Field(
        default="random",
        description="Whom it attacks: random, weakest (the least HP) or strongest (the most).",
    )


def script_of(typed: Sequence[str], kit: Iterable[SkillRow]) -> tuple[str, ...]:
    """The script as the sheet spells it. With none, the skills take turns."""
    skills = [row.name for row in kit if row.kind not in ("active", "passive")]
    names = Names([*skills, *_PLAIN])
    return tuple(names.same(word) or word for word in typed) or tuple(skills)


def script_faults(
    typed: Sequence[str], kit: Iterable[SkillRow], place: tuple[str | int, ...]
) -> Iterator[Fault]:
    skills = script_of((), kit)
    if skills:
        yield from Fault.unknown(place, typed, Names([*skills, *_PLAIN]), "action of this sheet")
    else:
        yield Fault(place[:2], "it has no skill to fight with. Add a [[skills]] row that it owns.")


def follow(
    script: Sequence[str],
    line: int,
    fighter: Fighter,
    foes: Sequence[Fighter],
    aim: Aim,
    table: Table,
    *,
    before: Sequence[str] = (),
    reach: Callable[[Skill], int] = lambda skill: skill.targets,
) -> tuple[Deed, int]:
    """The next action from `line` on that can be taken, or else Regen; and the line after it.

    `before` are the skills that it has chosen already, and `reach` says how many an attack takes.
    """
    means = Means(table.state, fighter)
    usable = {skill.name: skill for skill in means.usable(before)}

    def allowed(plain: Deed) -> bool:
        return means.stage.allows(fighter, plain) and table.allows(fighter.id, plain)

    for skipped in range(len(script)):
        word, after = script[(line + skipped) % len(script)], (line + skipped + 1) % len(script)
        if word in _PLAIN and allowed(_PLAIN[word]):
            return _PLAIN[word], after
        skill = usable.get(word)
        if skill is None or (skill.hostile and not foes):
            continue
        marks = _in_order(foes, aim, fighter, table) if skill.hostile else []
        use = Use(skill=word, targets=tuple(dict.fromkeys(f.id for f in marks))[: reach(skill)])
        if table.allows(fighter.id, use):
            return use, after
    return (Regen() if allowed(Regen()) else Nothing()), line


def _in_order(foes: Sequence[Fighter], aim: Aim, by: Fighter, table: Table) -> list[Fighter]:
    marks = list(foes)
    if aim == "random":
        table.shuffle(marks, by=by.id)
        return marks
    return sorted(marks, key=lambda foe: foe.hp if aim == "weakest" else -foe.hp)
