"""Reading who and how much. An amount in words becomes an expression of the dice notation."""

import re
from fractions import Fraction
from typing import Literal, NamedTuple

from ....kernel.errors import Unclear
from ..rules import Amount, Who
from .lexicon import Lexicon
from .vocabulary import FILLERS, ONE_OF
from .words import Cursor, Phrases, as_typed, name_key

MOST_BRACKETS = 20
VALUE_PATH = re.compile(r"\b(?:self|target|each|source)\.\w+", re.IGNORECASE)

_Pick = Literal["random", "weakest", "strongest", "other"]
_PICKS: Phrases[_Pick] = Phrases(
    [
        ("1? random", "random"),
        ("weakest, lowest hp, most hurt|wounded", "weakest"),
        ("strongest|healthiest, highest hp", "strongest"),
        ("1? another|other|second|different random?", "other"),
    ]
)
_ONE_OF = Phrases(ONE_OF)
_WHERE: Phrases[Literal["", "anywhere", "here"]] = Phrases(
    [
        ("in my|your|same? area, nearby", ""),
        ("anywhere|everywhere, in all|every|any area", "anywhere"),
        ("here|there, in this|that area", "here"),
    ]
)
_PARTS = Phrases({"half|halve|halved": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10})
_PARTS_SAID = {"1/2": "half", "1/3": "a third", "1/4": "a quarter", "1/5": "a fifth"}
_MULTIPLES = Phrases({"double|doubled|twice": 2, "triple|tripled": 3, "quadruple": 4})
_OPERATORS = Phrases({"+|plus": "+", "-|minus": "-", "*|times": "*", "/, divided by": "/"})
_BOUNDS_AFTER = Phrases({"at most": "most", "at least": "least"})
_BOUNDS = Phrases(
    {
        "up to, up? to max of?, max of?, at most, capped at, no|never more than": "most",
        "at least, to? min|minimum of?, no|never less than": "least",
    }
)
COUNT_OF = "{whose} count of "
PER = "per, for each|every"
_NO_NAME = (
    f"{FILLERS}|and|or|then|if|when|whenever|while|unless|until|per|once|twice|than|not|more|less|"
    "full|up|after|against|below|under|above|over|reach|otherwise|else|hidden|round|second|times"
)


def read_who(words: Cursor, lexicon: Lexicon) -> Who | None:
    start = words.at
    # In `hurt 20 other foes`, the number is an amount.
    many = words.whole_number() if words.key(1) in ("random", "weakest", "strongest") else None
    pick = words.choose(_PICKS)
    is_all = pick == "other" and words.sees("foes|enemies|opponents|allies|players")
    if pick and not is_all and (group := words.choose(_ONE_OF)):
        is_plural = words.words[words.at - 1].raw.endswith("s")
        if many and many > 1 and not is_plural:
            words.at = start
            return None
        who = Who(group, pick, many=many or 1)
    else:
        words.at = start
        is_actor = words.sees("attacker|attackers|killer")
        if not (group := words.choose(lexicon.group_phrases)):
            return None
        who = Who(group, actor=is_actor and group == "target")
    if who.group in ("self", "target"):
        return who
    return who._replace(where=words.choose(_WHERE) or "")


def read_name(words: Cursor, lexicon: Lexicon) -> str:
    """A name that the GM made up: one word, several with capitals, or any in quotation marks."""
    start = words.at
    if words.kind() == "quoted":
        return as_typed([words.next()])
    while words.kind() == "word" and not words.sees(_NO_NAME):
        word = words.words[words.at]
        if words.at > start and not (word.raw[0].isupper() and words.words[start].raw[0].isupper()):
            break
        if word.key in lexicon.verb_words and not word.raw.istitle():
            break
        if words.at > start and word.key in lexicon.meters:
            break
        words.next()
    return as_typed(words.words[start : words.at])


class Value(NamedTuple):
    owner: str
    """`self`, `target`, or nothing where the cell does not say."""
    name: str
    says: str

    def amount(self, unowned: str = "self") -> Amount:
        owner = self.owner or unowned
        path = f"{owner}.{self.name}"
        said = self.says.replace("{who", "{" + owner + ".who").replace("{has", "{" + owner + ".has")
        return Amount(path, said, names=frozenset({path}))


