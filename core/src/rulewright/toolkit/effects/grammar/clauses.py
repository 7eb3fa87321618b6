"""Reading what one clause does: its verb, whom, how much and what, in any order."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from ....kernel.errors import Unclear
from ....kernel.names import Names
from ..rules import SELF, Amount, Effect, Verb, Who
from .amounts import PER, AmountReader, read_value, read_who
from .lexicon import Lexicon
from .vocabulary import DIRECTIONS, FILLERS, KINDS
from .words import CellWord, Cursor, Phrases, as_typed, name_key, spellings

MOST_STACKS = 100
_DIRECTIONS = Phrases(DIRECTIONS)
_FILLERS = frozenset(keys[0] for keys in spellings(FILLERS))
_SHARES = (
    "half|halve|halved|third|quarter|fifth|tenth|double|doubled|twice|triple|tripled|quadruple"
)
_ON_METERS = ("heal", "gain", "inflict", "lose", "drain", "steal", "pass", "set", "swap", "cure")
_SIGNS_OF = {"gain": 1, "get": 1, "give": 1, "grant": 1, "add": 1, "lose": -1, "drain": -1}
_ANY_DAMAGE = ("damage", "invulnerable", "invincible")
_TAKING = ("take", "suffer", "die")
_IMPLIED_TARGET = Who("target", implied=True)
_IMPLIED_SELF = Who("self", implied=True)
_EXAMPLES = "hurt target 20, heal 10%, poison for 3, or +25% damage for 2"


@dataclass(slots=True)
class _Clause:
    """The parts of a clause, before its verb is known."""

    words: Sequence[CellWord]
    who: Who | None = None
    amount: Amount | None = None
    direction: int = 0
    is_set: bool = False
    """The amount comes after `to` or `at`, so it may be a new level."""
    rest: list[CellWord] = field(default_factory=list)

    def has(self, *keys: str) -> bool:
        return any(word.key in keys for word in self.words)


def read_clause(words: Sequence[CellWord], lexicon: Lexicon) -> Effect:
    """Raises `Unclear`."""
    if {"can", "only"} <= {word.key for word in words}:
        raise Unclear(
            f'"only" is not understood in "{as_typed(words)}". Say what they cannot do, as in: '
            "target cannot move for 2"
        )
    complaints = []
    for clause in _readings(words, lexicon):
        try:
            return _effect(clause, lexicon)
        except Unclear as unclear:
            complaints.append(unclear)
    raise complaints[0]


def _readings(words: Sequence[CellWord], lexicon: Lexicon) -> Iterator[_Clause]:
    """The ways to cut the amount out of a clause, the likeliest first."""
    starts = _amount_starts(words, lexicon)
    for start in starts[:1]:
        yield _cut(words, start, lexicon, greedy=False)
        yield _cut(words, start, lexicon, greedy=True)
    yield _cut(words, None, lexicon, greedy=False)
    for start in range(1, len(words)):
        is_who = words[start].key in ("foe", "enemy", "ally")
        if not is_who and read_value(Cursor(words, start), lexicon, counters=False):
            yield _cut(words, start, lexicon, greedy=True)


def _amount_starts(words: Sequence[CellWord], lexicon: Lexicon) -> list[int]:
    starts = []
    for at, word in enumerate(words):
        ahead = Cursor(words, at)
        if ahead.take("equal to, as much as"):
            return [ahead.at]
        if word.kind == "number" and read_who(Cursor(words, at), lexicon):
            continue
        is_numeric = word.kind in ("number", "dice") or ahead.sees(f"(|{_SHARES}")
        if is_numeric or (word.key == "*" and ahead.kind(1) == "number"):
            starts.append(at)
        elif at and (value := read_value(ahead, lexicon, counters=False)):
            is_noun = value.name == "damage" or lexicon.is_meter(value.name)
            is_dotted = value.owner and "." in as_typed(words[at : ahead.at])
            is_divided = ahead.sees("/, divided by")
            is_long = ahead.at - at > 2 and not is_noun
            is_level = words[0].key == "set" and words[at - 1].key == "to"
            if (
                is_dotted
                or is_divided
                or is_long
                or is_level
                or (not is_noun and ahead.sees("+|-|*|times|plus|minus"))
            ):
                starts.append(at)
        elif at and read_value(ahead, lexicon) and ahead.sees("*|/|times"):
            starts.append(at)
    return starts


def _cut(
    words: Sequence[CellWord], start: int | None, lexicon: Lexicon, *, greedy: bool
) -> _Clause:
    clause, cursor = _Clause(words), Cursor(words)
    reader = AmountReader(cursor, lexicon, greedy=greedy)
    while not cursor.done:
        at, before = cursor.at, cursor.key(-1)
        if at == start and (amount := reader.sum()):
            clause.amount, clause.is_set = amount, before in ("to", "at", "is", "=", "become")
        elif (
            clause.amount
            and cursor.sees(PER)
            and (each := reader.per(clause.amount))
            and cursor.at > at
        ):
            clause.amount = each
        elif cursor.sees("+|-|plus|minus") and start is not None and at < start:
            clause.direction = (clause.direction or 1) * (
                1 if cursor.next().key in ("+", "plus") else -1
            )
        elif who := _who_before(cursor, start, lexicon):
            if clause.who is None or who != SELF:
                clause.who = who
        elif direction := cursor.choose(_DIRECTIONS):
            clause.direction = (clause.direction or 1) * direction
            clause.is_set = False  # `is 2 seconds faster` gives no new level.
        else:
            clause.rest.append(cursor.next())
    return clause


def _who_before(cursor: Cursor, start: int | None, lexicon: Lexicon) -> Who | None:
    """A who-word, unless it runs into the amount or is part of the verb."""
    at = cursor.at
    who = read_who(cursor, lexicon)
    if who and not (start is not None and at < start < cursor.at):
        return who
    cursor.at = at
    return None


def _effect(clause: _Clause, lexicon: Lexicon) -> Effect:
    clause, complaint = _as_a_change(clause, lexicon), None
    for verb, left in _verbs_in(clause, lexicon):
        try:
            effect = _with_verb(clause, verb, left, lexicon)
            is_any = clause.has(*_ANY_DAMAGE) and not clause.has("hit", "attack")
            return replace(effect, hits_only="{hits}" in verb.says and not is_any)
        except Unclear as unclear:
            complaint = complaint or unclear
    if implied := _without_verb(clause, lexicon):
        return implied
    raise complaint or _no_verb(clause, lexicon)


def _as_a_change(clause: _Clause, lexicon: Lexicon) -> _Clause:
    """With one of a ruleset's stats, `gain 10 strength` is `+10 strength`, and no counter."""
    sign = next((_SIGNS_OF[word.key] for word in clause.rest if word.key in _SIGNS_OF), 0)
    if not (sign and clause.amount):
        return clause
    rest = [word for word in clause.rest if word.key not in _SIGNS_OF]
    keys = tuple(word.key for word in rest if word.key not in _FILLERS)
    stats = (
        k for k, verb in lexicon.verb_spellings if verb.kind == "stat" and verb in lexicon.verbs
    )
    if keys in stats and not Cursor(rest).choose(lexicon.meter_phrases):
        return replace(clause, rest=rest, direction=clause.direction or sign, is_set=False)
    return clause


