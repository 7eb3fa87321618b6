"""Calling a hook's implementations, in pluggy's order, without its cost for each call."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from pluggy import HookCaller

from ..kernel.table import Call


def direct(caller: HookCaller) -> Call:
    assert caller.spec is not None
    names, implementations = caller.spec.argnames, caller.get_hookimpls()[::-1]
    if any(each.wrapper or each.hookwrapper for each in implementations):
        return lambda arguments: caller(**dict(zip(names, arguments, strict=True)))
    calls: list[tuple[Callable[..., Any], Any]] = [
        (each.function, _picker([names.index(name) for name in each.argnames]))
        for each in implementations
    ]

    def call(arguments: tuple[Any, ...]) -> list[Any]:
        results = []
        for function, pick in calls:
            if (result := function(*pick(arguments))) is not None:
                results.append(result)
        return results

    return call


def _picker(places: list[int]) -> Callable[[tuple[Any, ...]], Any]:
    """Gives a tuple of the arguments at these places. For fewer than two, that takes a slice."""
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))
