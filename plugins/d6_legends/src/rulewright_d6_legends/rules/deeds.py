"""One turn of a fight: attacks, talents and moves."""

from contextlib import suppress
from functools import partial

from rulewright import EVERYONE, Refused, Roll, RollKind, Table, listed
from rulewright.toolkit.effects import Cast

from ..actions import Attack, Deed, Move, Pass, Use
from ..events import Hit, Result, announce, refused
from ..sheets.codes import DIFFICULTIES, DieCode
from ..sheets.rows import WeaponRow
from ..sheets.sheet import code_for
from ..state import Fight, Fighter, State
from .arms import attack_code, defense_against, hardest_first, moved, weapons_of
from .stage import FightStage

MOST_ACTIONS = 10
HELPING = DIFFICULTIES["Easy"]
"""What a talent needs when it is used on an ally."""

_BAN_ON = {"attack": "cannot attack", "use": "cannot use skills", "move": "cannot move"}
BANS = (*_BAN_ON.values(), "cannot be targeted")


def check_not_banned(state: State, fighter: Fighter, deed: Deed, target: Fighter) -> None:
    """Refuses what a status forbids."""
    stage = FightStage(state)
    stage.forbid(fighter, _BAN_ON[deed.verb])
    if target.side != fighter.side and not isinstance(deed, Move):
        stage.forbid(fighter, "cannot attack")
        stage.forbid(target, "cannot be targeted")


def without_banned(state: State, fight: Fight, deeds: tuple[Deed, ...]) -> tuple[Deed, ...]:
    if not FightStage(state).heeds(*BANS):
        return deeds
    fighter, allowed = fight.fighters[fight.up], []
    for deed in deeds:
        with suppress(Refused):
            if not isinstance(deed, Pass):
                check_not_banned(state, fighter, deed, fight.fighters[deed.target or fight.up])
            allowed.append(deed)
    return tuple(allowed)