def _verbs_in(clause: _Clause, lexicon: Lexicon) -> Iterator[tuple[Verb, list[CellWord]]]:
    """Each verb whose words are all there, with the words that it leaves."""
    present = {word.key for word in clause.rest}
    found = [pair for pair in lexicon.verb_spellings if present.issuperset(pair[0])]
    # A change such as `more` or `double` makes `damage` a stat, where it would else be a deed.
    is_change = bool(clause.direction or (clause.amount and clause.amount.form == "factor"))
    if clause.amount and clause.amount.form == "percent" and not clause.has("hp", "hurt"):
        is_change = is_change or "damage" in present
    found.sort(key=lambda pair: (-len(pair[0]), (pair[1].kind == "stat") != is_change))
    for keys, verb in found:
        left = list(clause.rest)
        for key in keys:
            if word := next((word for word in left if word.key == key), None):
                left.remove(word)
        if verb.names == "meter":
            # In `off VP instead of HP`, the meter is the one that is not HP.
            left = [word for word in left if word.key != "hp"]
            if not lexicon.is_meter(_name(left, verb, lexicon)):
                continue
        yield verb, left


def _with_verb(clause: _Clause, verb: Verb, left: list[CellWord], lexicon: Lexicon) -> Effect:
    typed, amount = as_typed(clause.words), clause.amount
    name = _name(left, verb, lexicon)
    if verb.among and not set(name.title().split("/")) <= set(verb.among):
        raise Unclear(Names(verb.among).missing(name, f"choice for {verb.name}"))
    if verb.kind == "stat":
        return _stat(clause, verb, name, lexicon)
    if name and not verb.named and not (verb.side and _is_tag(name, lexicon)):
        raise Unclear(f'"{name}" is not understood in "{typed}". Write it as in: {_EXAMPLES}')
    if verb.name in ("hurt", "strike") and name not in ("", "hp") and not _is_tag(name, lexicon):
        raise Unclear(f'"{name}" is not understood in "{typed}". Write it as in: {_EXAMPLES}')
    is_muddle = any(
        word.kind in ("number", "dice") or word.key in ("half", *lexicon.meters, *lexicon.values)
        for word in left
    )
    if verb.name in _ON_METERS and is_muddle and not (lexicon.is_meter(name) or name.istitle()):
        raise Unclear(f'"{name}" is not understood in "{typed}". Write it as in: {_EXAMPLES}')
    if amount is None and name in KINDS and " a " in typed.lower():
        amount = Amount("1", "1")  # `steal a buff`
    if amount and not verb.amount:
        raise Unclear(f'"{amount.notation}" is too much in "{typed}", which takes no amount.')
    if clause.direction and verb.name not in ("gain", "heal") and verb.kind == "deed":
        raise Unclear(f'"{typed}" does not say more or less of what. Write it as in: {_EXAMPLES}')
    says_all = any(word.key in ("all", "full", "fully") for word in left)
    if amount is None and says_all and verb.name in _ON_METERS and name not in KINDS:
        amount = Amount("100", "all", "percent" if verb.name in ("heal", "gain") else "factor")
    if verb.amount == "needed" and amount is None:
        raise Unclear(f'"{typed}" needs an amount, such as 20, 2d6 or 10% of max hp.')
    if verb.named == "needed" and not name:
        raise Unclear(f'"{typed}" does not say what. Write it as in: inflict poison for 3')
    if verb.unit == "%" and amount and amount.share and amount.of == "damage":
        amount = amount.share
    if verb.unit == "%" and amount and amount.form == "plain":
        raise Unclear(f'"{amount.words}" needs its unit in "{typed}". Write it as in: 50%')
    if verb.side == "attack" and clause.words[0].key in ("ignore", "pierce", "bypass"):
        # In `ignore the target's block`, the attack is one's own.
        clause = replace(clause, who=None)
    on_target = verb.hostile and verb.side != "attack" and not clause.has(*_TAKING)
    who = clause.who or (
        _IMPLIED_TARGET if on_target or verb.name in ("protect", "pass") else _IMPLIED_SELF
    )
    effect = Effect(verb, who, amount, name, hostile=verb.hostile)
    is_shared = verb not in lexicon.verbs
    return _settled(effect, clause, lexicon) if is_shared else effect


