"""The effects' part in the four families of hooks. A ruleset lists one `EffectHooks`."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from ...kernel.action import Action
from ...kernel.damage import Damage, Limit, Term
from ...kernel.hooks import hook
from ...kernel.roll import Roll
from ...kernel.seats import EVERYONE, Audience, Seat
from ...kernel.table import Table
from ...kernel.turn import Turn
from .cast import Blow, Cast, Modifier
from .rules import CHANGES
from .stage import Stage
from .standing import ON_ATTACK, among

_SHARING = ("protect", "redirect")
_ON_DEFENCE = ("cancel", "convert", "cap", *_SHARING, "absorb", "buffer", "survive", "reflect")
"""In the order in which they act."""
_ON_HITS_ONLY = (*_SHARING, "reflect")
_STOPPING = ("miss", "cancel", "convert", "immune")


@dataclass(slots=True, kw_only=True)
class _Guard(Limit):
    """A flag's part in a hit, kept with the hit until it has landed."""

    modifier: Modifier[Any]


def was_stopped(damage: Damage, by: Collection[str] = _STOPPING) -> bool:
    """Whether an effect cancelled a hit, so that the rest of its skill must not land either."""
    return any(isinstance(g, _Guard) and _verb(g) in by for g in damage.limits)


class EffectHooks:
    """`round_kind` is the kind of turn that durations count. With None, the ruleset itself calls
    `start_round` and `end_round`."""

    def __init__(self, stage: type[Stage[Any]], round_kind: str | None = None) -> None:
        self.stage, self.round_kind = stage, round_kind
        # Every listed move passes through a `check_action`, so there is one only if it has work.
        if stage.attempts is not Stage.attempts:
            self.check_action = hook(_ban_checker(stage))

    @hook
    def turn_started(self, state: Any, table: Table, turn: Turn) -> None:
        if turn.kind == self.round_kind:
            self.stage(state, table).start_round()

    @hook
    def turn_ended(self, state: Any, table: Table, turn: Turn) -> None:
        if turn.kind == self.round_kind:
            self.stage(state, table).end_round()

    @hook
    def before_roll(self, state: Any, table: Table, roll: Roll) -> None:
        if state is None or roll.kind in (None, "chance"):
            return
        stage = self.stage(state, table)
        stats = f"{roll.kind} rolls", "rolls"
        if stage.heeds(*stats) and (body := stage.find(roll.by)) is not None:
            for modifier in stage.modifiers(body, *stats):
                roll.add(modifier.amount, modifier.label)
                stage.use(modifier)

    @hook
    def adjust_damage(self, state: Any, table: Table, damage: Damage) -> list[Term]:
        stage = self.stage(state, table)
        if state is None or (blow := stage.blow(damage)).defender is None:
            return []
        return list((_healing_terms if damage.healing else _hit_terms)(stage, blow, damage))

    @hook
    def after_damage(self, state: Any, table: Table, damage: Damage) -> None:
        if state is None:
            return
        stage = self.stage(state, table)
        blow = stage.blow(damage)
        attacker, defender, amount = blow.attacker, blow.defender, damage.amount
        if defender is None:
            return
        if damage.healing:
            if amount:
                stage.fire("healed", defender, attacker, amount)
                if attacker is not None:
                    stage.fire("heals", attacker, defender, amount)
        else:
            tags = _tags(stage, blow, damage)
            _remember(stage, blow, damage)
            for guard in damage.limits:
                if isinstance(guard, _Guard):
                    _follow_up(stage, blow, damage, guard)
            if blow.attack and attacker is not None and not was_stopped(damage):
                stage.fire("hit", defender, attacker, amount, tags)
                stage.fire("hits", attacker, defender, amount, tags)
            if amount:
                stage.fire("damaged", defender, attacker, amount, tags)
        stage.fire(CHANGES, defender)


