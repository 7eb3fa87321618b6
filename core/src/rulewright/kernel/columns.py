"""Kinds of column for a setup's rows, each as people type it."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, TypeVar
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from .. import dice
from .names import Names

FROM_A_SAVE = "from a save"
"""The context in which a save is loaded. Its cells were read before they were saved."""


def one_of(spellings: Iterable[str] | Mapping[str, str], what: str) -> BeforeValidator:
    """Marks a column of fixed words, which are matched as names are."""
    names = Names(spellings)
    return BeforeValidator(lambda typed: names.find(str(typed), what))


def read_by(reader: Callable[[str], object]) -> AfterValidator:
    """Marks a column as kept in text, which `reader` must take without a ValueError."""

    def checked(text: str, info: ValidationInfo) -> str:
        if info.context != FROM_A_SAVE:
            reader(text)
        return text

    return AfterValidator(checked)


def _split(value: Any) -> Any:
    if isinstance(value, str):
        return [part.strip() for part in re.split("[,;/]", value) if part.strip()]
    return [value] if isinstance(value, int) else value


def _plain_dice(text: str) -> None:
    if dice.parse(text).names:
        raise ValueError(f'"{text}" must be only dice and numbers, such as 2d8 + 1.')


def _zone(name: str) -> None:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError(f'"{name}" is not a time zone. Write one like "Europe/Oslo".') from None


_T = TypeVar("_T")
Several = Annotated[tuple[_T, ...], BeforeValidator(_split)]
"""A list, which may also be typed as one text: `Fire, Water` or `Fire / Water`."""
Name = Annotated[str, Field(min_length=1, max_length=100)]
Dice = Annotated[str, read_by(_plain_dice)]
TimeZone = Annotated[str, read_by(_zone)]
