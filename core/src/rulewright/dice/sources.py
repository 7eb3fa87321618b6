"""Where faces come from: a fast stream, a stream that can be audited, or real dice."""

import re
from collections.abc import Sequence
from math import floor
from random import Random
from typing import Protocol

from rulewright.dice.errors import DiceError

_USED_OF_A_BLOCK = 2 ** (512 - 128)


class Source(Protocol):
    """Anything that can throw a die."""

    def face(self, sides: int) -> int:
        """The next face, from 1 to `sides`."""


class Seeded(Random):
    """The fast stream, for simulation. With no seed, it is seeded by the operating system."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)

    def face(self, sides: int) -> int:
        return floor(self.random() * sides) + 1


class Keyed:
    """Stream number `index` of a secret seed. Saved games depend on it, so it never changes.

    Block n is BLAKE2b-512 of the seed, then `index` and n as eight big-endian bytes each. It is
    read as a big-endian number, and each die takes its lowest digit in base `sides`. The next
    block is begun while 128 bits are still left, so that no face is measurably favoured.
    """

    __slots__ = ("_blocks", "_digits", "_key", "_range")

    def __init__(self, seed: bytes, index: int) -> None:
        self._key = seed + index.to_bytes(8)
        self._blocks = self._digits = self._range = 0

    def face(self, sides: int) -> int:
        self._range //= sides
        if not self._range:
            import hashlib  # Loads OpenSSL, which a roll outside a game should not wait for.

            block = hashlib.blake2b(self._key + self._blocks.to_bytes(8))
            self._digits, self._range = int.from_bytes(block.digest()), _USED_OF_A_BLOCK // sides
            self._blocks += 1
        self._digits, digit = divmod(self._digits, sides)
        return digit + 1


class Entered:
    """Real dice, typed in the order in which they were rolled."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = faces
        self._used = 0

    def face(self, sides: int) -> int:
        try:
            face = self._faces[self._used]
        except IndexError:
            raise DiceError(
                f"Not enough dice: die {self._used + 1} is a d{sides}. Roll it and add its face."
            ) from None
        self._used += 1
        if not 1 <= face <= sides:
            raise DiceError(
                f"Die {self._used} is a d{sides}, which cannot show {face}: enter 1 to {sides}."
            )
        return face

    def finish(self) -> None:
        """Refuse if some of the faces were never asked for."""
        if spare := self._faces[self._used :]:
            listed = ", ".join(map(str, spare[:10])) + (", …" if len(spare) > 10 else "")
            raise DiceError(
                f"Too many dice: {len(self._faces)} entered and {self._used} rolled. "
                f"Left over: {listed}."
            )


def read_faces(text: str) -> list[int]:
    """The faces in `6,6,2` or `6 6 2`."""
    faces = []
    position = 0
    while found := re.compile(r"\s*([0-9]{1,9})(?![0-9])\s*(,?)").match(text, position):
        faces.append(int(found[1]))
        position = found.end()
        if position == len(text) and not found[2]:
            return faces
    raise DiceError("expected the face of a die. Write faces like 6,6,2.", text, position)
