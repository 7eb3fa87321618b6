"""`guess`, from the fields of a state that are marked `Secret`."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from ..kernel.seats import GM, Viewer
from .marks import Place, marked

_State = TypeVar("_State")


@dataclass(frozen=True, eq=False)
class Secret:
    """Marks a value that only the GM and its owner know.

    Its owner is the seat under whose key it is kept, as in `hands[seat]` or `players[seat].role`.
    """

    deal: Sequence[Any] | Callable[[Any, Random], Any] | None = None
    """What else it might be: a sequence to choose from, or a function of its holder and a source
    of chance. With None, the hidden values that share this mark change places, as cards do."""
    until: str | Callable[[Any, Any, Viewer], bool] | None = None
    """When others know it too: a field of its dataclass that is then true, or a function of the
    state, its holder and the viewer."""

    def is_known(self, state: Any, place: Place, viewer: Viewer) -> bool:
        if viewer == GM or (viewer is not None and viewer in place.path):
            return True
        if isinstance(self.until, str):
            return bool(getattr(place.holder, self.until))
        return bool(self.until and self.until(state, place.holder, viewer))


def deal_secrets(state: _State, viewer: Viewer, rng: Random) -> _State:
    """For `Ruleset.guess`: a copy of the state, with each secret of another's dealt again."""
    guess = deepcopy(state)
    hidden: dict[Secret, list[Place]] = defaultdict(list)
    for secret, place in marked(guess, Secret):
        if not secret.is_known(guess, place, viewer):
            hidden[secret].append(place)
    for secret, places in hidden.items():
        if secret.deal is None:
            _shuffle(places, rng)
        elif callable(secret.deal):
            for place in places:
                place.put(secret.deal(place.holder, rng))
        else:
            for place in places:
                place.put(deepcopy(rng.choice(secret.deal)))
    return guess


def _shuffle(places: list[Place], rng: Random) -> None:
    """A list, such as a hand or a deck, gives all its items, and gets as many back."""
    pool = []
    for place in places:
        pool += place.value if isinstance(place.value, list) else [place.value]
    pool.sort(key=repr)  # So that the guess owes nothing to the true order.
    rng.shuffle(pool)
    for place in places:
        is_list = isinstance(place.value, list)
        place.put([pool.pop() for _ in place.value] if is_list else pool.pop())
