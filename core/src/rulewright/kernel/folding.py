"""Names without the differences that nobody minds."""

import unicodedata
from functools import lru_cache

# Letters whose accent is part of the letter, so that Unicode does not split it off.
_PLAIN = str.maketrans({"ø": "o", "đ": "d", "ð": "d", "ł": "l", "ı": "i", "æ": "ae", "œ": "oe"})
_ACCENTS_AND_INVISIBLES = dict.fromkeys([*range(0x300, 0x370), *range(0x200B, 0x2010), 0xFE0F])


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name without its case, accents and spacing."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(letters.translate(_PLAIN).translate(_ACCENTS_AND_INVISIBLES).split())


@lru_cache(maxsize=4096)
def letters(name: str) -> str:
    """A name without its punctuation as well."""
    return "".join(filter(str.isalnum, fold(name)))