def _ban_checker(kind: type[Stage[Any]]) -> Callable[..., None]:
    def check_action(state: Any, seat: Seat, action: Action) -> None:
        stage = kind(state)
        if (bans := list(stage.attempts(seat, action))) and (body := stage.find(seat)) is not None:
            stage.forbid(body, *bans)

    return check_action


def _verb(guard: _Guard) -> str:
    return guard.modifier.effect.verb.name


def _tags(stage: Stage[Any], blow: Blow[Any], damage: Damage) -> list[str]:
    is_repeated = blow.attack and damage.cause in stage.load(blow.defender).hit_by
    return [*blow.tags, damage.cause, *(["repeated"] if is_repeated else [])]


def _audience(stage: Stage[Any], modifier: Modifier[Any]) -> Audience:
    held = modifier.cast.held
    if held and held.hidden:
        giver = modifier.cast.by
        return stage.audience(modifier.holder if giver is None else giver)
    is_private = modifier.cast.secret or (held and stage.is_private(held))
    return stage.audience(modifier.holder) if is_private else EVERYONE


def _term(stage: Stage[Any], modifier: Modifier[Any]) -> Term:
    stage.use(modifier)
    to = _audience(stage, modifier)
    if modifier.effect.how == "percent":
        return Term.times(Fraction(max(0, 100 + modifier.amount), 100), modifier.label, to=to)
    return Term.plus(modifier.amount, modifier.label, to=to)


def _healing_terms(stage: Stage[Any], blow: Blow[Any], damage: Damage) -> Iterator[Term]:
    if blow.attacker is not None:
        cast = Cast(damage.cause, blow.attacker, blow.defender)
        for modifier in stage.modifiers(blow.attacker, "healing given", hit=cast):
            yield _term(stage, modifier)
    cast = Cast(damage.cause, blow.defender, blow.attacker)
    for modifier in stage.modifiers(
        blow.defender, "healing received", "cannot be healed", hit=cast
    ):
        if modifier.effect.verb.kind == "flag":
            yield Term.times(0, modifier.label, to=_audience(stage, modifier))
        else:
            yield _term(stage, modifier)


def _hit_terms(stage: Stage[Any], blow: Blow[Any], damage: Damage) -> Iterator[Term]:
    """Yields the changes to a hit's size, and puts the flags that meet it among its limits."""
    is_changed_by_cell = blow.cast and stage.language.read(blow.cast.cell).says(*ON_ATTACK)
    if not (is_changed_by_cell or stage.heeds(*ON_ATTACK, "taken", "immune", *_ON_DEFENCE)):
        return
    attacker, defender, tags = blow.attacker, blow.defender, _tags(stage, blow, damage)
    found: list[Modifier[Any]] = []
    if blow.attack and attacker is not None:
        cast = (blow.cast or Cast(damage.cause, attacker)).toward(defender)
        cast.tags, cast.damage = tags, damage.base
        found += stage.modifiers(attacker, *ON_ATTACK, hit=cast)
    verbs = {modifier.effect.verb.name for modifier in found}
    cast = Cast(damage.cause, defender, attacker, tags=tags, damage=damage.base)
    is_own_cost = attacker is defender and not blow.attack
    for modifier in stage.modifiers(defender, "taken", "immune", *_ON_DEFENCE, hit=cast):
        effect, verb = modifier.effect, modifier.effect.verb.name
        if verb == "immune":
            applies = among(modifier.subject, tags)
        elif verb == "survive":
            applies = True
        elif "miss" in verbs or (blow.aimed and verb in _SHARING and modifier.amount >= 100):
            applies = False
        elif blow.attack:
            is_invulnerable = verb == "cancel" and not effect.hits_only
            is_passed = not (effect.hostile or is_invulnerable or verb == "reflect")
            applies = not (is_passed and "true damage" in verbs)
        else:
            is_named = any(each.of == "hit" for each in modifier.rule.conditions)
            applies = is_named or not (effect.hits_only or verb in _ON_HITS_ONLY or is_own_cost)
        if applies:
            found.append(modifier)
    if not found:
        return
    order = ("miss", "ceiling", "immune", *_ON_DEFENCE, "lifesteal", "true damage")
    flags = [modifier for modifier in found if modifier.effect.verb.kind == "flag"]
    for modifier in sorted(flags, key=lambda each: order.index(each.effect.verb.name)):
        damage.limits.append(_guard(stage, modifier, defender))
    for modifier in found:
        if modifier.effect.verb.kind == "stat":
            term = _term(stage, modifier)
            if modifier.amount:
                yield term


