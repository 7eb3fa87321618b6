"""Reading a file that somebody saved."""

import re
import sys
from pathlib import Path
from typing import NamedTuple

from .kernel.errors import InputError

MB = 1_000_000
_STRAY_ZEROS = 0.02
"""A text may have a zero byte here and there, as a MUSH's log does. Other files have many."""
_MISREAD_WORD = re.compile(r"\b[À-ÖØ-öø-ÿ]{3,}\b")
"""No language of Windows-1252 has a word of only accented letters. Misread Cyrillic does."""


class Decoded(NamedTuple):
    text: str
    encoding: str


def read_text(path: Path, what: str, most_mb: int) -> str:
    """The text of a file, or of standard input for `-`, with plain line ends."""
    text = decode(read_bytes(path, what, most_mb), str(path), what).text
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path, what: str, most_mb: int) -> bytes:
    try:
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
            data = file.read(most_mb * MB + 1)
    except OSError as error:
        raise unreadable(path, what, error) from error
    if len(data) > most_mb * MB:
        raise too_large(str(path), what, most_mb)
    return data


def decode(data: bytes, name: str, what: str, *, is_html: bool = False) -> Decoded:
    """A byte order mark decides, then valid UTF-8, then a page's own charset or Windows-1252."""
    from bs4 import UnicodeDammit

    if not data:
        return Decoded("", "utf-8")
    expected = ["utf-8"] if is_html else ["utf-8", "windows-1252"]
    found = UnicodeDammit(data, user_encodings=expected, is_html=is_html)
    text, encoding = found.unicode_markup or "", found.original_encoding or "utf-8"
    if is_html or not text:
        return Decoded(text, encoding)
    if text.count("\0") > _STRAY_ZEROS * len(text):
        raise InputError(f"{name}: this is not a text file. Save the {what} as UTF-8 text.")
    misread = not encoding.startswith("utf") and _MISREAD_WORD.search(text)
    if misread or found.contains_replacement_characters:
        raise InputError(
            f"{name}: its encoding is not UTF-8, UTF-16 or Windows-1252. It may be Windows-1251 "
            f"or another old code page. Save the {what} as UTF-8."
        )
    return Decoded(text, encoding)


def unreadable(path: Path, what: str, error: OSError) -> InputError:
    problem = f"{path}: cannot read the {what}: {error.strerror}."
    return InputError(f"{problem} Check the name and the folder.")


def too_large(name: str, what: str, most_mb: int) -> InputError:
    return InputError(f"{name}: a {what} may be {most_mb} MB at most. Make it smaller.")
