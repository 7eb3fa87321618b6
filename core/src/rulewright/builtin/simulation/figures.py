"""Shares with their confidence intervals, and what stands out among them."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from statistics import median
from typing import NamedTuple

from .tally import Group, Tally

Z = 1.96
"""For 95% intervals."""
_SURE = 3.5
"""Standard errors. A report looks at hundreds of figures, so one must be far out to be named."""
_WORTH_NAMING = 0.03
_LOPSIDED = 0.1
"""How far from a fair share a side must be to be named."""
_FOREGONE = 0.4
"""How far from an even chance a game against the GM must be: over 90%, or under 10%."""
_HITS_HARD, _HITS_TOO_HARD = 4, 7
"""Times the usual hit. The first is named if it also wins games, and the second in any case."""
FEWEST = 20
"""Games, below which a share says nothing."""


class Share(NamedTuple):
    name: str
    wins: int
    games: int
    expected: float
    """The share that it would have if it made no difference."""

    @property
    def rate(self) -> float:
        return self.wins / self.games

    @property
    def lift(self) -> float:
        return self.rate - self.expected

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's score interval."""
        n, p = self.games, self.rate
        centre, reach = p + Z**2 / (2 * n), Z * sqrt(p * (1 - p) / n + Z**2 / (4 * n**2))
        scale = 1 + Z**2 / n
        return max(0, (centre - reach) / scale), min(1, (centre + reach) / scale)

    def stands_out(self, by: float = _WORTH_NAMING) -> bool:
        error = sqrt(self.expected * (1 - self.expected) / self.games)
        return self.games >= FEWEST and abs(self.lift) > max(by, _SURE * error)


def shares(tally: Tally, group: Group) -> list[Share]:
    counts = {name: n for (kind, name), n in tally.played.items() if kind == group}
    overall = sum(tally.won[group, name] for name in counts) / (sum(counts.values()) or 1)
    found = [Share(name, tally.won[group, name], n, overall) for name, n in counts.items()]
    if group == "order":
        return sorted(found, key=lambda share: int(share.name))
    return sorted(found, key=lambda share: (-share.rate, share.name))


def rotated(tally: Tally) -> bool:
    """Whether players changed places. If not, a player's share is just their seat's."""
    characters, orders = shares(tally, "character"), shares(tally, "order")
    return sorted(share.wins for share in characters) != sorted(share.wins for share in orders)


def effects(tally: Tally) -> list[Share]:
    """How the seats that used or had each thing did, against their like. The best come first."""
    users: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    expected: dict[str, float] = {}
    for use, count in sorted(tally.used.items()):
        like = use._replace(name="")
        users[use.name] += count
        wins[use.name] += tally.used_and_won[use]
        usual = tally.used_and_won[like] / tally.used[like]
        expected[use.name] = expected.get(use.name, 0) + count * usual
    found = (Share(name, wins[name], n, expected[name] / n) for name, n in users.items() if name)
    return sorted(found, key=lambda share: (-share.lift, share.name))


def outliers(tally: Tally) -> Iterator[str]:
    """In plain words, the likeliest causes first."""
    lifts = {share.name: share for share in effects(tally)}
    yield from _hard_hitters(tally, lifts)
    yield from _lopsided(tally)
    if rotated(tally):
        for share in _far_out(shares(tally, "character")):
            yield _about_a_character(share, tally)
    for share in _far_out(shares(tally, "order")):
        yield f"Seat {share.name} {_against_fair(share)}."
    for share in _far_out(list(lifts.values()), by=0.1)[:3]:
        good = "helps" if share.lift > 0 else "does badly"
        yield f"{share.name} {good}: {_against_like(share)}."


def _lopsided(tally: Tally) -> Iterator[str]:
    """A side that wins too often, or a game against the GM whose end is hardly in doubt."""
    sides = shares(tally, "side")
    if len(sides) > 1:
        for share in _far_out(sides, by=_LOPSIDED):
            yield f"{share.name} {_against_fair(share)}."
        return
    players = shares(tally, "character")
    finished = tally.lengths.total()
    together = len({share.wins for share in players}) == 1
    if finished and (sides or together):
        wins = sides[0].wins if sides else players[0].wins
        name = sides[0].name if sides else "Each player"
        if (share := Share(name, wins, finished, 0.5)).stands_out(by=_FOREGONE):
            yield f"{name} wins {share.rate:.0%} of the games, so the end is hardly in doubt."


def _hard_hitters(tally: Tally, lifts: dict[str, Share]) -> Iterator[str]:
    means = {key: tally.damage[key] / hits for key, hits in tally.hits.items() if hits >= 5}
    for (cause, heals), mean in sorted(means.items(), key=lambda item: (-item[1], item[0])):
        others = [other for key, other in means.items() if key != (cause, heals)]
        usual = median(others) if others else 0
        helps = cause in lifts and lifts[cause].lift > 0 and lifts[cause].stands_out()
        if usual and mean >= (_HITS_HARD if helps else _HITS_TOO_HARD) * usual:
            chances = f", and {_against_like(lifts[cause])}" if cause in lifts else ""
            yield (
                f"{cause} looks too strong: it {'heals' if heals else 'hits'} for {mean:.0f}, "
                f"{mean / usual:.1f} times the usual{chances}."
            )


def _about_a_character(share: Share, tally: Tally) -> str:
    dealt = {cause: n for (name, cause), n in sorted(tally.damage_by.items()) if name == share.name}
    if share.lift < 0 or not any(dealt.values()):
        return f"{share.name} {_against_fair(share)}."
    best = max(dealt, key=dealt.__getitem__)
    part = dealt[best] / sum(dealt.values())
    return f"{best} does {part:.0%} of the damage of {share.name}, who {_against_fair(share)}."


def _far_out(found: list[Share], by: float = _WORTH_NAMING) -> list[Share]:
    return sorted((s for s in found if s.stands_out(by)), key=lambda s: (s.lift < 0, -abs(s.lift)))


def _against_fair(share: Share) -> str:
    return f"wins {share.rate:.0%}, where a fair share is {share.expected:.0%}"


def _against_like(share: Share) -> str:
    return f"those with it win {share.rate:.0%}, and their like {share.expected:.0%}"
