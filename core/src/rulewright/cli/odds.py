from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from typing import Annotated

from typer import Argument, Option

from ..blocks import Bars, Block, Report, Text
from ..dice import Odds, odds
from .options import Format, FormatOption
from .output import show

_ROWS = 40
_RARE = 20_000
"""A long chart leaves out the ends that come up once in this many rolls."""
_JSON_DIGITS = 100
_TEXT_DIGITS = 12
_MOST_REDUCED = 2_000


def command(
    words: Annotated[list[str], Argument(metavar="EXPR", help="Dice, such as 4d6kh3+2.")],
    at_least: Annotated[
        int | None, Option(metavar="N", help="Also give the chance of N or more.")
    ] = None,
    vs: Annotated[
        str | None, Option(metavar="EXPR", help="Also give the chances against this roll.")
    ] = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Give the exact chance of each total, with a chart.

    Example: rulewright odds 4d6kh3 --at-least 15 --vs 3d6+2
    """
    text = " ".join(words)
    ours = odds(text)
    exact = ours.exact
    blocks: list[Block] = [Text(f"{text}: {summary(ours)}", "strong")]
    answers: list[Block] = []
    data: dict[str, object] = {"expression": text, "mean": _number(ours.mean, exact)}
    if at_least is not None:
        chance = ours.at_least(at_least)
        answers.append(Text(f"At least {at_least}: {_chance(chance, exact)}"))
        data["at_least"] = _probability(chance, exact)
    if vs is not None:
        theirs = odds(vs)
        exact &= theirs.exact
        contest = ours.versus(theirs)._asdict()
        said = ", ".join(f"{name} {_chance(chance, exact)}" for name, chance in contest.items())
        answers.append(Text(f"Against {vs}: {said}"))
        data["vs"] = {name: _probability(chance, exact) for name, chance in contest.items()}
    if not exact:
        answers.append(Text("Not exact: an endless tail was cut below 10⁻¹².", "quiet"))
    data["exact"] = exact
    if output == Format.JSON:
        data["outcomes"] = dict(_outcomes(ours, exact))
    else:
        blocks += [chart(ours), *answers]
    show(Report(blocks, data), output)


def summary(chances: Odds) -> str:
    mean = _decimal(chances.mean) + _fraction(chances.mean, chances.exact)
    ends = f", from {min(chances.weights)} to {max(chances.weights)}" if chances.exact else ""
    return f"mean {mean}, standard deviation {_decimal(chances.deviation)}{ends}"


def chart(chances: Odds) -> Bars:
    """A bar for each total, or for each band of totals if there are too many."""
    totals = list(chances)
    # Counted in 2⁻⁶⁴ths, as the running sums of the true weights would double the memory used.
    unit = max(1, chances.denominator >> 64)
    below = [0, *accumulate(chances.weights[total] // unit or 1 for total in totals)]
    ways = below[-1]
    first, stop = 0, len(totals)
    if stop > _ROWS:
        first = bisect_right(below, ways // _RARE) - 1
        stop = min(stop, bisect_left(below, ways - ways // _RARE))
    width = 1 if stop - first <= _ROWS else (totals[stop - 1] - totals[first]) // _ROWS + 1
    bands = []
    while first < stop:
        after = bisect_left(totals, totals[first] + width)
        low, high = totals[first], totals[after - 1]
        label = str(low) if low == high else f"{low} to {high}"
        bands.append((label, below[after] - below[first], ways - below[first]))
        first = after
    tallest = max(weight for _, weight, _ in bands)
    rows = [
        (label, weight, tallest, f"{_percent(weight, ways)}\t{_percent(more, ways)}")
        for label, weight, more in bands
    ]
    return Bars(rows, "Total, its chance, and the chance of at least that")


def _percent(part: int, whole: int) -> str:
    """Only what is impossible reads 0%, and only what is certain reads 100%."""
    text = f"{part / whole:.2%}"
    if 0 < part < whole:
        return {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(text, text)
    return text


def _chance(chance: Fraction, exact: bool) -> str:
    return _percent(chance.numerator, chance.denominator) + _fraction(chance, exact)


def _fraction(number: Fraction, exact: bool) -> str:
    return f" ({number})" if exact and 1 < number.denominator < 10**_TEXT_DIGITS else ""


def _decimal(number: Fraction) -> str:
    whole, part = divmod(round(abs(number) * 10_000), 10_000)
    sign = "-" if number < 0 and (whole or part) else ""
    return f"{sign}{whole}.{part:04}".rstrip("0").rstrip(".")


def _number(number: Fraction, exact: bool) -> float:
    if abs(number) > 1e300:
        return round(number)
    return float(number) if exact else round(float(number), 11)


def _probability(chance: Fraction, exact: bool) -> str | float:
    return str(chance) if exact and chance.denominator < 10**_JSON_DIGITS else float(chance)


def _outcomes(chances: Odds, exact: bool) -> Iterator[tuple[str, str | float]]:
    """Each total's probability. Reducing very many long fractions would take seconds."""
    too_slow = len(chances) > _MOST_REDUCED and chances.denominator >= 10**_JSON_DIGITS
    for total in chances:
        if exact and not too_slow:
            yield str(total), _probability(chances[total], exact)
        else:
            yield str(total), chances.weights[total] / chances.denominator
