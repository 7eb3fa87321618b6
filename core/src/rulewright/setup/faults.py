"""pydantic's complaints, in words for a GM."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, get_args

from pydantic import BaseModel, ValidationError

from ..kernel.errors import InputError
from ..kernel.names import Names
from ..kernel.setup import Fault
from .source import SetupSource

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

MOST_SHOWN = 10


def refusal(source: SetupSource, faults: Iterable[Fault]) -> InputError:
    lines = [f"{source.describe(place)}: {message}" for place, message in faults]
    if len(lines) > MOST_SHOWN:
        lines[MOST_SHOWN:] = [f"... and {len(lines) - MOST_SHOWN} more."]
    return InputError("\n".join(lines))


def faults_in(error: ValidationError, model: type[BaseModel]) -> list[Fault]:
    problems = error.errors()
    faults: dict[tuple[str | int, ...], str] = {}
    for problem in problems:
        place = problem["loc"]
        if problem["type"] == "extra_forbidden":
            known = Names(list(row_model(model, place[0] if len(place) > 1 else None).model_fields))
            what = ("table", "key", "column")[min(len(place), 3) - 1]
            faults[place] = known.missing(str(place[-1]), what)
        # A list whose items failed is also called too short, which would only mislead.
        elif not any(other[: len(place)] == place for other in faults):
            faults.setdefault(place[:3], in_words(problem))
        if len(faults) > 100:
            break
    return [Fault(place, message) for place, message in faults.items()]


def row_model(model: type[BaseModel], table: str | int | None) -> type[BaseModel]:
    """The model of one table's rows."""
    if table is None:
        return model
    annotation: Any = model.model_fields[str(table)].annotation
    return next(iter(get_args(annotation)), annotation)  # type: ignore[no-any-return]


def in_words(problem: "ErrorDetails") -> str:
    value, context = problem["input"], problem.get("ctx", {})
    match problem["type"]:
        case "missing":
            return "this is missing. Add it."
        case "value_error":
            return str(context["error"])
        case "too_long":
            return f"there may be {context['max_length']} at most, not {context['actual_length']}."
        case "too_short":
            return f"there must be {context['min_length']} at least."
        case "tuple_type" if isinstance(value, dict):
            return "this is a list of rows. Head each row with double brackets, as [[name]]."
        case "model_type":
            return "this should be a table, with a value for each of its columns."
    shown = f'"{value}"' if isinstance(value, str) else str(value)
    message = problem["msg"].replace("Input should", "It should").partition(", unable")[0]
    return f"{shown[:60]} will not do. {message}."
