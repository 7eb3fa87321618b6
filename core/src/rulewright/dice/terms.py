"""The parse tree. Each kind of term knows how to roll itself, and its odds."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import inf, lcm
from operator import add, mul, sub
from typing import Any, Self

from rulewright.dice.distribution import Odds
from rulewright.dice.expression import Expression, Roll
from rulewright.dice.modifiers import Clamp, Compound, Count, Explode, Keep, Modifier, Reroll
from rulewright.dice.pool_odds import pool_odds
from rulewright.dice.tray import Tray

Bounds = tuple[float, float]
Operator = Callable[[int, int], Any]


class DiceTerm(Expression):
    """A node of the tree.

    Division is exact, yet stays in whole numbers: a term counts in units of `1 / scale`, so
    `1d6/2` evaluates to 5 and means 5/2. Only dividing by dice needs a `Fraction`. The parser
    puts `RoundedDown` at the root of a tree that has either.
    """

    scale = 1
    text = ""
    """All that was parsed. Only the root has it, as with `names` and `comment`."""

    @abstractmethod
    def bounds(self) -> Bounds:
        """Two numbers between which lies all that `evaluate` can return."""

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"parse({self.text!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DiceTerm) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Number(DiceTerm):
    def __init__(self, digits: str) -> None:
        self.digits = digits
        whole, _, decimals = digits.partition(".")
        self.value = int(whole + decimals)
        self.scale = 10 ** len(decimals)

    def evaluate(self, roll: Roll) -> int:
        if roll.working is not None:
            roll.working.append(self.digits)
        return self.value

    def odds(self, values: Mapping[str, int]) -> Odds:
        return Odds.certain(self.value)

    def bounds(self) -> Bounds:
        return self.value, self.value


class Name(DiceTerm):
    def __init__(self, name: str) -> None:
        self.name = name

    def evaluate(self, roll: Roll) -> int:
        value = roll.values[self.name]
        if roll.working is not None:
            roll.working.append(f"{self.name} ({value})")
        return value

    def odds(self, values: Mapping[str, int]) -> Odds:
        return Odds.certain(values[self.name])

    def bounds(self) -> Bounds:
        return -inf, inf


class Pool(DiceTerm):
    """Equal dice and their modifiers: `4d6kh3`."""

    def __init__(self, code: str, count: int, faces: range, modifiers: Sequence[Modifier]) -> None:
        self.code = code
        self.dice = range(count)
        self.faces = faces
        self.sides = len(faces)
        self.fudge = faces.start < 1
        self.modifiers = modifiers

    def evaluate(self, roll: Roll) -> int:
        dice = []
        for _ in self.dice:  # For a few dice, a loop is quicker than a comprehension.
            dice.append(roll.source.face(self.sides))
        roll.faces += dice
        if self.fudge:
            dice = [self.faces[face - 1] for face in dice]
        if (working := roll.working) is not None:
            shown = [f"{die}" for die in dice]
        if self.modifiers:
            tray = None if working is None else Tray(shown)
            for modifier in self.modifiers:
                dice = modifier.apply(dice, roll, tray)
        if working is not None:
            working.append(f"{self.code} ({', '.join(shown)})")
        return sum(dice)

    def odds(self, values: Mapping[str, int]) -> Odds:
        return pool_odds([(Odds.uniform(self.faces), len(self.dice))], self.modifiers)

    def bounds(self) -> Bounds:
        first, last = self.faces[0], self.faces[-1]
        low: float = first
        high: float = last
        fewest, endless = len(self.dice), False
        for modifier in self.modifiers:
            match modifier:
                case Keep(ranks):
                    fewest = len(range(fewest)[ranks])
                case Clamp(bound, is_minimum):
                    pick = max if is_minimum else min
                    low, high = pick(low, bound), pick(high, bound)
                case Reroll():
                    low, high = min(low, first), max(high, last)
                case Explode(penalty=penalty):
                    low, high, endless = min(low, first - penalty), max(high, last), True
                case Compound():
                    low, high = -inf if self.fudge else low, inf
                case Count(failures=failures):
                    low, high = -1 if failures else 0, 1
        return _product((low, high), (fewest, inf if endless else fewest))


class Group(DiceTerm):
    """Whole expressions to keep or drop among: `{1d8,1d6}kh1`."""

    def __init__(self, members: Sequence[DiceTerm], code: str, keeps: Sequence[Keep]) -> None:
        self.scale = lcm(*[member.scale for member in members])
        self.members = [(member, self.scale // member.scale) for member in members]
        self.code = code
        self.keeps = keeps

    def evaluate(self, roll: Roll) -> int:
        working = roll.working
        totals, shown = [], []
        for member, factor in self.members:
            if working is not None:
                roll.working = []
            totals.append(member.evaluate(roll) * factor)
            if roll.working is not None:
                shown.append("".join(roll.working))
        roll.working = working
        tray = None if working is None else Tray(shown)
        for keep in self.keeps:
            totals = keep.apply(totals, roll, tray)
        if working is not None:
            working.append(f"{{{', '.join(shown)}}}{self.code}")
        return sum(totals)

    def odds(self, values: Mapping[str, int]) -> Odds:
        hand = [(member.odds(values) * factor, 1) for member, factor in self.members]
        return pool_odds(hand, self.keeps)

    def bounds(self) -> Bounds:
        each = [_product(member.bounds(), (factor, factor)) for member, factor in self.members]
        lows, highs = map(sorted, zip(*each, strict=True))
        for keep in self.keeps:
            lows, highs = lows[keep.ranks], highs[keep.ranks]
        return _total(lows), _total(highs)


class Chain(DiceTerm):
    """Terms worked from left to right: `a + b - c`, or `a * b / c`."""

    def __init__(self, first: DiceTerm) -> None:
        self.first = first
        self.scale = first.scale
        self.steps: list[tuple[str, Operator, DiceTerm]] = []

    def extend(self, symbol: str, term: DiceTerm) -> None:
        ours, theirs = self.scale, term.scale
        operator: Operator
        if symbol == "*":
            operator, self.scale = mul, ours * theirs
        elif symbol == "/" and isinstance(term, Number):
            # The count of units stays, but for a decimal's own scale: the units get smaller.
            operator, self.scale = (lambda a, _: a * theirs), ours * term.value
        elif symbol == "/":
            operator = lambda a, b: Fraction(a * theirs, b)  # noqa: E731
        elif ours == theirs:
            operator = add if symbol == "+" else sub
        else:
            self.scale = lcm(ours, theirs)
            left, right = self.scale // ours, self.scale // theirs * (1 if symbol == "+" else -1)
            operator = lambda a, b: a * left + b * right  # noqa: E731
        self.steps.append((symbol, operator, term))

    def evaluate(self, roll: Roll) -> int:
        total = self.first.evaluate(roll)
        for symbol, operator, term in self.steps:
            if roll.working is not None:
                roll.working.append(f" {symbol} ")
            total = operator(total, term.evaluate(roll))
        return total

    def odds(self, values: Mapping[str, int]) -> Odds:
        total = self.first.odds(values)
        for symbol, operator, term in self.steps:
            other = term.odds(values)
            if symbol in "+-":
                # The operator is linear, so this is each side in the units that they share.
                total = total * operator(1, 0) + other * operator(0, 1)
            elif symbol == "/" and isinstance(term, Number):
                total *= operator(1, term.value)
            else:
                total = total.combine(other, operator)
        return total

    def bounds(self) -> Bounds:
        total = self.first.bounds()
        for symbol, operator, term in self.steps:
            low, high = other = term.bounds()
            if symbol in "+-":
                left = _product(total, (operator(1, 0),) * 2)
                right = _product(other, (operator(0, 1),) * 2)
                total = _total([left[0], right[0]]), _total([left[1], right[1]])
            elif symbol == "*":
                total = _product(total, other)
            elif low > 0 or high < 0:
                ends = [0 if abs(end) == inf else operator(1, end) for end in other]  # type: ignore[arg-type]
                total = _product(total, (min(ends), max(ends)))
            else:
                total = -inf, inf
        return total


class Marked(DiceTerm):
    """A term with brackets round it, signs before it or a label after it."""

    def __init__(self, before: str, term: DiceTerm, after: str) -> None:
        self.before = before
        self.term = term
        self.after = after
        self.sign = -1 if before.count("-") % 2 else 1
        self.scale = term.scale

    def evaluate(self, roll: Roll) -> int:
        if (working := roll.working) is not None:
            working.append(self.before)
        total = self.term.evaluate(roll)
        if working is not None:
            working.append(self.after)
        return self.sign * total

    def odds(self, values: Mapping[str, int]) -> Odds:
        return self.term.odds(values) * self.sign

    def bounds(self) -> Bounds:
        return _product(self.term.bounds(), (self.sign, self.sign))


class RoundedDown(DiceTerm):
    """The one rounding, at the very end."""

    def __init__(self, term: DiceTerm) -> None:
        self.term = term

    def evaluate(self, roll: Roll) -> int:
        return self.term.evaluate(roll) // self.term.scale

    def odds(self, values: Mapping[str, int]) -> Odds:
        return self.term.odds(values).map(lambda units: units // self.term.scale)

    def bounds(self) -> Bounds:
        return -inf, inf


def _product(left: Bounds, right: Bounds) -> Bounds:
    """Interval multiplication, which never turns a huge whole number into a float."""
    corners = [
        0 if a == 0 or b == 0
        else a * b if inf not in (abs(a), abs(b))
        else inf if (a > 0) == (b > 0)
        else -inf
        for a in left
        for b in right
    ]  # fmt: skip
    return min(corners), max(corners)


def _total(ends: Sequence[float]) -> float:
    """The sum of lower bounds, or of upper bounds."""
    return next((end for end in ends if abs(end) == inf), None) or sum(ends)
