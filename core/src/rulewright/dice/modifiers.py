"""What can follow `4d6`: each rule changes a pool's dice, and tells the tray if there is one."""

from dataclasses import dataclass

from rulewright.dice.expression import Roll
from rulewright.dice.tray import Tray


@dataclass(slots=True)
class Keep:
    """`kh3`, `dl1` and the like: the dice to keep, as a slice of them from lowest to highest."""

    ranks: slice

    def apply(self, dice: list[int], roll: Roll, tray: Tray | None) -> list[int]:
        if tray:
            tray.keep(dice, self.ranks)
        dice.sort()
        return dice[self.ranks]


@dataclass(slots=True)
class Clamp:
    """`min2` and `max5`."""

    bound: int
    is_minimum: bool

    def clamp(self, die: int) -> int:
        return self.bound if (die < self.bound) == self.is_minimum else die

    def apply(self, dice: list[int], roll: Roll, tray: Tray | None) -> list[int]:
        for index, die in enumerate(dice):
            dice[index] = value = self.clamp(die)
            if tray and value != die:
                tray.note(index, f"→{value}")
        return dice


@dataclass(slots=True)
class Reroll:
    """`ro<3` and `rr1`."""

    faces: range
    on: range
    once: bool

    def apply(self, dice: list[int], roll: Roll, tray: Tray | None) -> list[int]:
        on = self.on
        for index, die in enumerate(dice):
            while die in on:
                dice[index] = die = self.faces[roll.throw(len(self.faces)) - 1]
                if tray:
                    tray.note(index, f" rerolled to {die}")
                if self.once:
                    break
        return dice


@dataclass(slots=True)
class Explode:
    """`!`, and `!p`, which takes a penalty off each extra die once it has been checked."""

    faces: range
    on: range
    penalty: int

    def apply(self, dice: list[int], roll: Roll, tray: Tray | None) -> list[int]:
        on = self.on
        for index, die in enumerate(dice.copy()):
            if die in on:
                if tray:
                    tray.note(index, "!")
                while die in on:
                    die = self.faces[roll.throw(len(self.faces)) - 1]
                    dice.append(die - self.penalty)
                    if tray:
                        again = "!" if die in on else ""
                        less = f"-{self.penalty}" if self.penalty else ""
                        tray.add(f"{die}{again}{less}")
        return dice


@dataclass(slots=True)
class Compound:
    """`!!`: explosions add into the die that set them off."""

    faces: range
    on: range

    def apply(self, dice: list[int], roll: Roll, tray: Tray | None) -> list[int]:
        on = self.on
        for index, die in enumerate(dice):
            while die in on:
                die = self.faces[roll.throw(len(self.faces)) - 1]
                dice[index] += die
                if tray:
                    tray.note(index, f"!{die:+}")
        return dice


@dataclass(slots=True)
class Count:
    """`cs>=8` and `df1`: each die becomes 1, 0 or -1."""

    successes: range
    failures: range

    def score(self, die: int) -> int:
        return (die in self.successes) - (die in self.failures)

    def apply(self, dice: list[int], roll: Roll, tray: Tray | None) -> list[int]:
        for index, die in enumerate(dice):
            dice[index] = score = self.score(die)
            if tray and score:
                tray.note(index, " success" if score > 0 else " failure")
        return dice


Modifier = Keep | Clamp | Reroll | Explode | Compound | Count