class Acting:
    """The fighter who is up. Each action after the first costs 1D on all of them."""

    def __init__(self, state: State, fight: Fight, deeds: tuple[Deed, ...]) -> None:
        self.state, self.fight, self.book = state, fight, state.catalogue
        self.fighter = fight.fighters[fight.up]
        self.sheet = state.sheet_of(self.fighter)
        self.deeds = [deed for deed in deeds if not isinstance(deed, Pass)]

    def check(self) -> None:
        if len(self.deeds) > MOST_ACTIONS:
            raise refused(f"A turn has {MOST_ACTIONS} actions at most, not {len(self.deeds)}.")
        position = self.fighter.position
        for number, deed in enumerate(self.deeds):
            target = self._target(deed)
            if not target.hp:
                raise refused(f"{target.name} is out.")
            if target is self.fighter and not isinstance(deed, Use):
                raise refused(f"{target.name} must name somebody else.")
            check_not_banned(self.state, self.fighter, deed, target)
            if isinstance(deed, Use):
                earlier = [old.talent for old in self.deeds[:number] if isinstance(old, Use)]
                self._check_talent(deed.talent, target, again=deed.talent in earlier)
            if isinstance(deed, Move):
                position = moved(self.state, self.fighter, position, target, away=deed.away)
            else:
                self._means(deed, target, abs(target.position - position))

    def carry_out(self, table: Table) -> None:
        """Each action passes the hooks by itself. A fighter who falls does no more."""
        name = self.fighter.name
        if not self.deeds:
            table.attempt(name, Pass(), lambda: announce(f"{name} passes.", table))
        for deed in self.deeds:
            target = self._target(deed)
            if not self.fighter.hp:
                return
            if target.hp or isinstance(deed, Move):
                table.attempt(name, deed, partial(self._do, deed, target, table))
            else:
                announce(f"{target.name} is already out, so {name}'s action is lost.", table)

    def _do(self, deed: Attack | Use | Move, target: Fighter, table: Table) -> None:
        fighter = self.fighter
        if isinstance(deed, Move):
            fighter.position = moved(self.state, fighter, fighter.position, target, away=deed.away)
            gap = abs(target.position - fighter.position)
            announce(f"{fighter.name} moves, and is {gap} m from {target.name}.", table)
            FightStage(self.state, table).fire("moves", fighter)
            return
        try:
            # A move before it may have been forbidden, or the fighter's craft wrecked.
            code, weapon = self._means(deed, target, abs(target.position - fighter.position))
        except Refused as refusal:
            announce(f"{fighter.name}'s action is lost. {refusal.reason}", table)
            return
        if isinstance(deed, Use):
            self._use(deed.talent, code, target, table)
        elif weapon:
            self._attack(weapon, code, target, table)
        FightStage(self.state, table).fire("acts", fighter, target)

    def _means(
        self, deed: Attack | Use, target: Fighter, gap: int
    ) -> tuple[DieCode, WeaponRow | None]:
        """The dice to roll and any weapon. Refuses if it does not reach, or has no die left."""
        if isinstance(deed, Attack):
            weapon = self._weapon(deed, gap)
            return self._less_dice(attack_code(self.sheet, self.book, weapon)), weapon
        talent = self.book.talents[deed.talent]
        if gap > talent.range:
            raise _too_far(target.name, gap, talent.name, talent.range)
        return self._less_dice(code_for(self.sheet, self.book, talent.name)), None

    def _target(self, deed: Attack | Use | Move) -> Fighter:
        if not (target := self.fight.fighters.get(deed.target or self.fighter.name)):
            raise refused(f"{deed.target} is not in {self.fight.title}.")
        return target

    def _weapon(self, attack: Attack, gap: int) -> WeaponRow:
        """The one that is named, or else the hardest-hitting one that reaches."""
        carried = weapons_of(self.state, self.fighter)
        if attack.with_:
            chosen = [weapon for weapon in carried if weapon.name == attack.with_]
        else:
            chosen = hardest_first(self.sheet, carried)
        for weapon in chosen:
            if gap <= weapon.reach:
                return weapon
        if not chosen:
            choice = listed([weapon.name for weapon in carried], "or") or "nothing"
            raise refused(f"{self.fighter.name} can attack with {choice}.")
        longest = max(chosen, key=lambda weapon: weapon.reach)
        raise _too_far(attack.target, gap, longest.name, longest.reach)

    def _check_talent(self, name: str, target: Fighter, *, again: bool) -> None:
        fighter, talent = self.fighter, self.book.talents[name]
        if name not in self.sheet.talents:
            raise refused(f"{fighter.name} does not have the talent {name}.")
        if not talent.aim:
            raise refused(f"{name} is always on, and takes no action.")
        if (talent.aim == "ally") != (target.side == fighter.side):
            raise refused(f"{name} is used on an {talent.aim}. Write: use {name} on NAME")
        ready = self._ready_after_use(name) if again else fighter.ready_in.get(name, 0)
        if ready > self.fight.round:
            raise refused(f"{name} is cooling down: {fighter.name} has it again in round {ready}.")

    def _ready_after_use(self, talent: str) -> int:
        return self.fight.round + self.book.talents[talent].cooldown + 1

    def _less_dice(self, code: DieCode) -> DieCode:
        extra = len(self.deeds) - 1
        if code.count <= extra:
            cost = f"{len(self.deeds)} actions cost {extra}D on each"
            raise refused(f"{cost}, which leaves {self.fighter.name} no die of {code}. Take fewer.")
        return code.with_dice(-extra) if extra else code

    def _roll(self, code: DieCode, purpose: str, kind: RollKind, table: Table) -> Roll:
        return table.roll(code, purpose, kind=kind, by=self.fighter.name, to=EVERYONE)

    def _hits(self, code: DieCode, means: str, target: Fighter, skill: str, table: Table) -> bool:
        """An attack hits when its roll reaches the matching defense."""
        roll = self._roll(code, f"{means} on {target.name}", "attack", table)
        changes = FightStage(self.state).modifiers(target, "defense")
        defense, needed = defense_against(self.state, target, skill, changes)
        result = Result(roll, needed, f"{defense} Defense")
        table.tell(result, to=EVERYONE)
        # A change that lasts for so many attacks has now had one.
        for change in changes:
            FightStage(self.state, table).use(change)
        if result.success:
            return True
        FightStage(self.state, table).fire("misses", self.fighter, target)
        return False

    def _helps(self, code: DieCode, talent: str, ally: Fighter, table: Table) -> bool:
        result = Result(self._roll(code, f"{talent} on {ally.name}", "check", table), HELPING)
        table.tell(result, to=EVERYONE)
        return result.success

    def _attack(self, weapon: WeaponRow, code: DieCode, target: Fighter, table: Table) -> None:
        if not self._hits(code, weapon.name, target, weapon.skill, table):
            return
        base = 0
        if weapon.damage:
            dice = DieCode.read(weapon.damage, self.book.options.wild_one)
            base = self._roll(dice, "damage", "damage", table).total
        hit = Hit(
            source=self.fighter.name,
            target=target.name,
            base=base,
            cause=weapon.name,
            attacker=self.fighter,
            defender=target,
            close=weapon.is_close,
        )
        table.damage(hit, to=EVERYONE)

    def _use(self, name: str, code: DieCode, target: Fighter, table: Table) -> None:
        talent, me = self.book.talents[name], self.fighter
        me.ready_in[name] = self._ready_after_use(name)
        if talent.aim == "enemy":
            works = self._hits(code, name, target, talent.skill or "Ranged", table)
        else:
            works = self._helps(code, name, target, table)
        if works:
            cast = Cast(name, me, target, me, talent.does.used, extra=talent)
            FightStage(self.state, table).run_in_order(cast)


def _too_far(target: str, gap: int, means: str, reach: int) -> Refused:
    return refused(
        f'{target} is {gap} m away, and {means} reaches {reach} m. "move {target}" first.'
    )
