"""The report of a simulation."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil, sqrt

from rulewright import Bars, Block, Grid, Report, Series, Text

from .batch import Experiment
from .figures import FEWEST, Share, Z, effects, outliers, rotated, shares
from .tally import Group, Tally

_TITLES: dict[Group, str] = {
    "side": "Wins by side",
    "bot": "Wins by bot",
    "character": "Wins by player",
    "order": "Wins by seat order",
}
_BINS = 8
_EFFECTS_SHOWN = 8
"""At each end of the list. JSON has them all."""


def balance_report(
    trials: Sequence[Experiment], tallies: Sequence[Tally], seeds: range, seconds: float
) -> Report:
    first = tallies[0]
    cut_short = f" of {len(seeds):,}" if first.games < len(seeds) else ""
    each = " each" if len(trials) > 1 else ""
    blocks: list[Block] = [
        Text(f"{first.games:,}{cut_short} games{each}, from seed {seeds.start}, in {seconds:.1f} s")
    ]
    for trial, tally in zip(trials, tallies, strict=True):
        if len(trials) > 1:
            blocks.append(Text(trial.label, "heading"))
        blocks += _findings(tally)
    blocks += _comparison(trials, tallies) if len(trials) > 1 else _figures(first)
    blocks.append(Text("Ranges are 95% confidence intervals.", "quiet"))
    variants = [
        {"label": t.label, **_data(tally)} for t, tally in zip(trials, tallies, strict=True)
    ]
    data = {**_data(first), "seed": seeds.start, "seconds": seconds}
    failed = any(tally.failed for tally in tallies)
    return Report(blocks, data | ({"variants": variants} if len(trials) > 1 else {}), not failed)


def _findings(tally: Tally) -> Iterator[Block]:
    for seed, error in tally.failures.items():
        again = f"To see it again, use --games 1 --seed {seed} --debug"
        yield Text(f"The game with seed {seed} raised {error}. {again}", "item")
    if tally.unfinished:
        yield Text(f"{tally.unfinished:,} games did not finish; {tally.failed:,} raised.", "item")
    enough = tally.lengths.total() >= FEWEST
    otherwise = "Nothing stands out." if enough else "Too few games were finished to judge by."
    for finding in list(outliers(tally)) or [otherwise]:
        yield Text(finding, "item")


def _figures(tally: Tally) -> Iterator[Block]:
    for group, title in _TITLES.items():
        found = shares(tally, group)
        if group == "order" and not rotated(tally):
            continue
        together = len({(share.wins, share.games) for share in found}) < 2
        if found and (group == "side" or not together):
            top = 1 if group == "side" else max(share.rate for share in found)
            rows = [(s.name, s.rate, top, f"{s.rate:.1%}\t{_range(s)}") for s in found]
            yield Bars(rows, title, measure="")
    if tally.draws:
        yield Text(f"Nobody won {tally.draws / tally.lengths.total():.1%} of the games.")
    if tally.lengths:
        yield _lengths(tally.lengths)
    if len(found := [share for share in effects(tally) if share.games >= FEWEST]) > 1:
        ends = dict.fromkeys([*found[:_EFFECTS_SHOWN], *found[-_EFFECTS_SHOWN:]])
        header = ("", "Seats", "Win", "Range", "Their like", "Points")
        cells: list[list[str | int]] = [
            [
                s.name,
                s.games,
                f"{s.rate:.1%}",
                _range(s),
                f"{s.expected:.1%}",
                f"{100 * s.lift:+.1f}",
            ]
            for s in ends
        ]
        yield Grid(header, cells, "What it does for those who use or hold it: best and worst")


def _lengths(lengths: Counter[int]) -> Bars:
    low = min(lengths)
    width = ceil((max(lengths) - low + 1) / _BINS)
    bins: Counter[int] = Counter()
    for length, count in lengths.items():
        bins[low + (length - low) // width * width] += count
    rows = []
    for start in range(low, max(bins) + 1, width):
        label = f"{start}–{start + width - 1}" if width > 1 else str(start)
        rows.append((label, bins[start], max(bins.values()), f"{bins[start]:,}"))
    return Bars(rows, f"Steps in a game: {_mean(lengths):.1f} on average", measure="")


def _comparison(trials: Sequence[Experiment], tallies: Sequence[Tally]) -> Iterator[Block]:
    group: Group = "side" if shares(tallies[0], "side") else "character"
    tables = [{share.name: share for share in shares(tally, group)} for tally in tallies]
    rows = [
        [name, *(_against(table.get(name), tables[0].get(name)) for table in tables)]
        for name in dict.fromkeys(name for table in tables for name in table)
    ]
    rows.append(["Steps", *(f"{_mean(tally.lengths):.1f}" for tally in tallies)])
    header = ["", *(trial.label.rpartition(" = ")[2] for trial in trials)]
    yield Grid(header, rows, f"{_TITLES[group]}, and the points gained on the first column")
    if len(trials) > 2:
        lines = [
            (name, [round(100 * t[name].rate, 1) if name in t else None for t in tables])
            for name in tables[0]
        ]
        yield Series(f"{_TITLES[group]}, in percent", lines, header[1:])


def _against(share: Share | None, base: Share | None) -> str:
    if share is None or base is None or share is base:
        return f"{share.rate:.1%}" if share else ""
    error = Z * sqrt(sum(s.rate * (1 - s.rate) / s.games for s in (share, base)))
    return f"{share.rate:.1%} ({100 * (share.rate - base.rate):+.1f} ±{100 * error:.1f})"


def _range(share: Share) -> str:
    low, high = share.interval
    return f"{100 * low:.1f}–{100 * high:.1f}"


def _mean(lengths: Counter[int]) -> float:
    return sum(length * count for length, count in lengths.items()) / (lengths.total() or 1)


def _data(tally: Tally) -> dict[str, object]:
    def rows(found: list[Share]) -> list[dict[str, object]]:
        return [
            share._asdict() | {"rate": share.rate, "interval": share.interval} for share in found
        ]

    return {
        "outliers": list(outliers(tally)),
        "games": tally.games,
        "steps": tally.steps,
        "wins": dict(sorted(tally.wins.items())),
        "draws": tally.draws,
        "unfinished": tally.unfinished,
        "failures": [{"seed": seed, "error": error} for seed, error in tally.failures.items()],
        "mean_steps": _mean(tally.lengths),
        **{f"by_{group}": rows(shares(tally, group)) for group in _TITLES},
        "effects": rows(effects(tally)),
    }