def read_value(words: Cursor, lexicon: Lexicon, *, counters: bool = True) -> Value | None:
    """Such as `the target's missing HP`, `charges`, or `poison stacks on the target`."""
    start = words.at
    owner = ""
    if not Cursor(words.words, start).choose(lexicon.value_phrases):
        owner = _owner(words, lexicon)
    words.take("own, number of")
    if name := words.choose(lexicon.value_phrases):
        says = lexicon.all_values[name].says
        if name == "spent" and words.key(-2) in lexicon.meters:
            says = says.replace("points", lexicon.meter_said(words.key(-2)))
        if name == "stacks" and words.take("of"):
            name = None
    if not name:
        if not (counters and (typed := read_name(words, lexicon))):
            words.at = start
            return None
        words.take("stack|counter")
        name, says = name_key(typed), COUNT_OF + typed.replace("{", "").replace("}", "")
    before = words.at
    if not owner and not (words.take("on|of") and (owner := _owner(words, lexicon))):
        words.at = before
    if name in ("foes", "allies", "others"):
        words.choose(_WHERE)
    return Value(owner, name, says)


def _owner(words: Cursor, lexicon: Lexicon) -> str:
    start = words.at
    who = read_who(words, lexicon)
    if who and who.group in ("self", "target", "source"):
        return who.group
    words.at = start
    return ""


class AmountReader:
    """With `greedy`, `half damage` is half of the damage. Without, it is a factor and a word."""

    def __init__(self, words: Cursor, lexicon: Lexicon, *, greedy: bool = True) -> None:
        self.words, self.lexicon, self.greedy = words, lexicon, greedy
        self.depth = 0

    def sum(self) -> Amount | None:
        total = self._product()
        while total and (found := self._after("+-")):
            total = _joined(total, *found)
        return total

    def per(self, amount: Amount) -> Amount:
        """The amount, times what a `per charge` or `for every 10 missing HP` here counts."""
        words, start = self.words, self.words.at
        if words.take(PER) and (words.sees("round number") or not words.sees("round")):
            step = words.whole_number() or 1
            in_percent = words.take("% of?")
            if value := read_value(words, self.lexicon):
                counted = value.amount()
                notation, names = counted.notation, counted.names
                if in_percent:
                    full = f"{value.owner or 'self'}.max_{value.name.removeprefix('missing_')}"
                    notation, names = f"{notation} * 100 / {{{full}, 1}}kh1", names | {full}
                unit = "%" if in_percent else ""
                each = (
                    f"{step}{unit} of {counted.words}"
                    if step > 1 or unit
                    else f"of {counted.words}"
                )
                if value.says.startswith(COUNT_OF) and step == 1:
                    owner = value.owner or "self"
                    thing = value.says.removeprefix(COUNT_OF)
                    each = f"{thing} that {{{owner}.who}} {{{owner}.has}}"
                return amount._replace(
                    notation=f"{amount.notation} * {notation}" + (f" / {step}" if step > 1 else ""),
                    words=f"{amount.words} for each {each}",
                    names=amount.names | names,
                    share=None,
                )
        words.at = start
        return amount

    def _after(self, signs: str) -> tuple[str, Amount] | None:
        start = self.words.at
        sign = self.words.choose(_OPERATORS)
        if sign and sign in signs and (other := self._product() if sign in "+-" else self.atom()):
            return sign, other
        self.words.at = start
        return None

    def _product(self) -> Amount | None:
        product = self.atom()
        while product and (found := self._after("*/")):
            product = _joined(product, *found)
        return product and self.per(product)

    def atom(self) -> Amount | None:
        words, start = self.words, self.words.at
        if words.kind() == "dice":
            typed = words.next().raw
            return notation_amount(typed, self.lexicon)
        if words.take("("):
            self.depth += 1
            if self.depth > MOST_BRACKETS:
                raise Unclear(f"an amount is limited to {MOST_BRACKETS} brackets.")
            inner = self.sum()
            if inner and words.take(")"):
                return inner._replace(notation=f"({inner.notation})", words=f"({inner.words})")
        elif share := self._share():
            return self._share_of(*share)
        elif words.kind() == "number":
            number = words.next().key
            return Amount(number, number)
        elif value := read_value(words, self.lexicon):
            return value.amount()
        words.at = start
        return None

    def _share(self) -> tuple[Fraction, str, Literal["percent", "factor"]] | None:
        """Such as `20%`, `two thirds`, `double`, `x1.5` or `3 times`."""
        words, start = self.words, self.words.at
        if multiple := words.choose(_MULTIPLES):
            return Fraction(multiple), f"{multiple} times", "factor"
        marked = words.take("*")
        typed = words.next().key if words.kind() == "number" else ""
        number = Fraction(typed or 1)
        if part := words.choose(_PARTS):
            share = number / part
            return share, _PARTS_SAID.get(str(share), str(share)), "factor"
        if typed and words.take("%"):
            return number / 100, f"{typed}%", "percent"
        is_product = words.kind(1) in ("number", "dice") or words.key(1) == "("
        if typed and (marked or (not is_product and words.take("*, times as? much?"))):
            return number, f"{typed} times", "factor"
        words.at = start
        return None

    def _share_of(self, share: Fraction, said: str, form: Literal["percent", "factor"]) -> Amount:
        words, start = self.words, self.words.at
        certain = words.take("of")
        after_of = words.at
        if certain and words.key() == "(" and (inner := self.atom()):
            return inner._replace(
                notation=f"({inner.notation} * {share.numerator} / {share.denominator})",
                words=f"{said} of {inner.words}",
                share=None,
            )
        value = read_value(words, self.lexicon, counters=certain or self.greedy)
        is_plain = value and not value.owner and words.at == after_of + 1
        is_unit = value and value.name in self.lexicon.meters and is_plain
        is_stat = value and (value.name == "damage" or value.name.startswith("max_"))
        is_stat = is_stat or (value and is_plain and value.name in self.lexicon.all_verbs)
        # `halve the target's VP` and `double my charges` begin with what is done.
        is_verb = start == 1
        percent = share * 100
        bare = Amount(str(percent) if percent.denominator == 1 else f"({percent})", said, form)
        if value is None or (
            not certain and (is_unit or ((is_stat or is_verb) and not self.greedy))
        ):
            words.at = start
            return bare
        whole = value.amount("each" if self.lexicon.is_meter(value.name) else "self")
        return whole._replace(
            notation=f"({whole.notation} * {share.numerator} / {share.denominator})",
            words=f"{said} {whole.words}" if said.endswith("times") else f"{said} of {whole.words}",
            of=value.name,
            share=bare,
        )