def _name(left: list[CellWord], verb: Verb, lexicon: Lexicon) -> str:
    """What is left of a clause: a meter, a tag or a name, with the small words around it cut."""
    small = _FILLERS | {"full", "fully"}
    if verb.name in _ON_METERS:
        small |= {"stack", "counter"}
    while left and left[0].key in small:
        left = left[1:]
    while left and left[-1].key in small:
        left = left[:-1]
    for phrases in (lexicon.meter_phrases, lexicon.tag_phrases):
        cursor = Cursor(left)
        if (known := cursor.choose(phrases)) and cursor.done:
            return known
    return " ".join(as_typed([word]) for word in left) if _has_gap(left) else as_typed(left)


def _has_gap(words: list[CellWord]) -> bool:
    return any(b.start - a.end > 1 for a, b in itertools.pairwise(words))


def _is_tag(name: str, lexicon: Lexicon) -> bool:
    """Whether it could be a kind of damage. The setup's own are checked later."""
    if name in lexicon.all_tags:
        return True
    key = name_key(name)
    return key.isalpha() and key not in lexicon.verb_words and not lexicon.is_meter(key)


def _stat(clause: _Clause, verb: Verb, name: str, lexicon: Lexicon) -> Effect:
    typed, amount = as_typed(clause.words), clause.amount
    if name and not (verb.named or (verb.side and _is_tag(name, lexicon))):
        raise Unclear(f'"{name}" is not understood in "{typed}". Write it as in: {_EXAMPLES}')
    if amount is None:
        raise Unclear(f'"{typed}" does not say by how much. Write +10, -25%, double or half.')
    if amount.form == "percent" and verb.unit != "%" and not clause.direction:
        # `gain 10% damage` is a tenth more, where `10% damage` is a tenth of it.
        clause = replace(clause, direction=1 if clause.has("gain", "get", "add") else 0)
    is_on_another = clause.who not in (None, SELF) and not clause.has("given", "done", "dealt")
    if verb.name == "healing given" and is_on_another:
        verb = lexicon.all_verbs["healing received"]
    sign = clause.direction or 1
    how: Literal["plus", "percent", "set"] = "percent"
    if amount.form == "plain" or (amount.form == "percent" and verb.unit == "%"):
        if verb.name in ("dealt", "taken") and not clause.direction:
            raise Unclear(f'"{typed}" does not say more or less. Write +10 or -10.')
        how = "plus" if clause.direction and not clause.is_set else "set"
        if not clause.direction and verb.name.endswith("rolls"):
            if clause.words[0].key == "roll":
                raise Unclear(
                    f'"{typed}" is no effect. Write a chance, as in: 1 in 6 chance to stun'
                )
            how = "plus"
    elif not clause.direction or (amount.form == "factor" and (amount.number or 0) > 100):
        # `double` is 100% more, and `75% damage` is 25% less.
        if amount.number is None:
            raise Unclear(f'"{typed}" does not say more or less. Write +10% or -10%.')
        change = amount.number - 100
        sign, amount = (
            (1 if change >= 0 else -1),
            Amount(str(abs(change)), f"{abs(change)}%", "percent"),
        )
    hostile = how != "set" and verb.hostile == (sign > 0)
    return Effect(verb, clause.who or _IMPLIED_SELF, amount, name, how, sign, hostile=hostile)


