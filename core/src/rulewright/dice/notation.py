"""Reading dice notation into a tree of terms."""

import copyreg
import re
from functools import lru_cache
from typing import Any

from rulewright.dice import budget, limits
from rulewright.dice.errors import DiceError
from rulewright.dice.expression import Expression
from rulewright.dice.modifiers import Clamp, Compound, Count, Explode, Keep, Modifier, Reroll
from rulewright.dice.terms import Chain, DiceTerm, Group, Marked, Name, Number, Pool, RoundedDown

_OPERAND = re.compile(
    r"""\s* (?:
        (?P<dice>
            # With no count in front, a word such as `dex` or `dfx` is a name.
            (?: (?P<count>[0-9]+) | (?= d[0-9%] | df?(?![\w.]) | df[a-z]{1,3}[<>=0-9] ) )
            d (?P<sides> [0-9]+ | % | f | )
        )
      | (?P<number> [0-9]+ (?:\.[0-9]+)? | \.[0-9]+ )
      | (?P<name> [^\W\d]\w* (?:\.\w+)* )
      | (?P<open> [({] )
      | (?P<signs> [-+] (?:\s*[-+])* )
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_MODIFIER = re.compile(
    r"""\s*
        (?P<word> (?a: [kdp][hl] | k | !! | !p(?![hl]) | ! | e | r[or] | min? | max? | cs | df ) )
        (?: \s* (?P<comparison> [<>]=? | = ) \s* (?P<signed> -?[0-9]+ ) | (?P<number> [0-9]+ ) )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SPELLINGS = {"k": "kh", "ph": "dh", "pl": "dl", "e": "!", "mi": "min", "ma": "max"}
_KEEPS = ("kh", "kl", "dh", "dl")
_FUDGE = range(-1, 2)
_NOTHING = range(0)
_FAR = 10**15
"""Further from zero than any one die can get."""

_AFTER_A_TERM = frozenset(["", *"+-*/)},#"])
"""Seeing one of these saves looking for a modifier, a label or spaces."""

_OTHER_TOOLS = (
    (r"r([<>=]*[0-9]*)(?![a-z])", r"tools disagree on r. Write ro\1 to reroll once, or rr\1 to "
                                  r"reroll until it no longer matches."),
    (r"([<>]=?|=)\s*(-?[0-9]+)", r"tools disagree on a bare comparison. Write cs\1\2 to count "
                                 r"successes; for the chance of a total, use odds --at-least."),
    (r"d([0-9]+)", r"dice are written like 3d\1, with a plain count and no space. To drop the "
                   r"lowest, write dl\1."),
    (r"x([<>=]*[0-9]*)(?![a-z])", r"write !\1 to explode, or * to multiply."),
    (r"c?f([<>=]*[0-9]+)", r"write df\1 to take off one for each failure."),
)  # fmt: skip


@lru_cache(maxsize=4096)
def parse(text: str) -> Expression:
    """Read an expression such as `4d6kh3 + strength/2`, or raise `DiceError`."""
    return _Parser(text).expression()


class _Parser:
    """Recursive descent. Between terms, `next` is the character at `position`, never a space."""

    next = ""
    position = depth = dice = 0
    throws = 0.0
    names: frozenset[str] = frozenset()
    fractional = False

    def __init__(self, text: str) -> None:
        self.text = text

    def expression(self) -> DiceTerm:
        if len(self.text) > limits.CHARACTERS:
            reason = f"an expression is limited to {limits.CHARACTERS:,} characters."
            raise self.fault(reason, limits.CHARACTERS)
        root = self.sum()
        if self.fractional or root.scale != 1:
            root = RoundedDown(root)
        if self.next == "#":
            root.comment = " ".join(self.text[self.position + 1 :].split())
        elif self.next:
            raise self.unexpected("+, -, * or /")
        root.text = self.text.strip()
        root.names = self.names
        return root

    def sum(self) -> DiceTerm:
        term = self.product()
        if self.next in ("+", "-"):
            term = Chain(term)
            while (symbol := self.next) in ("+", "-"):
                self.position += 1
                term.extend(symbol, self.product())
        return term

    def product(self) -> DiceTerm:
        term = self.operand()
        if self.next in ("*", "/"):
            term = Chain(term)
            while (symbol := self.next) in ("*", "/"):
                self.position += 1
                term.extend(symbol, self.operand() if symbol == "*" else self.divisor())
        return term

    def divisor(self) -> DiceTerm:
        start = self.skip_spaces()
        names, self.names = self.names, frozenset()
        term = self.operand()
        low, high = term.bounds()
        if low <= 0 <= high:
            if self.names:
                reason = "a named value can be zero. Divide by a number, or by {name,1}kh1."
                raise self.fault(reason, start)
            if low == 0 == high or not _misses_zero(term):
                raise self.fault("this can be zero, so nothing can be divided by it.", start)
        self.names |= names
        self.fractional = True
        return term

    def operand(self) -> DiceTerm:
        found = _OPERAND.match(self.text, self.position)
        if not found:
            self.skip_spaces()
            raise self.fault("expected dice such as 3d6, a number, a name or a bracket.")
        self.position = found.end()
        term: DiceTerm
        match found.lastgroup:
            case "dice":
                term = self.pool(found)
            case "number":
                term = Number(found["number"])
            case "name":
                term = Name(found["name"].lower())
                self.names |= {term.name}
            case "open":
                term = self.bracket(found["open"])
            case _:
                return Marked("".join(found["signs"].split()), self.operand(), "")
        self.next = self.text[self.position : self.position + 1]
        return term if self.next in _AFTER_A_TERM else self.labelled(term)

    def labelled(self, term: DiceTerm) -> DiceTerm:
        labels = ""
        self.skip_spaces()
        while self.next == "[":
            end = self.text.find("]", self.position) + 1
            if not end:
                raise self.fault("this label has no closing ].")
            labels += " " + " ".join(self.text[self.position : end].split())
            self.position = end
            self.skip_spaces()
        return Marked("", term, labels) if labels else term

    def bracket(self, opening: str) -> DiceTerm:
        start = self.position - 1
        self.depth += 1
        if self.depth > limits.BRACKETS:
            raise self.fault(f"brackets are limited to {limits.BRACKETS} levels.", start)
        members = [self.sum()]
        while opening == "{" and self.next == ",":
            self.position += 1
            members.append(self.sum())
        closing = ")" if opening == "(" else "}"
        if self.next in ("", "#"):
            raise self.fault(f"this {opening} has no closing {closing}.", start)
        if self.next != closing:
            raise self.unexpected(f"+, -, *, / or {closing}")
        self.position += 1
        self.depth -= 1
        return Marked("(", members[0], ")") if opening == "(" else self.group(members)

    def group(self, members: list[DiceTerm]) -> Group:
        start = self.position
        keeps = []
        while found := _MODIFIER.match(self.text, self.position):
            if _word(found) not in _KEEPS:
                raise self.fault("only kh, kl, dh and dl can follow { }.", found.start("word"))
            keeps.append(self.keep(_word(found), found))
            self.position = found.end()
        return Group(members, self.text[start : self.position], keeps)

    def pool(self, found: re.Match[str]) -> Pool:
        start = found.start("dice")
        count = int(found["count"] or 1)
        self.dice += count
        if self.dice > limits.DICE:
            raise self.fault(f"an expression is limited to {limits.DICE:,} dice.", start)
        sides = found["sides"]
        if sides in ("f", "F"):
            faces = _FUDGE
        else:
            top = 100 if sides == "%" else int(sides or 6)
            if not 1 <= top <= limits.SIDES:
                reason = f"a die is limited to between 1 and {limits.SIDES:,} sides."
                raise self.fault(reason, found.start("sides"))
            faces = range(1, top + 1)
        plain = self.text[self.position : self.position + 1] in _AFTER_A_TERM
        modifiers = () if plain else self.modifiers(count, faces)
        return Pool(self.text[start : self.position], count, faces, modifiers)

    def modifiers(self, dice: float, faces: range) -> list[Modifier]:
        """Read all of a pool's modifiers. `dice` follows how many dice it is likely to hold."""
        modifiers: list[Modifier] = []
        counts: dict[str, re.Match[str]] = {}
        while found := _MODIFIER.match(self.text, self.position):
            word = _word(found)
            if word in counts:
                raise self.fault(f"a pool can have only one {word}.", found.start("word"))
            if word in ("cs", "df"):
                counts[word] = found
            elif counts:
                spelling = found[0].strip() + "".join(count[0] for count in counts.values())
                raise self.fault(f"counting comes last. Write {spelling}.", found.start("word"))
            elif word in _KEEPS:
                modifiers.append(self.keep(word, found))
            elif word in ("min", "max"):
                modifiers.append(self.clamp(word, found))
            else:
                on = self.condition(found, faces[-1:] if word[0] == "!" else None)
                extra = dice * self.throws_per_die(found, faces, on)
                self.throws += extra
                if self.throws > limits.LIKELY_THROWS:
                    reason = f"rerolls and explosions are limited to {limits.LIKELY_THROWS:,} dice."
                    raise self.fault(reason, found.start("word"))
                if word in ("ro", "rr"):
                    modifiers.append(Reroll(faces, on, word == "ro"))
                elif word == "!!":
                    modifiers.append(Compound(faces, on))
                else:
                    modifiers.append(Explode(faces, on, 1 if word == "!p" else 0))
                    dice += extra
            self.position = found.end()
        if counts:
            modifiers.append(self.count(counts.get("cs"), counts.get("df")))
        return modifiers

    def keep(self, word: str, found: re.Match[str]) -> Keep:
        count = self.amount(found, 1)
        if word == "kl":
            return Keep(slice(count))
        if word == "dl":
            return Keep(slice(count, None))
        highest = -count or _FAR  # A slice from -0 would be all of the dice, not none.
        return Keep(slice(highest, None) if word == "kh" else slice(highest))

    def clamp(self, word: str, found: re.Match[str]) -> Clamp:
        bound = self.amount(found)
        if word == "min" and bound > limits.SIDES:
            raise self.fault(f"a die is limited to {limits.SIDES:,} sides.", found.end("word"))
        return Clamp(bound, word == "min")

    def count(self, successes: re.Match[str] | None, failures: re.Match[str] | None) -> Count:
        if not successes:
            assert failures
            reason = f"failures come off successes. Write, say, cs>=5{failures[0].strip()}."
            raise self.fault(reason, failures.start("word"))
        return Count(self.condition(successes), self.condition(failures) if failures else _NOTHING)

    def throws_per_die(self, found: re.Match[str], faces: range, on: range) -> float:
        """How many throws to expect of a die that is rerolled or explodes."""
        if found["word"].lower() == "ro":
            return 1
        stops = len(faces) - max(0, min(faces.stop, on.stop) - max(faces.start, on.start))
        if not stops:
            reason = "every face matches, so the roll would never end. Leave one out, as in 1d6!>1."
            raise self.fault(reason, found.start("word"))
        return len(faces) / stops

    def amount(self, found: re.Match[str], default: int | None = None) -> int:
        if found["number"]:
            return int(found["number"])
        if default is None or found["comparison"]:
            word = found["word"]
            raise self.fault(f"{word} takes a plain number, as in {word}2.", found.end("word"))
        return default

    def condition(self, found: re.Match[str], default: range | None = None) -> range:
        """The values that `>=5`, or a bare `5`, matches."""
        word, comparison, signed, plain = found.groups()
        if not (signed or plain):
            if default is None:
                reason = f"{word} needs a face or a comparison, as in {word}1 or {word}>=5."
                raise self.fault(reason, found.end())
            return default
        number = int(signed or plain)
        if comparison in (None, "="):
            return range(number, number + 1)
        if comparison[0] == "<":
            return range(-_FAR, number + (comparison == "<="))
        return range(number + (comparison == ">"), _FAR)

    def skip_spaces(self) -> int:
        rest = self.text[self.position :].lstrip()
        self.position = len(self.text) - len(rest)
        self.next = rest[:1]
        return self.position

    def unexpected(self, wanted: str) -> DiceError:
        for pattern, advice in _OTHER_TOOLS:
            if found := re.match(pattern, self.text[self.position :], re.IGNORECASE):
                return self.fault(found.expand(advice))
        if self.text[self.position - 1] in ")]" and _MODIFIER.match(self.text, self.position):
            return self.fault("a modifier goes straight after its dice, or after a group in { }.")
        if self.next in ")}]":
            return self.fault(f"this {self.next} has no bracket to close.")
        return self.fault(f"expected {wanted}, not {self.next!r}. A comment starts with #.")

    def fault(self, reason: str, position: int | None = None) -> DiceError:
        return DiceError(reason, self.text, self.position if position is None else position)


def _word(modifier: re.Match[str]) -> str:
    word = modifier["word"].lower()
    return _SPELLINGS.get(word, word)


def _misses_zero(term: DiceTerm) -> bool:
    """Whether a glance at the odds proves that a term such as `2*1d6 - 7` is never zero."""
    try:
        with budget.Budget(seconds=0.02):
            odds = term.odds({})
    except DiceError:
        return False
    return odds.exact and 0 not in odds


def _as_text(term: DiceTerm) -> tuple[Any, tuple[str]]:
    """A tree holds lambdas, which cannot be pickled, so it goes to another process as its text."""
    return parse, (term.text,)


for _kind in DiceTerm.__subclasses__():
    copyreg.pickle(_kind, _as_text)
