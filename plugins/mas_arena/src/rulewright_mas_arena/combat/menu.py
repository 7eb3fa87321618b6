"""A fair choice among the endless things that a fighter could post.

Simulation asks for it at every move, so each part of it is built once and kept.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from rulewright import Action, Seat
from rulewright.toolkit.moves import move

from .actions import Active, Block, Deed, Dodge, Nothing, Regen, Use
from .battlefield import Battlefield
from .choices import Step, cannot_afford
from .means import Means
from .sheets import Fighter

MOST_KEPT = 1 << 13

_Post = TypeVar("_Post", bound=Action)


@dataclass(frozen=True, slots=True, eq=False)
class Option:
    """One skill, aimed in each of a fair choice of ways; or actions that are no skill."""

    kind: str
    ways: tuple[Deed, ...]
    free: bool = True
    """It takes no VP and no AP."""
    flags: frozenset[str] = frozenset()
    """Of the plain actions: the effects that bear on what their fighter may post."""


_BLOCK = Option("plain", (Block(),))


def options_of(field: Battlefield, fighter: Fighter, before: Sequence[str] = ()) -> list[Option]:
    """The skills that a fighter can use and has somebody to aim at; and last, the plain actions."""
    means = Means(field, fighter)
    foes, friends = tuple(field.foes(fighter.id)), (fighter.id, *field.friends(fighter.id))
    skills = [
        _option(s.name, s.kind, not (s.vp or s.ap), s.targets if s.aimed else 0, among)
        for s in means.usable(before)
        if (among := foes if s.hostile else friends)
    ]
    return [*skills, _plain(frozenset(means.flags))]


@lru_cache(MOST_KEPT)
def _plain(flags: frozenset[str]) -> Option:
    ways: list[Deed] = [] if "cannot act" in flags else [Block(), Dodge(), Regen()]
    return Option(
        "plain",
        (*(way for way in ways if f"cannot {way.verb}" not in flags), Nothing()),
        flags=flags,
    )


@lru_cache(MOST_KEPT)
def _option(skill: str, kind: str, free: bool, targets: int, among: tuple[Seat, ...]) -> Option:
    firsts = range(len(among)) if 0 < targets < len(among) else [0]
    aims = [(among[first:] + among[:first])[:targets] for first in firsts]
    use = Active if kind == "active" else Use
    return Option(kind, tuple(move(use, skill=skill, targets=aim) for aim in aims), free)


class Menu(Generic[_Post]):
    """Makes a ruleset's own `post(first, then)` out of its own `step(active, action)`."""

    def __init__(self, post: type[_Post], step: Callable[..., Step]) -> None:
        self._post, self._step = post, step
        self._combined = lru_cache(MOST_KEPT)(self._combine)

    def posts(
        self,
        field: Battlefield,
        fighter: Fighter,
        options: Sequence[Option],
        *,
        second: bool,
        twice: bool = True,
    ) -> list[_Post]:
        """Each action alone, and each active beside the primary.

        Where Overdrive gives a `second` action, also each action and then the primary or a block.
        An effect may give one too, unless `twice` is False.
        """
        declared = second
        second = second or (twice and "second action" in options[-1].flags)
        actions = [option for option in options if option.kind not in ("active", "plain")]
        primary = [option for option in actions if option.kind == "primary"][:1]
        posts: list[_Post] = []
        for action in (*actions, options[-1]):
            posts += self._combined(None, action, None)[1]
        pairs = [self._combined(a, p, None) for a in options if a.kind == "active" for p in primary]
        if second:
            thens = [*primary, _BLOCK] if _BLOCK.ways[0] in options[-1].ways else primary
            pairs += [self._combined(None, a, then) for a in actions for then in thens]
        # Skills that are each within a fighter's means may not be so together.
        for steps, ways in pairs:
            if not steps or not cannot_afford(field, fighter, steps, overdrive=declared):
                posts += ways
        return posts

    def _combine(self, *options: Option | None) -> tuple[list[Step], list[_Post]]:
        """The steps to check, where two skills cost something; and the posts.

        Two attacks go to the same target.
        """
        posts = []
        for way in range(max(len(option.ways) for option in options if option)):
            active, action, then = (o and o.ways[way % len(o.ways)] for o in options)
            steps = [self._step(active=active, action=action)]
            steps += [self._step(action=then)] if then else []
            posts.append(move(self._post, first=steps[0], then=steps[1] if then else None))
        costly = sum(not option.free for option in options if option)
        return steps if costly > 1 else [], posts