def _settled(effect: Effect, clause: _Clause, lexicon: Lexicon) -> Effect:
    """Fills in what a shared verb leaves unsaid, and turns `gain 20 hp` into a healing."""
    verb, name, verbs = effect.verb.name, effect.name, lexicon.all_verbs
    if verb in ("hurt", "heal", "revive") and name == "hp":
        return replace(effect, name="")
    if verb in ("heal", "revive") and name and not (verb == "heal" and lexicon.is_meter(name)):
        raise Unclear(f'"{name}" is not understood. Write it as in: heal 20, or heal 10% of max hp')
    if verb == "heal" and name:
        return replace(effect, verb=verbs["gain"])
    if verb in ("gain", "lose", "drain", "steal") and not name:
        name = _meter_meant(effect, clause, lexicon)
    if verb in ("cure", "dispel") and not name:
        name = "debuff" if verb == "cure" else "buff"
    effect = replace(effect, name=name)
    if verb in ("gain", "lose", "drain", "steal", "pass") and lexicon.is_meter(name):
        if effect.amount is None:
            raise Unclear(f'"{as_typed(clause.words)}" needs an amount, such as 20 or 10%.')
        if clause.direction < 0:
            return replace(effect, verb=verbs["lose"])
    if verb in ("gain", "inflict") and (status := lexicon.all_statuses.get(name_key(name))):
        if clause.has("stack") and effect.amount and (count := effect.amount.number):
            effect = replace(effect, amount=None, times=min(count, MOST_STACKS))
        return replace(effect, hostile=status.name not in ("regeneration", "invisible"))
    if verb in ("gain", "inflict") and name in KINDS:
        raise Unclear(f'"{name}" is no single status. Name one, as in: inflict poison for 3')
    if verb in ("lose", "cure") and effect.who.group != "self":
        is_harm = name == "buff" or (verb == "lose" and name != "debuff") or lexicon.is_meter(name)
        return replace(effect, hostile=is_harm)
    if verb in ("set", "pass") and effect.who.group != "self":
        return replace(effect, hostile=verb == "set" or name == "debuff")
    return effect


