"""The combat's own hook implementations, around those of the effects."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, partial

from rulewright import EVERYONE, Audience, Damage, Table, Term, Turn, hook
from rulewright.toolkit.effects import EffectHooks

from .battlefield import Battlefield
from .events import Hit
from .properties import Chart, matchup
from .recovery import recover, vp_due
from .stage import FightStage
from .threshold import Charge, charge

BLOCK_PERCENT = 50
OVERDRIVE_BUFF = Fraction(103, 100)


class CombatHooks(EffectHooks):
    """`chart` is the property chart, and `round_kind` the turn after which meters come back."""

    def __init__(self, chart: Chart, round_kind: str) -> None:
        super().__init__(FightStage, round_kind)
        self.matchup = cache(partial(_labelled_matchup, chart))
        weaknesses = {pair: worth for pair, worth in chart.items() if worth > 0}
        self.weakness = cache(partial(_labelled_matchup, weaknesses))

    @hook
    def adjust_damage(self, state: Battlefield, table: Table, damage: Damage) -> list[Term]:
        if not isinstance(damage, Hit) or state is None:
            return super().adjust_damage(state, table, damage)
        stage = FightStage(state, table)
        terms = [*self._properties(stage, damage), *super().adjust_damage(state, table, damage)]
        if damage.overdriven:
            terms.append(Term.times(OVERDRIVE_BUFF, "Overdrive", to=damage.attacker.id))
        if damage.blocked:
            stopped = min(100, stage.adjusted(damage.defender, "block", BLOCK_PERCENT))
            terms.append(Term.times(Fraction(100 - stopped, 100), "block"))
        return terms

    def _properties(self, stage: FightStage, hit: Hit) -> Iterator[Term]:
        move = hit.skill.properties if hit.skill else hit.properties
        changes = (
            stage.modifiers(hit.attacker, "imbue", "neutral", hit=hit.cast) if hit.skill else []
        )
        for modifier in changes:
            stage.use(modifier)
        imbued = [name for m in changes if m.subject for name in m.subject.title().split("/")]
        if hit.healing or not (imbued or move):
            return
        is_neutral = changes and any(m.effect.verb.name == "neutral" for m in changes)
        look_up = self.weakness if is_neutral else self.matchup
        if found := look_up(tuple(imbued) or move, stage.properties(hit.defender)):
            yield Term.times(*found, to=[] if imbued else _knows_both(hit))

    @hook
    def after_damage(self, state: Battlefield, table: Table, damage: Damage) -> None:
        if state is not None and not damage.healing:
            blow = FightStage(state).blow(damage)
            if blow.defender:
                charge(blow.defender, Charge.DAMAGE_TAKEN * damage.amount, table)
            if blow.attacker and blow.attacker is not blow.defender:
                charge(blow.attacker, Charge.DAMAGE_DEALT * damage.amount, table)
        super().after_damage(state, table, damage)

    @hook
    def turn_started(self, state: Battlefield, table: Table, turn: Turn) -> None:
        if turn.kind == self.round_kind:
            for fighter in state.standing:
                charge(fighter, Charge.NEW_ROUND, table)
            super().turn_started(state, table, turn)

    @hook
    def turn_ended(self, state: Battlefield, table: Table, turn: Turn) -> None:
        if turn.kind != self.round_kind or state.is_over:
            return
        due = [(fighter, vp_due(fighter, table)) for fighter in state.standing]
        super().turn_ended(state, table, turn)
        for fighter, vp in due:
            recover(fighter, vp, table)


def _labelled_matchup(
    chart: Chart, move: tuple[str, ...], target: tuple[str, ...]
) -> tuple[Fraction, str] | None:
    _, factor, pairs = matchup(move, target, chart)
    label = ", ".join(f"{own} on {other}" for own, other in pairs)
    return None if factor == 1 else (factor, label if factor else f"immune: {label}")


def _knows_both(hit: Hit) -> Audience:
    """Who may see both the skill's properties and the target's."""
    skill_known = hit.cause in hit.attacker.revealed
    target_known = "properties" in hit.defender.revealed
    if skill_known and target_known:
        return EVERYONE
    if target_known:
        return [hit.attacker.id]
    return [hit.defender.id] if skill_known else []
