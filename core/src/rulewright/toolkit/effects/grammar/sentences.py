"""Reading a cell: its sentences, their clauses, and which circumstance belongs to which."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields, replace

from ....kernel.errors import Unclear
from ..rules import SELF, Amount, Condition, Effect, Rule, Span, Trigger, Who
from .amounts import AmountReader, notation_amount, read_who
from .circumstances import CircumstanceReader, Circumstances
from .clauses import read_clause
from .lexicon import Lexicon
from .shorthands import rewritten
from .words import Cursor, Word, as_typed, words_of

MOST_WORDS = 200
MOST_REPEATS = 100
_JOINERS = (",", ":", "and", "then", "or", "but")
_STOPS = ("\n", ".")
_LISTING = ("immune", "cure", "dispel")
"""After these, `and poison` goes on with the list, and does not inflict poison."""
_SIDES = {"hit": "defence", "damaged": "defence", "hits": "attack"}
_ONCE = ("survive", "revive")
"""These work once, unless the cell says how often."""


@dataclass(slots=True)
class _Part:
    """One clause as it was cut out, with the circumstances before its first word and after."""

    joiner: str = ""
    before: Circumstances = field(default_factory=Circumstances)
    after: Circumstances = field(default_factory=Circumstances)
    words: list[Word] = field(default_factory=list)
    effect: Effect | None = None


def read_rules(text: str, lexicon: Lexicon) -> tuple[Rule, ...]:
    """Raises `Unclear`, which names the word at fault."""
    rules: list[Rule] = []
    for passage in text.split(";"):
        words = _words(passage, lexicon)
        if longer := rewritten(words, lexicon, whole=True):
            words = _words(longer, lexicon)
        cursor = Cursor(words)
        while not cursor.done:
            rules += _rules(_parts(cursor, lexicon), lexicon)
    if rules and rules[0].otherwise:
        raise Unclear(
            '"otherwise" needs an effect before it, as in: 50% chance to stun; else heal 9'
        )
    return tuple(rules)


def read_amount(text: str, lexicon: Lexicon) -> Amount:
    """An amount that stands alone, in words or in the dice notation. Raises `Unclear`."""
    if amount := _in_notation(text, lexicon):
        return amount
    cursor = Cursor(words_of(text)[:MOST_WORDS])
    negative = cursor.take("-")
    amount = AmountReader(cursor, lexicon).sum()
    cursor.take("damage")
    if amount is None or amount.form != "plain" or not cursor.done:
        typed = as_typed(cursor.words[cursor.at : cursor.at + 1]) or text
        raise Unclear(
            f'"{typed}" is not understood in an amount. Write one as in: 30 + 2d10, '
            "40 + 20% of missing hp, or 10 per charge"
        )
    if negative:
        amount = amount._replace(notation=f"-({amount.notation})", words=f"-({amount.words})")
    lexicon.read_dice(amount.notation)
    return amount


def _in_notation(text: str, lexicon: Lexicon) -> Amount | None:
    try:
        amount = notation_amount(text.strip(), lexicon)
    except ValueError:
        return None
    known = {f"{owner}.{name}" for owner in ("self", "target") for name in lexicon.all_values}
    return amount if amount.names <= known else None


def _words(passage: str, lexicon: Lexicon) -> list[Word]:
    """In `hurt target AMOUNT`, the amount may use all of the dice notation, commas included."""
    words = words_of(passage)
    if len(words) > 2 and words[0].key in ("hurt", "heal", "restore", "drain"):
        start = words[1].end
        tail = passage[start:].strip()
        if words[1].kind == "word" and tail[0] not in ".*/_" and not tail.isdecimal():
            if _in_notation(tail, lexicon):
                start = passage.index(tail, start)
                return [*words[:2], Word(tail, "dice", start, start + len(tail), passage)]
    return words


def _parts(cursor: Cursor, lexicon: Lexicon) -> list[_Part]:
    """The clauses of the next sentence."""
    parts, start = [_Part()], cursor.at
    circumstances = CircumstanceReader(cursor, lexicon)
    while not cursor.done:
        part = parts[-1]
        if cursor.at - start > MOST_WORDS:
            raise Unclear(f"a sentence is limited to {MOST_WORDS} words. Part it with semicolons.")
        if cursor.key() in _STOPS:
            cursor.next()
            break
        if not part.words and (effect := _free_text(cursor, lexicon)):
            part.effect = effect
        elif value := _long_value(cursor, lexicon):
            part.words += value
        elif circumstances.read(part.after if part.words else part.before):
            continue
        elif cursor.key() in _JOINERS:
            joiner = cursor.next().key
            if part.words:
                parts.append(_Part(joiner))
            elif joiner != ",":
                part.joiner = joiner if part.joiner != "or" else "or"
        elif not part.words and cursor.take("either|randomly"):
            continue
        else:
            part.words.append(cursor.next())
    last = parts[-1]
    if not last.words and not last.effect:
        parts.pop()
        if parts:
            parts[-1].after = _merged(parts[-1].after, last.before)
        elif last.before != Circumstances():
            typed = as_typed(cursor.words[start : cursor.at]).strip()
            if "require" not in lexicon.all_verbs or not typed.lower().startswith("only"):
                raise Unclear(f'"{typed}" does not say what happens. Go on as in: when hit, heal 5')
            return [replace(last, effect=Effect(lexicon.all_verbs["require"], SELF))]
    return parts


def _long_value(cursor: Cursor, lexicon: Lexicon) -> Sequence[Word]:
    """The words of a value such as `damage taken last round`, which hold no duration."""
    ahead = Cursor(cursor.words, cursor.at)
    if ahead.choose(lexicon.value_phrases) and ahead.at - cursor.at > 2:
        start, cursor.at = cursor.at, ahead.at
        return cursor.words[start : ahead.at]
    return ()


def _free_text(cursor: Cursor, lexicon: Lexicon) -> Effect | None:
    """A verb such as `note`, which takes all that follows as it is written."""
    for keys, verb in lexicon.verb_spellings:
        if verb.named == "rest" and keys == (cursor.key(),):
            word = cursor.words[cursor.at]
            text = word.source[word.end :].strip().removeprefix(":").strip()
            if not text:
                raise Unclear(f'"{word.raw}" needs words after it.')
            cursor.at = len(cursor.words)
            return Effect(verb, Who("self", implied=True), name=text, hostile=verb.hostile)
    return None


def _merged(first: Circumstances, second: Circumstances) -> Circumstances:
    both = {f.name: getattr(second, f.name) or getattr(first, f.name) for f in fields(first)}
    return replace(Circumstances(**both), conditions=first.conditions + second.conditions)


def _expanded(parts: Sequence[_Part], lexicon: Lexicon) -> Iterator[_Part]:
    for part in parts:
        text = rewritten(part.words, lexicon) if part.words else None
        if text is None:
            yield part
            continue
        for number, inner in enumerate(_parts(Cursor(_words(text, lexicon)), lexicon)):
            before = _merged(inner.before, part.before) if number == 0 else inner.before
            joiner = inner.joiner if number else part.joiner
            yield _Part(joiner, before, _merged(inner.after, part.after), inner.words, inner.effect)


def _read_effects(parts: Sequence[_Part], lexicon: Lexicon) -> list[Effect]:
    effects: list[Effect] = []
    for number, part in enumerate(parts):
        previous = parts[number - 1] if number else None
        effect = part.effect or _effect_of(part, previous, lexicon)
        if previous and previous.effect and _is_for_the_same(part, effect, previous, lexicon):
            effect = replace(effect, who=previous.effect.who)
        part.effect = effect
        effects.append(effect)
    return effects


def _is_for_the_same(part: _Part, effect: Effect, previous: _Part, lexicon: Lexicon) -> bool:
    """As in `hurt all foes 20 and poison them`, or `the target cannot move and takes 10`."""
    assert previous.effect
    if previous.effect.who.implied:
        return False
    if any(word.key in ("them", "they") for word in part.words):
        return True
    if not effect.who.implied:
        return False
    if read_who(Cursor(previous.words), lexicon):
        return True
    is_alike = effect.hostile == previous.effect.hostile and previous.effect.who != SELF
    return is_alike and effect.verb.name not in ("gain", "lose")


def _effect_of(part: _Part, previous: _Part | None, lexicon: Lexicon) -> Effect:
    """A short clause may lean on the one before, as in `cannot block or dodge`."""
    if previous and previous.effect and previous.words and len(part.words) == 1:
        verb = previous.effect.verb
        leaning = [*previous.words[:-1], *part.words]
        is_list = verb.name in _LISTING or verb.kind != "deed" or verb.named
        attempts = (
            [leaning, part.words]
            if verb.name in _LISTING or verb.kind != "deed"
            else [part.words, leaning]
        )
        for words in attempts if is_list else ():
            try:
                effect = read_clause(words, lexicon)
            except Unclear:
                continue
            if (
                words is leaning
                and effect.verb.kind == verb.kind
                and (effect.verb != verb or verb.named)
            ):
                part.words, part.joiner = leaning, "and"
                return effect
            if words is not leaning:
                return effect
    try:
        return read_clause(part.words, lexicon)
    except Unclear:
        # In `hurt the target for 30`, the number is no duration.
        span = part.after.span
        if span is None or span != Span(span.length) or span.length is None:
            raise
        last = part.words[-1]
        amount = Word(str(span.length), "number", last.end, last.end, last.source)
        effect = read_clause([*part.words, amount], lexicon)
        part.after.span = None
        return effect


def _rules(parts: Sequence[_Part], lexicon: Lexicon) -> list[Rule]:
    """What leads a clause holds for the rest. A trigger or duration at the end reaches back."""
    parts = list(_expanded(parts, lexicon))
    effects = _read_effects(parts, lexicon)
    rules: list[Rule] = []
    leading, choice = Circumstances(), 0
    for part, effect in zip(parts, effects, strict=True):
        if part.before.otherwise:
            leading = Circumstances(trigger=leading.trigger, span=leading.span)
        leading = _merged(leading, part.before)
        after, last = part.after, parts[-1].after
        if (
            last.trigger
            and not leading.trigger
            and not after.trigger
            and effect.verb.kind == "deed"
        ):
            after = _merged(replace(last, most=None), after)
        elif last.span and not after.span and _can_last(effect, lexicon):
            after = replace(after, span=last.span)
        choice += part.joiner == "or"
        rule = _rule(replace(effect, choice=choice), leading, after, lexicon)
        together = rules and replace(rules[-1], effects=()) == replace(rule, effects=())
        if together and (choice or replace(rule, effects=()) != Rule()):
            rules[-1] = replace(rule, effects=rules[-1].effects + rule.effects)
        else:
            rules.append(rule)
    return rules


def _can_last(effect: Effect, lexicon: Lexicon) -> bool:
    gives = effect.verb.name in ("inflict", "gain", "summon") and not lexicon.is_meter(effect.name)
    return effect.lasting or gives


def _rule(effect: Effect, before: Circumstances, after: Circumstances, lexicon: Lexicon) -> Rule:
    both = _merged(before, after)
    trigger, conditions, count = both.trigger, both.conditions, both.count
    verb = effect.verb
    if effect.amount and effect.amount.number is None:
        lexicon.read_dice(effect.amount.notation)
    if effect.hostile and effect.who.group == "everyone" and not both.trigger:
        effect = replace(effect, who=effect.who._replace(group="others"))
    if verb.side and effect.name and not verb.named:
        said = (
            lexicon.all_tags[effect.name].says if effect.name in lexicon.all_tags else effect.name
        )
        conditions += (Condition(f"for {said}", of="hit", tags=(effect.name,), ongoing=True),)
        effect = replace(effect, name="")

    gives = _can_last(effect, lexicon) and not effect.lasting
    own_span, rule_span = (
        (after.span, before.span) if effect.lasting or gives else (None, both.span)
    )
    if rule_span and rule_span.uses and effect.lasting:
        own_span, rule_span = own_span or rule_span, None
    if trigger and trigger.who == SELF and trigger.every == 1 and own_span is None:
        # `when hit, take half damage` is about that very hit.
        if effect.who.group == "self" and verb.side and _SIDES.get(trigger.name) == verb.side:
            trigger, conditions = None, tuple(c._replace(ongoing=True) for c in conditions)
    if trigger == Trigger("falls") and verb.name == "revive" and effect.who.group == "self":
        trigger = None
    if trigger is None and verb.name == "revive" and effect.who.group == "self":
        trigger = Trigger("would fall")
    if trigger is None and rule_span and not effect.lasting and not gives:
        trigger = Trigger("round ends")
    if trigger and trigger.name == "round ends" and gives and rule_span is None and after.trigger:
        own_span, rule_span = None, own_span
    if effect.who.where == "here" and effect.lasting and trigger is None:
        own_span, rule_span = None, rule_span or own_span or Span(1)
    elif trigger is None and rule_span and not (both.chance or conditions or count):
        own_span, rule_span = own_span or rule_span, None

    is_limit = trigger or effect.lasting or conditions or count == 1 or both.each_round
    if count is None and verb.name in _ONCE and not (both.chance or both.span):
        if effect.who.group == "self":
            count, is_limit = 1, True
    if count and not is_limit and count > MOST_REPEATS:
        raise Unclear(f'"{count}" is too many: an effect is repeated {MOST_REPEATS} times at most.')
    return Rule(
        (replace(effect, span=own_span, most=both.most, times=1 if is_limit else count or 1),),
        trigger=trigger,
        conditions=conditions,
        chance=both.chance,
        limit=count if is_limit else None,
        each_round=both.each_round,
        delay=both.delay,
        span=rule_span,
        hidden=both.hidden,
        otherwise=both.otherwise,
    )