def _meter_meant(effect: Effect, clause: _Clause, lexicon: Lexicon) -> str:
    """`lose 10% of max HP` is about HP, and `drain 10` about the game's second meter."""
    typed, amount = as_typed(clause.words), effect.amount
    if amount is None:
        raise Unclear(f'"{typed}" does not say what. Write it as in: {_EXAMPLES}')
    meter = amount.of.removeprefix("missing_").removeprefix("max_")
    if meter in lexicon.meters:
        return meter
    usual = [*lexicon.meters, "hp"][1]
    if usual != "hp" and (amount.of == "damage" or clause.has("lose", "sacrifice", "pay")):
        verb = effect.verb.name
        raise Unclear(
            f'"{typed}" does not say whether it is HP or {lexicon.meter_said(usual)}. '
            f"Write it as in: {verb} 20 hp, or {verb} {usual} equal to half of the damage"
        )
    return usual


def _without_verb(clause: _Clause, lexicon: Lexicon) -> Effect | None:
    """`poison for 3`, `+1 charge` and `halve the target's VP` need no other verb."""
    verbs, amount = lexicon.all_verbs, clause.amount
    name = _name(clause.rest, verbs["gain"], lexicon)
    if clause.has("cannot") and (status := lexicon.all_statuses.get(clause.words[-1].key)):
        return Effect(verbs["immune"], clause.who or _IMPLIED_SELF, name=status.name)
    if lexicon.all_statuses.get(name_key(name.removesuffix(" damage"))) and not clause.direction:
        given = _settled(
            Effect(verbs["inflict"], SELF, amount, name.removesuffix(" damage")), clause, lexicon
        )
        return replace(
            given, who=clause.who or (_IMPLIED_TARGET if given.hostile else _IMPLIED_SELF)
        )
    is_counter = name_key(name).isalpha() and name_key(name) not in lexicon.all_statuses
    if amount is None or not (lexicon.is_meter(name) or is_counter):
        return None
    who = clause.who or _IMPLIED_SELF
    if clause.direction and not clause.is_set:
        verb = verbs["gain" if clause.direction > 0 else "lose"]
    elif amount.form == "factor" or (clause.is_set and lexicon.is_meter(name)):
        verb = verbs["set"]
    else:
        return None
    return _settled(Effect(verb, who, amount, name), replace(clause, direction=0), lexicon)


def _no_verb(clause: _Clause, lexicon: Lexicon) -> Unclear:
    known = lexicon.verb_words | _FILLERS
    strange = [word for word in clause.rest if word.key not in known] or clause.rest
    typed = as_typed(strange[:1] or clause.words)
    choices = Names(sorted({*lexicon.verb_words, *lexicon.all_statuses}))
    if (guess := choices.near(typed)) and name_key(guess) != name_key(typed):
        return Unclear(
            f'"{typed}" is not an effect. Did you mean "{guess}"? For example: {_EXAMPLES}'
        )
    if len(clause.rest) > 1 and not typed.istitle():
        return Unclear(
            f'"{typed}" is not understood in "{as_typed(clause.words)}". '
            f"Write an effect as in: {_EXAMPLES}"
        )
    return Unclear(
        f'"{typed}" is not an effect. Write one as in: {_EXAMPLES}. '
        f"A status of your own is given with: inflict {typed}"
    )
