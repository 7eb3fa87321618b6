"""Using a skill: what it costs, whom it goes to, and what it does to its user."""

from collections.abc import Collection, Iterable, Sequence

from rulewright import EVERYONE, Table
from rulewright.toolkit.effects import Cast

from .battlefield import Battlefield
from .blows import Attack, cast_of, meet
from .events import Missed, Used
from .language import LANGUAGE
from .means import Means
from .overdrive import end_if_empty, pay_vp
from .sheets import Fighter, Skill
from .stage import FightStage, stage_at
from .threshold import Charge, charge

MOST_HITS = 100


def launch(
    fighter: Fighter,
    skill: Skill,
    targets: Iterable[Fighter],
    table: Table,
    *,
    first: bool = False,
    spend: int = 0,
    when: str = "",
) -> list[Attack]:
    """Pays for a skill, rolls its damage and does what it does to its user.

    `first` marks the first action of a round, which in Overdrive costs no AP. Effects may send the
    attacks to others than the `targets`.
    """
    stage = stage_at(table)
    named = fitting = list(targets)
    for term in skill.requirements_of_target:
        fitting = [each for each in fitting if stage.holds(term, cast_of(skill, fighter, each))]
    obstacle = Means(table.state, fighter).obstacle(skill, fighter.vp + fighter.overdrive_vp)
    if obstacle or (named and not fitting):
        table.tell(Missed(when, fighter.id, skill.name, "fizzles"), to=EVERYONE)
        return []
    aim = _aim(stage, fighter, skill, fitting)
    cast = cast_of(skill, fighter, aim[0] if aim else None, when)
    if skill.ap and skill.effect:
        cast.noted["ap"] = fighter.ap.get(skill.name, skill.ap)
    overdriven = fighter.overdrive == "on"
    hits = min(MOST_HITS, stage.adjusted(fighter, "hits", 1, cast)) if skill.hostile else 1
    attacks = [
        Attack(fighter.id, target.id, skill, _damage(stage, skill, cast, target), overdriven)
        for target in aim
        for _ in range(hits)
    ]
    if skill.kind == "strong":
        charge(fighter, Charge.USED_STRONG, table)
    if skill.hostile and skill.kind != "active":
        charge(fighter, Charge.OFFENCE, table)
    pay_vp(fighter, skill.vp and max(0, stage.adjusted(fighter, "vp cost", skill.vp)), spend)
    if skill.ap and not (first and overdriven) and not stage.has(fighter, "no ap"):
        fighter.ap[skill.name] = fighter.ap.get(skill.name, skill.ap) - 1
    if not skill.aimed and not attacks:
        table.tell(Used(when, fighter.id, skill.name), to=EVERYONE)
    stage.fire("acts", fighter, tags=(skill.name, *skill.tags))
    stage.use_skill(cast)
    for attack in attacks:
        attack.noted = cast.noted
    return attacks


def land(
    attack: Attack,
    attacker: Fighter,
    defender: Fighter,
    guards: Collection[str],
    table: Table,
    when: str = "",
) -> bool:
    """Lands an attack on `block`, `dodge` or neither. Returns whether the defence succeeded."""
    return meet(stage_at(table), attack, attacker, defender, guards, when)


def affect(
    cell: str, cause: str, by: Fighter | None, on: Fighter, field: Battlefield, table: Table
) -> None:
    """Runs a cell that is no skill, such as a phase's or a trap's, with `on` for its `self`."""
    FightStage(field, table).run(Cast(cause, on, None, by, cell))


def finish(fighters: Iterable[Fighter], table: Table) -> None:
    """Closes an instant, in which these fighters used skills or were hit."""
    for fighter in list(fighters):
        if fighter.hp < 0:
            fighter.hp = 0
        if fighter.overdrive == "on":
            end_if_empty(fighter, table)


def _aim(
    stage: FightStage, fighter: Fighter, skill: Skill, named: list[Fighter]
) -> Sequence[Fighter]:
    if skill.spread:
        named = list(stage.meant(skill.spread, cast_of(skill, fighter, None)))
    if not skill.hostile or not named:
        return named
    for modifier in stage.modifiers(fighter, "taunt", "wild"):
        near = [
            f for f in stage.bodies() if f is not fighter and stage.place(f) == stage.place(fighter)
        ]
        if modifier.effect.verb.name == "taunt":
            near = [other for other in near if other is modifier.cast.by]
        elif skill.spread:
            continue
        if near:
            stage.use(modifier)
            return [stage.table.pick(near, by=fighter.id) if len(near) > 1 else near[0]]
    return named


def _damage(stage: FightStage, skill: Skill, cast: Cast[Fighter], target: Fighter) -> int:
    if isinstance(skill.damage, int):
        return skill.damage
    amount = LANGUAGE.amount(skill.damage)
    values = {}
    for path in amount.names:
        owner, _, name = path.partition(".")
        values[path] = stage.figure(cast.me if owner in ("self", "source") else target, name, cast)
    # A healing is negative damage, so a bonus to it must take the total further below zero.
    roll = stage.table.roll(
        stage.language.to_roll(amount),
        skill.name,
        kind="healing" if skill.heals else "damage",
        by=cast.me.id,
        under=skill.heals,
        values=values or None,
    )
    return roll.total
