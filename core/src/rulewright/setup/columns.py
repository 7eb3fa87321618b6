"""What a Setup says about its tables and columns, as far as a spreadsheet needs to know."""

from collections.abc import Iterator
from enum import Enum
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from .faults import row_model


class Column(NamedTuple):
    name: str
    field: FieldInfo
    types: frozenset[type]
    """What a value may be; in a list, what an item may be."""
    choices: tuple[Any, ...]
    """The values, where they are few and fixed."""
    several: bool

    def takes(self, *types: type) -> bool:
        return not self.types.isdisjoint(types)

    @property
    def need(self) -> str:
        """`required`, `optional` or the default, as a GM would type it."""
        if self.field.is_required():
            return "required"
        default = self.field.get_default()
        if default in (None, (), ""):
            return "optional"
        import tomlkit

        return f"default {tomlkit.item(default).as_string()}"


class Layout(NamedTuple):
    name: str
    columns: dict[str, Column]
    single: bool
    """It is one row, as the options are, and so is written downwards."""

    @property
    def required(self) -> list[str]:
        return [name for name, column in self.columns.items() if column.field.is_required()]

    @property
    def sheet_columns(self) -> dict[str, Column]:
        """A workbook has no top of the file, so `extend` stands among the options."""
        if self.name != "options":
            return self.columns
        about = "Tables whose shipped rows you keep beside your own, such as: players."
        field = FieldInfo(annotation=tuple[str, ...], default=(), description=about)
        return self.columns | {"extend": _column("extend", field)}


def layouts(setup: type[BaseModel]) -> dict[str, Layout]:
    tables = {}
    for table, field in setup.model_fields.items():
        row = row_model(setup, table)
        columns = {name: _column(name, column) for name, column in row.model_fields.items()}
        tables[table] = Layout(table, columns, single=row is field.annotation)
    return tables


def _column(name: str, field: FieldInfo) -> Column:
    parts = list(_parts(field.annotation))
    choices = tuple(part for part in parts if not isinstance(part, type))
    types = frozenset(part if isinstance(part, type) else type(part) for part in parts)
    return Column(name, field, types, choices, not types.isdisjoint((tuple, list, frozenset)))


def _parts(annotation: Any) -> Iterator[Any]:
    """The types and the literal values that an annotation is made of."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        yield from arguments
    elif origin is Annotated:
        yield from _parts(arguments[0])
    elif origin:
        if origin in (tuple, list, frozenset):
            yield origin
        yield from (part for argument in arguments for part in _parts(argument))
    elif isinstance(annotation, type) and issubclass(annotation, Enum):
        yield from (member.value for member in annotation)
    elif isinstance(annotation, type) and annotation is not type(None):
        yield annotation
