"""One turn of a fight: attacks, talents and moves."""

from functools import partial

from rulewright import EVERYONE, Message, Refused, RollKind, Table, listed

from ..actions import Attack, Deed, Move, Pass, Use
from ..events import Hit, Result
from ..sheets.codes import DIFFICULTIES, DieCode
from ..sheets.effects import Effect, Expose, Harm, Mend, Shield, Stun
from ..sheets.rows import WeaponRow
from ..sheets.sheet import code_for, hit_points
from ..state import Fight, Fighter, Lasting, State
from .arms import (
    attack_code,
    average_damage,
    defense_against,
    is_close,
    moved,
    range_of,
    weapons_of,
)

MOST_ACTIONS = 10
HELPING = DIFFICULTIES["Easy"]
"""What a talent needs when it is used on an ally."""


class Acting:
    """The fighter who is up. Each action after the first costs 1D on all of them."""

    def __init__(self, state: State, fight: Fight, deeds: tuple[Deed, ...]) -> None:
        self.state, self.fight, self.book = state, fight, state.catalogue
        self.fighter = fight.fighters[fight.up]
        self.sheet = state.sheet_of(self.fighter)
        self.deeds = [deed for deed in deeds if not isinstance(deed, Pass)]

    def check(self) -> None:
        if len(self.deeds) > MOST_ACTIONS:
            raise _refused(f"A turn has {MOST_ACTIONS} actions at most, not {len(self.deeds)}.")
        position = self.fighter.position
        for number, deed in enumerate(self.deeds):
            target = self._target(deed)
            if not target.hp:
                raise _refused(f"{target.name} is out.")
            if target is self.fighter and not isinstance(deed, Use):
                raise _refused(f"{target.name} must name somebody else.")
            gap = abs(target.position - position)
            match deed:
                case Move(away=away):
                    position = moved(self.state, self.fighter, position, target, away=away)
                case Attack():
                    self._check_reach(deed, target, gap)
                case Use(talent=talent):
                    earlier = [old.talent for old in self.deeds[:number] if isinstance(old, Use)]
                    self._check_talent(talent, target, again=talent in earlier)
                    self._check_reach(deed, target, gap)

    def carry_out(self, table: Table) -> None:
        """Each action passes the hooks by itself. A fighter who falls does no more."""
        name = self.fighter.name
        if not self.deeds:
            table.attempt(name, Pass(), lambda: _tell(f"{name} passes.", table))
        for deed in self.deeds:
            target = self._target(deed)
            if not self.fighter.hp:
                return
            if target.hp or isinstance(deed, Move):
                table.attempt(name, deed, partial(self._do, deed, target, table))
            else:
                _tell(f"{target.name} is already out, so {name}'s action is lost.", table)

    def _do(self, deed: Attack | Use | Move, target: Fighter, table: Table) -> None:
        fighter = self.fighter
        if isinstance(deed, Move):
            fighter.position = moved(self.state, fighter, fighter.position, target, away=deed.away)
            gap = abs(target.position - fighter.position)
            _tell(f"{fighter.name} moves, and is {gap} m from {target.name}.", table)
            return
        try:
            # A move before it may have been forbidden, or the fighter's craft wrecked.
            self._check_reach(deed, target, abs(target.position - fighter.position))
        except Refused as refusal:
            _tell(f"{fighter.name}'s action is lost. {refusal.reason}", table)
            return
        if isinstance(deed, Attack):
            self._attack(deed, target, table)
        else:
            self._use(deed.talent, target, table)

    def _check_reach(self, deed: Attack | Use, target: Fighter, gap: int) -> None:
        """Whether the weapon or the talent reaches, and has a die left to roll."""
        if isinstance(deed, Attack):
            self._less_dice(attack_code(self.sheet, self.book, self._weapon(deed, gap)))
            return
        talent = self.book.talents[deed.talent]
        if gap > talent.range:
            raise _too_far(target.name, gap, talent.name, talent.range)
        self._less_dice(code_for(self.sheet, self.book, talent.name))

    def _target(self, deed: Attack | Use | Move) -> Fighter:
        if not (target := self.fight.fighters.get(deed.target or self.fighter.name)):
            raise _refused(f"{deed.target} is not in {self.fight.title}.")
        return target

    def _weapon(self, attack: Attack, gap: int) -> WeaponRow:
        chosen = carried = weapons_of(self.state, self.fighter)
        if attack.with_:
            chosen = [weapon for weapon in carried if weapon.name == attack.with_]
        if not chosen:
            choice = listed([weapon.name for weapon in carried], "or") or "nothing"
            raise _refused(f"{self.fighter.name} can attack with {choice}.")
        if len(chosen) > 1:
            chosen.sort(key=lambda weapon: -average_damage(self.sheet, weapon))
        for weapon in chosen:
            if gap <= range_of(weapon):
                return weapon
        longest = max(chosen, key=range_of)
        raise _too_far(attack.target, gap, longest.name, range_of(longest))

    def _check_talent(self, name: str, target: Fighter, *, again: bool) -> None:
        fighter, talent = self.fighter, self.book.talents[name]
        if name not in self.sheet.talents:
            raise _refused(f"{fighter.name} does not have the talent {name}.")
        if not talent.aim:
            raise _refused(f"{name} is always on, and takes no action.")
        if (talent.aim == "ally") != (target.side == fighter.side):
            raise _refused(f"{name} is used on an {talent.aim}. Write: use {name} on NAME")
        ready = self._ready_after_use(name) if again else fighter.ready_in.get(name, 0)
        if ready > self.fight.round:
            raise _refused(f"{name} is cooling down: {fighter.name} has it again in round {ready}.")

    def _ready_after_use(self, talent: str) -> int:
        return self.fight.round + self.book.talents[talent].cooldown + 1

    def _less_dice(self, code: DieCode) -> DieCode:
        extra = len(self.deeds) - 1
        if code.count <= extra:
            cost = f"{len(self.deeds)} actions cost {extra}D on each"
            raise _refused(
                f"{cost}, which leaves {self.fighter.name} no die of {code}. Take fewer."
            )
        return code.with_dice(-extra) if extra else code

    def _succeeds(
        self, code: DieCode, means: str, target: Fighter, skill: str, table: Table
    ) -> bool:
        """An attack hits when its roll reaches the matching defense."""
        purpose = f"{means} on {target.name}"
        kind: RollKind = "attack" if skill else "check"
        code = self._less_dice(code)
        roll = table.roll(code, purpose, kind=kind, by=self.fighter.name, to=EVERYONE)
        if skill:
            defense, needed = defense_against(self.state, target, skill)
            result = Result(roll, needed, f"{defense} Defense")
        else:
            result = Result(roll, HELPING)
        table.tell(result, to=EVERYONE)
        return result.success

    def _attack(self, attack: Attack, target: Fighter, table: Table) -> None:
        weapon = self._weapon(attack, abs(target.position - self.fighter.position))
        code = attack_code(self.sheet, self.book, weapon)
        if self._succeeds(code, weapon.name, target, weapon.skill, table):
            self._hit(weapon.name, target, weapon.damage, table, close=is_close(weapon))

    def _use(self, name: str, target: Fighter, table: Table) -> None:
        talent = self.book.talents[name]
        self.fighter.ready_in[name] = self._ready_after_use(name)
        skill = (talent.skill or "Ranged") if talent.aim == "enemy" else ""
        if self._succeeds(code_for(self.sheet, self.book, name), name, target, skill, table):
            for effect in talent.does:
                if target.hp:
                    self._affect(effect, name, target, table)

    def _affect(self, effect: Effect, talent: str, target: Fighter, table: Table) -> None:
        until = self.fight.round + 1
        match effect:
            case Harm(code=code, piercing=piercing):
                self._hit(talent, target, code, table, piercing=piercing)
            case Mend(code=code):
                self._hit(talent, target, code, table, healing=True)
            case Stun():
                target.stunned = True
                _tell(f"{target.name} is stunned.", table)
            case Shield(amount=amount):
                _lay(Lasting("shield", amount, talent, until), target)
                _tell(
                    f"{target.name} has +{amount} Damage Resistance through round {until}.", table
                )
            case Expose(amount=amount):
                _lay(Lasting("expose", amount, talent, until), target)
                _tell(f"{target.name} has −{amount} to every defense through round {until}.", table)

    def _hit(
        self,
        cause: str,
        target: Fighter,
        code: str | None,
        table: Table,
        *,
        close: bool = False,
        piercing: bool = False,
        healing: bool = False,
    ) -> None:
        base = 0
        if code:
            dice = DieCode.read(code, self.book.options.wild_one)
            kind: RollKind = "healing" if healing else "damage"
            base = table.roll(dice, kind, kind=kind, by=self.fighter.name, to=EVERYONE).total
        hit = Hit(
            source=self.fighter.name,
            target=target.name,
            base=base,
            cause=cause,
            healing=healing,
            attacker=self.fighter,
            defender=target,
            close=close,
            piercing=piercing,
            most=hit_points(self.state.sheet_of(target), self.book),
        )
        table.damage(hit, to=EVERYONE)


def _lay(effect: Lasting, target: Fighter) -> None:
    """A talent used again renews its effect, and does not double it."""
    same = effect.kind, effect.source
    target.lasting = [*(old for old in target.lasting if (old.kind, old.source) != same), effect]


def _too_far(target: str, gap: int, means: str, reach: int) -> Refused:
    return _refused(
        f'{target} is {gap} m away, and {means} reaches {reach} m. "move {target}" first.'
    )


def _refused(reason: str) -> Refused:
    return Refused(reason, public=True)


def _tell(words: str, table: Table) -> None:
    table.tell(Message(words), to=EVERYONE)
