"""Time the dice beside d20 and icepool: `uv run --group bench python benchmarks/dice.py`.

Each figure is the best of several batches of process time, with the two sides taking turns.
Name sections to run only those: command, roll, first, text, small, exploding, large.
"""

import gc
import math
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import d20
import icepool
from icepool import Die, MultisetEvaluator, d
from timing import command, keep_bytecode, measure

from rulewright.dice import odds, parse, roll

Work = Callable[[], object]

# Our spelling, and d20's where it differs. It has no Fudge dice and cannot count successes.
ROLLS = {
    "1d20": None,
    "3d6": None,
    "2d20kh1": None,
    "4d6kh3": None,
    "2d6ro<3": None,
    "1d6!": "1d6e6",
    "10d6e6": None,
    "{1d8,1d6}kh1": "(1d8,1d6)kh1",
    "3d6/2": None,
    "(1d4+1)*2+3d6": None,
    "1d20+5": None,
    "d%": None,
    "8d6": None,
    "100d6": None,
    "2d20kl1+7": None,
    "4d6rr1pl1": None,
    "8d6mi2": None,
    "30+2d10": None,
    "1d8[slashing]+2d6[fire]+3": None,
    "(2d8+4)/2+1d4": None,
}


EVALUATORS = [found for found in gc.get_objects() if isinstance(found, MultisetEvaluator)]


def forget() -> None:
    """Empty icepool's caches of dice and of pools. Ours keeps no odds."""
    d.cache_clear()
    for evaluator in EVALUATORS:
        evaluator._cache = {}


def exploding(sides: int, on: int = 1) -> Die[int]:
    """A die that explodes on its top `on` faces, cut where the tail falls below 10⁻¹²."""
    depth = math.ceil(math.log(1e-12) / math.log(on / sides)) - 1
    return d(sides).explode(range(sides - on + 1, sides + 1), depth=depth)


