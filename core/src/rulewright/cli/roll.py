from collections import Counter
from typing import Annotated

from typer import Argument, Option

from ..blocks import Block, Report, Text
from ..dice import DiceError, Entered, Odds, Roll, Seeded, limits, parse, read_faces, roll
from .options import Format, FormatOption
from .output import show

_MOST_TIMES = 1_000_000
_MOST_DICE = 100_000_000
_LONGEST_LINE = 900
"""Short enough to fit a chat message even if every character has to be escaped."""
_SHORTEST_LINE = 30
_TOTALS_A_LINE = 20


def command(
    words: Annotated[list[str], Argument(metavar="EXPR", help="Dice, such as 4d6kh3+2.")],
    seed: Annotated[int | None, Option(metavar="N", help="Gives the same dice each time.")] = None,
    times: Annotated[
        int | None, Option(metavar="N", min=1, max=_MOST_TIMES, help="Roll N times.")
    ] = None,
    dice: Annotated[
        str | None, Option(metavar="6,6,2", help="The faces of real dice, in the order rolled.")
    ] = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Roll dice, showing every die.

    Example: rulewright roll "2d20kh1 + 5 # to hit"
    """
    expression = parse(" ".join(words))
    if dice is not None and seed is not None:
        raise DiceError("Give --dice or --seed, not both: real dice need no seed.")
    source = Seeded(seed) if dice is None else Entered(read_faces(dice))
    first = roll(expression, source=source)
    count = times or 1
    if count * max(len(first.faces), len(str(expression))) > _MOST_DICE:
        raise DiceError(f"--times is limited to {_MOST_DICE:,} dice in all. Roll fewer times.")

    room = min(_LONGEST_LINE, limits.CHAT_MESSAGE // count - 1)
    rolls: list[Roll] = [first]
    if room >= _SHORTEST_LINE:
        rolls += [roll(expression, source=source) for _ in range(count - 1)]
    totals = [each.total for each in rolls]
    totals += [roll(expression, source=source).total for _ in range(count - len(rolls))]
    if isinstance(source, Entered):
        source.finish()

    data: dict[str, object] = {"expression": str(expression)}
    if times:
        data["totals"] = totals
    else:
        data |= {"total": first.total, "faces": first.faces, "text": first.text(limit=None)}
    blocks = [Text(each.text(room)) for each in rolls] if len(rolls) == count else _survey(totals)
    show(Report(blocks, data), output)


def _survey(totals: list[int]) -> list[Block]:
    """Rolls too many to show die by die: every total, then how they were spread."""
    from .odds import chart, summary

    lines = (totals[at : at + _TOTALS_A_LINE] for at in range(0, len(totals), _TOTALS_A_LINE))
    seen = Odds(Counter(totals))
    return [
        Text("\n".join(" ".join(map(str, line)) for line in lines)),
        chart(seen),
        Text(f"{len(totals):,} rolls: {summary(seen)}", "strong"),
    ]