def value_at(path: str, lexicon: Lexicon) -> Value:
    """The value that the dice notation calls `target.hp`, for example."""
    owner, _, name = path.lower().partition(".")
    known = lexicon.all_values.get(name)
    return Value(owner, name, known.says if known else COUNT_OF + name.replace("_", " "))


def notation_amount(text: str, lexicon: Lexicon) -> Amount:
    """An amount that is written in the dice notation itself."""
    expression = lexicon.read_dice(text)
    letters = text
    for name in expression.names:
        letters = letters.lower().replace(name, "")
    said = text.replace("{", "{{").replace("}", "}}")
    said = VALUE_PATH.sub(lambda path: value_at(path[0], lexicon).amount().words, said)
    return Amount(text, said, names=expression.names, rolled="d" in letters.lower())


def _joined(left: Amount, sign: str, right: Amount) -> Amount:
    def exact(side: Amount) -> str:
        is_share = side.form != "plain" and (sign in "*/" or left.form != right.form)
        if is_share and sign in "+-":
            raise Unclear(f'"{side.words}" of what? Write it as in: 20 + 10% of target max hp')
        return f"({side.notation} / 100)" if is_share else side.notation

    return Amount(
        f"{exact(left)} {sign} {exact(right)}",
        f"{left.words} {'×' if sign == '*' else sign} {right.words}",
        left.form if sign in "+-" else "plain",
        left.names | right.names,
        left.rolled or right.rolled,
        left.of or right.of,
    )


def read_bound(words: Cursor) -> tuple[str, int] | None:
    """Such as `up to 200`, `200 at most` or `at least 10`: which end it is, and the number."""
    start = words.at
    end, number = words.choose(_BOUNDS), words.whole_number()
    words.take("%|damage")
    if number is not None and (end := end or words.choose(_BOUNDS_AFTER)):
        return end, number
    words.at = start
    return None


def bounded(amount: Amount, end: str, number: int) -> Amount:
    return amount._replace(
        notation=f"{{{amount.notation}, {number}}}{'kl' if end == 'most' else 'kh'}1",
        words=f"{amount.words} (at {end} {number} in all)",
        share=None,
    )
