"""Toll Bridge: the party fights its way past enemies that the GM runs.

An attack hits on 8 or more on a d20. A player who sees an enemy's roll hit may spend a point of
luck to parry. Each enemy has a secret weakness, which doubles the damage of one weapon.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, get_args

from pydantic import Field

import rulewright as rw
from rulewright import EVERYONE, GM, Action, Damage, Message, Table, Target, Term, Viewer
from rulewright.toolkit import turns
from rulewright.toolkit.references import Health
from rulewright.toolkit.secrets import Secret

Weapon = Literal["iron", "fire", "salt"]
WEAPONS: tuple[Weapon, ...] = get_args(Weapon)
TO_HIT = 8


class HeroRow(rw.PlayerRow):
    hp: int = Field(default=20, ge=1, le=1000)
    luck: int = Field(default=2, ge=0, le=100, description="How often they may parry.")
    damage: rw.Dice = "1d8"


class EnemyRow(rw.Row):
    name: rw.Name
    hp: int = Field(ge=1, le=1000)
    damage: rw.Dice = "1d6"


class BridgeSetup(rw.Setup):
    players: tuple[HeroRow, ...] = Field(default=(), min_length=1, max_length=8)
    enemies: tuple[EnemyRow, ...] = Field(default=(), min_length=1)

    def faults(self) -> Iterator[rw.Fault]:
        yield from super().faults()
        yield from self.twice_named("enemies")


class Attack(Action):
    """Attack an enemy with iron, fire or salt."""

    target: Target
    with_: Weapon = "iron"


class Parry(Action):
    """When you are hit: spend a point of luck, and try to beat the enemy's roll."""


class Endure(Action):
    """When you are hit: take the blow, and keep your luck."""


class Order(turns.Order):
    """Have an enemy attack, as in: Troll attack Ana"""

    action: Attack


@dataclass(slots=True)
class Fighter:
    hp: Annotated[int, Health("max_hp")]
    max_hp: int
    damage: rw.Dice
    luck: int = 0


@dataclass(slots=True)
class Weakness:
    weapon: Annotated[Weapon, Secret(WEAPONS, until="found")]
    found: bool = False


@dataclass(slots=True)
class Blow:
    attacker: str
    attack: Attack
    roll: int


@dataclass(slots=True)
class State:
    turns: turns.Turns
    fighters: dict[str, Fighter]
    weaknesses: dict[str, Weakness]
    """Each enemy has one."""
    blow: Blow | None = None
    """The hit that is about to land."""


class TollBridge(turns.TurnRuleset[State]):
    """Toll Bridge: find each enemy's weakness, and parry while your luck lasts."""

    Setup = BridgeSetup
    content = Path(__file__).with_name("setup.toml")
    actions = (Attack, Parry, Endure, Order, rw.Advance)
    phases = ("party", "enemies")
    in_any_order = ("party",)

    def start(self, setup: BridgeSetup, table: Table) -> State:
        state = State(turns.Turns(table.seats), {}, {})
        for seat, hero in zip(table.seats, setup.players, strict=True):
            state.fighters[seat] = Fighter(hero.hp, hero.hp, hero.damage, hero.luck)
        for enemy in setup.enemies:
            state.fighters[enemy.name] = Fighter(enemy.hp, enemy.hp, enemy.damage)
            state.weaknesses[enemy.name] = Weakness(table.pick(WEAPONS))
        self.carry_on(state, table)
        return state

    def standing(self, state: State) -> list[str]:
        return [name for name, fighter in state.fighters.items() if fighter.hp]

    def side(self, state: State, seat: str) -> str:
        return "party" if seat in state.turns.players else "enemies"

    def order(self, state: State, phase: str, table: Table) -> list[str]:
        return [name for name in self.standing(state) if self.side(state, name) == phase]

    def choices(self, state: State, character: str) -> list[Action]:
        own = self.side(state, character)
        foes = [name for name in self.standing(state) if self.side(state, name) != own]
        weapons = WEAPONS if own == "party" else WEAPONS[:1]
        return [Attack(target=foe, with_=weapon) for foe in foes for weapon in weapons]

    def reactions(self, state: State, character: str) -> list[Action]:
        return [Endure(), Parry()]

    def script(self, state: State, character: str, choices: list[Action], table: Table) -> Action:
        return choices[0] if state.blow else table.pick(choices, by=character)

    def perform(self, state: State, character: str, action: Action, table: Table) -> None:
        if isinstance(action, Attack):
            purpose = f"an attack on {action.target}"
            roll = table.roll("1d20", purpose, kind="attack", by=character, to=EVERYONE).total
            state.blow = Blow(character, action, roll) if roll >= TO_HIT else None
            if not state.blow:
                table.tell(Message(f"{character} misses."), to=EVERYONE)
            elif state.fighters[action.target].luck:
                table.tell(Message(f"{action.target} may parry or endure."), to=EVERYONE)
                state.turns.ask(action.target)
            else:
                self.resume(state, table)
        elif isinstance(action, Parry) and state.blow:
            state.fighters[character].luck -= 1
            parry = table.roll("1d20", "a parry", kind="defence", by=character, to=EVERYONE)
            if parry.total >= state.blow.roll:
                table.tell(Message(f"{character} turns the blow aside."), to=EVERYONE)
                state.blow = None

    def resume(self, state: State, table: Table) -> None:
        blow, state.blow = state.blow, None
        if blow is None:
            return
        dice = state.fighters[blow.attacker].damage
        base = table.roll(dice, "damage", kind="damage", by=blow.attacker).total
        hit = Damage(source=blow.attacker, target=blow.attack.target, base=base)
        weakness = state.weaknesses.get(hit.target)
        if weakness and weakness.weapon == blow.attack.with_:
            weakness.found = True
            hit.terms.append(Term.times(2, f"weak to {weakness.weapon}", to=EVERYONE))
        table.damage(hit, to=EVERYONE)
        if not state.fighters[hit.target].hp:
            table.tell(Message(f"{hit.target} falls."), to=EVERYONE)

    def land(self, state: State, damage: Damage, table: Table) -> None:
        fighter = state.fighters[damage.target]
        change = damage.amount if damage.healing else -damage.amount
        fighter.hp = max(0, min(fighter.max_hp, fighter.hp + change))

    def view(self, state: State, seat: Viewer) -> dict[str, object]:
        known = {name: w.weapon for name, w in state.weaknesses.items() if w.found or seat == GM}
        fighters = {
            name: {"hp": f.hp, "max_hp": f.max_hp, "luck": f.luck, "weak to": known.get(name)}
            for name, f in state.fighters.items()
        }
        return {"round": state.turns.round, "up": self.up(state), "fighters": fighters}

    def outcome(self, state: State) -> list[str] | None:
        sides = {self.side(state, name) for name in self.standing(state)}
        return list(sides) if len(sides) < 2 else None