def _guard(stage: Stage[Any], modifier: Modifier[Any], defender: Any) -> _Guard:
    guard = _Guard(label=modifier.label, to=_audience(stage, modifier), modifier=modifier)
    match modifier.effect.verb.name:
        case "cap" | "ceiling":
            guard.leaves = modifier.amount
        case "survive":
            guard.leaves = max(0, stage.value(defender, "hp") - modifier.amount)
            guard.over = stage.value(defender, "hp") - 1
        case "absorb":
            guard.soaks = modifier.amount
        case "buffer":
            guard.share = Fraction(min(100, modifier.amount), 100)
            guard.soaks = stage.level(defender, modifier.effect.name)
        case "protect" | "redirect":
            is_possible = stage.sharer(modifier, defender) is not None
            guard.share = Fraction(min(100, modifier.amount), 100) if is_possible else Fraction(0)
        case "reflect" | "lifesteal" | "true damage":
            guard.soaks = 0
    return guard


def _remember(stage: Stage[Any], blow: Blow[Any], damage: Damage) -> None:
    load = stage.load(blow.defender)
    load.note("taken_now", damage.amount)
    load.note("taken_ever", damage.amount)
    if blow.attack:
        load.history["last_hit"] = damage.amount
        if damage.cause not in load.hit_by:
            load.hit_by.append(damage.cause)
    if blow.attacker is not None and blow.attacker is not blow.defender:
        load.last_attacker = stage.name(blow.attacker)
        dealer = stage.load(blow.attacker)
        dealer.note("dealt_now", damage.amount)
        dealer.note("dealt_ever", damage.amount)


def _follow_up(stage: Stage[Any], blow: Blow[Any], damage: Damage, guard: _Guard) -> None:
    """What a flag does once the hit has landed. One that had nothing to do is not used up."""
    modifier, attacker, defender = guard.modifier, blow.attacker, blow.defender
    verb, held = _verb(guard), modifier.cast.held
    own = Cast(modifier.label, defender, attacker, defender)
    if not guard.took and guard.soaks != 0 and verb != "ceiling":
        return
    if guard.took and verb not in ON_ATTACK:
        stage.softened(defender, modifier, guard.took)
    if verb != "absorb":
        stage.use(modifier)
    if verb in ("cancel", "convert"):
        stage.parried(modifier, attacker, guard.took)
    if verb == "buffer":
        stage.change(defender, modifier.effect.name, -guard.took, own)
    elif verb == "absorb" and held:
        held.amount -= guard.took
        if held.amount <= 0:
            stage.fire("breaks", defender, attacker)
            stage.lift(defender, held)
    elif verb == "convert":
        stage.change(defender, "hp", guard.took * modifier.amount // 100, own)
    elif verb in _SHARING and (other := stage.sharer(modifier, defender)) is not None:
        stage.damage(
            other, guard.took, replace(own, by=attacker, cause=damage.cause), healing=False, kind=""
        )
    elif verb == "reflect" and blow.attack and attacker is not None:
        stopped = sum(
            g.took
            for g in damage.limits
            if isinstance(g, _Guard) and _verb(g) in ("cancel", "absorb")
        )
        if back := (damage.amount + stopped) * modifier.amount // 100:
            stage.damage(attacker, back, own, healing=False, kind="")
    elif verb == "lifesteal" and (gained := damage.amount * modifier.amount // 100):
        stage.change(attacker, "hp", gained, Cast(modifier.label, attacker, defender, attacker))
