"""A setup that came from sheets, so that a fault can be placed in its cell."""

from pathlib import Path

from ..kernel.setup import Fault
from .sheet import Sheet, SheetCell
from .source import Place, SetupSource


class SheetSource(SetupSource):
    """Knows the cell that each value came from."""

    def __init__(self, path: Path) -> None:
        super().__init__(str(path), {})
        self.sheets: dict[str | int, Sheet] = {}
        self.cells: dict[Place, SheetCell] = {}
        self.faults: list[Fault] = []
        self.left_out: list[str] = []

    def describe(self, place: Place) -> str:
        if not place or place[0] not in self.sheets:
            return super().describe(place)
        words = [self.sheets[place[0]].place]
        cell = self.cells.get(place[:3]) or self.cells.get(place[:2])
        if len(place) > 1 and isinstance(place[1], int):
            if cell is None:
                return f"{super().describe(place)}, which is not in your sheet"
            words += [f"row {cell.row + 1}", *(f'column "{name}"' for name in place[2:3])]
        elif cell:
            words += [f"row {cell.row + 1}", f'column "{place[1]}"']
        else:
            words += [f'column "{name}"' for name in place[1:2]]
        exact = cell and isinstance(place[:3][-1], str) and place[:3] in self.cells
        return ", ".join(words) + (f" (cell {cell.address})" if cell and exact else "")

    def fault(self, place: Place, cell: SheetCell, message: str) -> None:
        self.cells[place] = cell
        self.faults.append(Fault(place, message))