SMALL: dict[str, Callable[[], Die[int]]] = {
    "3d6": lambda: 3 @ d(6),
    "2d20kh1": lambda: d(20).highest(2),
    "4d6kh3": lambda: d(6).highest(4, 3),
    "2d6ro<3": lambda: 2 @ d(6).reroll([1, 2], depth=1),
    "6d10cs>=8": lambda: 6 @ d(10).map(lambda face: int(face >= 8)),
    "4dF": lambda: 4 @ Die([-1, 0, 1]),
    "{1d8,1d6}kh1": lambda: icepool.highest(d(8), d(6)),
    "3d6/2": lambda: (3 @ d(6)) // 2,
    "20d10kh10": lambda: d(10).highest(20, 10),
    "1d20+5": lambda: d(20) + 5,
    "8d6": lambda: 8 @ d(6),
    "2d20kl1+7": lambda: d(20).lowest(2) + 7,
    "(1d4+1)*2+3d6": lambda: (d(4) + 1) * 2 + 3 @ d(6),
    "4d6rr1kh3": lambda: d(6).reroll([1], depth="inf").highest(4, 3),
    "4d6ro1kh3": lambda: d(6).reroll([1], depth=1).highest(4, 3),
    "8d6min2": lambda: 8 @ d(6).clip(2, None),
    "5d10dh1dl1": lambda: d(10).middle(5, 3),
    "1d8+2d6+3": lambda: d(8) + 2 @ d(6) + 3,
}
EXPLODING: dict[str, Callable[[], Die[int]]] = {
    "1d6!": lambda: exploding(6),
    "10d6!": lambda: 10 @ exploding(6),
    "3d6!": lambda: 3 @ exploding(6),
    "30d6!": lambda: 30 @ exploding(6),
    "5d10!>=9": lambda: 5 @ exploding(10, on=2),
    "5d10!!kh3": lambda: exploding(10).highest(5, 3),
    "{1d8!,1d6!}kh1": lambda: icepool.highest(exploding(8), exploding(6)),
    "8d10!cs>=8": lambda: 8 @ exploding(10).map(lambda total: total // 10 + (total % 10 >= 8)),
}
LARGE: dict[str, Callable[[], Die[int]]] = {
    "100d6": lambda: 100 @ d(6),
    "100d100": lambda: 100 @ d(100),
    "50d20kh25": lambda: d(20).highest(50, 25),
    "200d10": lambda: 200 @ d(10),
    "60d12kl30": lambda: d(12).lowest(60, 30),
    "100d6ro1": lambda: 100 @ d(6).reroll([1], depth=1),
}

BARE_APP = """
import typer
app = typer.Typer()
@app.command()
def one(): print("one")
@app.command()
def two(): print("two")
app()
"""


def seconds(work: Work, calls: int) -> float:
    start = time.process_time()
    for _ in range(calls):
        work()
    return (time.process_time() - start) / calls


def compare(name: str, ours: Work, theirs: Work, target: int) -> None:
    once = [seconds(work, 1) for work in (ours, theirs)]
    best = once.copy()
    for _ in range(9):
        for side, work in enumerate((ours, theirs)):
            if best[side] < 1:
                best[side] = min(best[side], seconds(work, math.ceil(0.01 / best[side])))
    ratio = best[1] / best[0]
    short = "" if ratio >= target else " (short)"
    print(f"| `{name}` | {best[0] * 1e6:,.2f} | {best[1] * 1e6:,.1f} | {ratio:,.1f}×{short} |")


def heading(title: str, peer: str, target: int) -> None:
    print(f"\n{title}; target {target}×\n\n| Expression | Ours, µs | {peer}, µs | Ratio |")
    print("| --- | --: | --: | --: |")


def rolls(title: str, target: int, pair: Callable[[str, str], tuple[Work, Work]]) -> None:
    heading(title, "d20", target)
    for ours, theirs in ROLLS.items():
        compare(ours, *pair(ours, theirs or ours), target)


def seen_before(ours: str, theirs: str) -> tuple[Work, Work]:
    return lambda: roll(ours).total, lambda: d20.roll(theirs).total


def first_sight(ours: str, theirs: str) -> tuple[Work, Work]:
    """Both sides parse past their caches, then roll."""
    read, their_read = parse.__wrapped__, d20.diceast.parser.parse
    return (
        lambda: roll(read(ours)).total,
        lambda: d20.roll(their_read(theirs, start="expr")).total,
    )


def with_text(ours: str, theirs: str) -> tuple[Work, Work]:
    return lambda: str(roll(ours)), lambda: str(d20.roll(theirs))


def all_odds(title: str, target: int, cases: dict[str, Callable[[], Die[int]]]) -> None:
    heading(title, "icepool", target)
    for text, build in cases.items():
        means = []

        def ours(text: str = text) -> object:
            return odds(parse.__wrapped__(text)).mean

        def theirs(build: Callable[[], Die[int]] = build, means: list[float] = means) -> None:
            forget()
            means.append(float(build().mean()))

        compare(text, ours, theirs, target)
        assert math.isclose(means[0], odds(text).mean, abs_tol=1e-8), f"{text}: the means differ"


def commands() -> None:
    with tempfile.TemporaryDirectory() as folder:
        keep_bytecode(Path(folder))
        bare = Path(folder, "bare.py")
        bare.write_text(BARE_APP)
        times = [
            (command("roll", "3d6")[0], measure([sys.executable, str(bare), "one"])[0])
            for _ in range(30)
        ]
        ours, theirs = map(min, zip(*times, strict=True))
        print(f"\nroll 3d6: {ours * 1e3:.0f} ms; a bare typer app: {theirs * 1e3:.0f} ms")
        print(f"{ours / theirs:.2f} times as long; target at most 1.25")
        for style in ("text", "json"):
            taken, memory = command("odds", "1000d100", "--format", style)
            print(f"odds 1000d100 as {style}: {taken:.1f} s, {memory:.0f} MB; target under 500 MB")


SECTIONS: dict[str, Callable[[], None]] = {
    # First, as a child's peak memory counts what this process held when it was started.
    "command": commands,
    "roll": lambda: rolls("A roll's total, expression seen before", 10, seen_before),
    "first": lambda: rolls("First sight of an expression", 5, first_sight),
    "text": lambda: rolls("A roll with its text", 5, with_text),
    "small": lambda: all_odds("Odds of small expressions, nothing cached", 5, SMALL),
    "exploding": lambda: all_odds("Odds of exploding pools", 10, EXPLODING),
    "large": lambda: all_odds("Odds of large pools", 100, LARGE),
}

if __name__ == "__main__":
    for section in sys.argv[1:] or SECTIONS:
        SECTIONS[section]()
