"""The short forms of effects, such as `boost self 25 for 2`, in which a bare number is a percent.

Each is `VERB WHO AMOUNT`, where WHO is `self` or `target`, or the beginning of either.
"""

import re

from rulewright import dice

_ON_A_METER = ("hurt", "heal", "restore", "drain")
_LASTING = {
    "boost": "{who} deal +{number}% damage",
    "shield": "{who} take -{number}% damage from hits",
    "evade": "{who} dodge units +{number}",
}
_SMALL_WORDS = ("on", "at", "to", "the", "and", "->", "→", "-", "@")
_WORD = re.compile(r"[^\s,]+")
_NUMBER = re.compile(r"([+-]?\d{1,12})[s%]?")


def in_full(sentence: str, *, timed: bool = True) -> str:
    """A short form in the shared words, or any other sentence as it is.

    Unless it is `timed`, a short form loses its duration.
    """
    found = list(_WORD.finditer(sentence))
    verb = found[0][0].lower() if found else ""
    rest = [word for word in found[1:] if word[0].lower() not in _SMALL_WORDS]
    if verb in _LASTING:
        return _lasting(verb, [word[0].lower() for word in rest], timed=timed) or sentence
    if verb in _ON_A_METER and len(rest) > 1 and (who := _who(rest[0][0])):
        amount = sentence[rest[0].end() :].strip(" ,")
        if _is_notation(amount):
            # In an effect on oneself, there is no other target.
            own = re.sub(r"\btarget\.", "self.", amount, flags=re.I)
            return f"{verb} {who} {own if who == 'self' else amount}"
    return sentence


def _lasting(verb: str, words: list[str], *, timed: bool) -> str | None:
    duration = ""
    if "for" in words[:-1]:
        at = words.index("for")
        if not (rounds := _NUMBER.fullmatch(words[at + 1])):
            return None
        duration = f" for {int(rounds[1])}" if timed else ""
        words = words[:at] + words[at + 2 :]
    if len(words) == 2 and (who := _who(words[0])) and (number := _NUMBER.fullmatch(words[1])):
        return _LASTING[verb].format(who=who, number=int(number[1])) + duration
    return None


def _who(typed: str) -> str | None:
    return next((who for who in ("self", "target") if who.startswith(typed.lower())), None)


def _is_notation(amount: str) -> bool:
    try:
        return all("." in name for name in dice.parse(amount).names)
    except dice.DiceError:
        return False
