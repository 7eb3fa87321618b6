"""Reading a cell: its sentences, their clauses, and which circumstance belongs to which."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from ....kernel.errors import Unclear
from ..rules import (
    ROUND_TRIGGERS,
    SELF,
    STOPS,
    TARGET,
    Amount,
    Condition,
    Effect,
    Rule,
    Span,
    Trigger,
    Who,
)
from .amounts import AmountReader, bounded, notation_amount, read_bound, read_who
from .circumstances import CircumstanceReader, Circumstances
from .clauses import read_clause
from .lexicon import Lexicon
from .shorthands import rewritten
from .words import CellWord, Cursor, as_typed, name_key, words_of

MOST_WORDS = 200
MOST_REPEATS = 100
_JOINERS = (",", ":", "and", "then", "or", "but")
_ON_A_METER = ("hurt", "heal", "restore", "drain")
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
    words: list[CellWord] = field(default_factory=list)
    effect: Effect | None = None
    either: bool = False

    def has(self, *keys: str) -> bool:
        return any(word.key in keys for word in self.words)


def read_rules(text: str, lexicon: Lexicon) -> tuple[Rule, ...]:
    """Raises `Unclear`, which names the word at fault."""
    rules: list[Rule] = []
    for passage in text.split(";"):
        words = _words(lexicon.rewrite(passage), lexicon)
        if longer := rewritten(words, lexicon, whole=True):
            words = _words(longer, lexicon)
        cursor = Cursor(words)
        while not cursor.done:
            rules += _rules(_parts(cursor, lexicon), lexicon)
    if rules and rules[0].otherwise:
        raise Unclear(
            '"otherwise" needs an effect before it, as in: 50% chance to stun; else heal 9'
        )
    return tuple(_ending_the_targets(rules, lexicon))


def _ending_the_targets(rules: Sequence[Rule], lexicon: Lexicon) -> Iterator[Rule]:
    """In `+20 damage if the target is poisoned; end the poison`, the poison is the target's."""

    def key(name: str) -> str:
        status = lexicon.all_statuses.get(name_key(name))
        return status.name if status else name_key(name)

    paths = [path.partition(".")[::2] for rule in rules for path in rule.values]
    paths += [(c.of, tag) for rule in rules for c in rule.tests for tag in c.tags if not c.negated]
    paths += [
        (e.who.group, e.name) for rule in rules for e in rule.effects if e.verb.name == "gain"
    ]
    theirs = {key(name) for owner, name in paths if owner in ("target", "either")}
    theirs -= {key(name) for owner, name in paths if owner == "self"} | set(lexicon.all_values)
    for rule in rules:
        effects = (
            replace(each, who=TARGET, hostile=each.verb.name == "lose")
            if each.verb.name in ("cure", "lose") and each.who.implied and key(each.name) in theirs
            else each
            for each in rule.effects
        )
        yield replace(rule, effects=tuple(effects))


def read_amount(text: str, lexicon: Lexicon) -> Amount:
    """An amount that stands alone, in words or in the dice notation. Raises `Unclear`."""
    if amount := _in_notation(text, lexicon):
        return amount
    cursor = Cursor(words_of(text)[:MOST_WORDS])
    negative = cursor.take("-")
    amount = AmountReader(cursor, lexicon).sum()
    cursor.take("damage")
    while amount and not cursor.done:
        # The marks around a bound say nothing: `, but at most 200`, or `(max 200)`.
        ahead = Cursor(cursor.words, cursor.at)
        while ahead.key() in (",", "(", "but", "and"):
            ahead.next()
        if not (bound := read_bound(ahead)):
            cursor.at = ahead.at - ahead.done
            break
        ahead.take(")")
        amount, cursor.at = bounded(amount, *bound), ahead.at
    if amount is None or amount.form != "plain" or not cursor.done:
        typed = as_typed(cursor.words[cursor.at : cursor.at + 1]) or text
        raise Unclear(
            f'"{typed}" is not understood in an amount. Write one as in: 30 + 2d10, '
            "40 + 20% of missing hp, or 10 per charge, up to 80. "
            "A condition belongs in an effect, as in: +20 damage if target is poisoned"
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


def _words(passage: str, lexicon: Lexicon) -> list[CellWord]:
    """In `hurt target AMOUNT`, the amount may use all of the dice notation, commas included."""
    words = words_of(passage)
    if len(words) < 3 or words[0].key not in _ON_A_METER or words[1].kind != "word":
        return words
    tail = passage[words[1].end :].strip()
    if tail[0] in ".*/_" or tail.isdecimal() or not _in_notation(tail, lexicon):
        return words
    start = passage.index(tail, words[1].end)
    return [*words[:2], CellWord(tail, "dice", start, start + len(tail), passage)]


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
        elif part.words and (more := circumstances.read(part.after)):
            part.after = more
        elif not part.words and (more := circumstances.read(part.before)):
            part.before = more
        elif cursor.key() in _JOINERS:
            joiner = cursor.next().key
            if part.words:
                is_choice = part.either and joiner == ","
                parts.append(_Part("or" if is_choice else joiner, either=part.either))
            elif joiner == "or":
                part.joiner = joiner
        elif not part.words and cursor.take("either|randomly"):
            part.either = True
        else:
            part.words.append(cursor.next())
    last = parts[-1]
    if not last.words and not last.effect:
        parts.pop()
        if parts:
            parts[-1].after = _merged(parts[-1].after, last.before)
        elif last.before != Circumstances():
            typed = as_typed(cursor.words[start : cursor.at]).strip()
            is_term = Cursor(cursor.words, start).sees("only, it? fail|fizzle|interrupted")
            if meaning := _by_itself(last.before, lexicon, is_term=is_term):
                return [meaning]
            raise Unclear(f'"{typed}" does not say what happens. Go on as in: when hit, heal 5')
    return parts


def _by_itself(said: Circumstances, lexicon: Lexicon, *, is_term: bool) -> _Part | None:
    """A sentence with no verb is about the skill: `only if alone`, `once per game`, `up to 200`."""
    verbs, conditions = lexicon.all_verbs, said.conditions
    if said == Circumstances(most=said.most):
        amount = Amount(str(said.most), str(said.most))
        return _Part(effect=Effect(verbs["ceiling"], Who("self", implied=True), amount))
    is_plain = said == Circumstances(conditions=conditions, count=said.count)
    if "require" not in verbs or not is_plain or (conditions and not is_term):
        return None
    if said.count:
        uses, most = lexicon.all_values["uses"].says, Amount(str(said.count), str(said.count))
        times = "once" if said.count == 1 else f"{said.count} times"
        earlier = Amount("self.uses", uses, names=frozenset({"self.uses"}))
        conditions += (Condition(f"{times} in a game", earlier, "<", most),)
    return _Part(before=Circumstances(conditions=conditions), effect=Effect(verbs["require"], SELF))


def _long_value(cursor: Cursor, lexicon: Lexicon) -> Sequence[CellWord]:
    """The words of `damage taken last round` or `everyone else`, which are no circumstance."""
    for phrases, fewest in ((lexicon.value_phrases, 3), (lexicon.group_phrases, 2)):
        ahead = Cursor(cursor.words, cursor.at)
        if ahead.choose(phrases) and ahead.at - cursor.at >= fewest:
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
        if effect.verb.name == "dealt":
            effect = _dealt_or_taken(effect, part, lexicon)
        if previous and previous.effect and _is_for_the_same(part, effect, previous, lexicon):
            effect = replace(effect, who=previous.effect.who)
        part.effect = effect
        effects.append(effect)
    return effects


def _dealt_or_taken(effect: Effect, part: _Part, lexicon: Lexicon) -> Effect:
    """A bare `damage` is what one deals, but not in `10 less damage from Fire`."""
    is_to_me = [word.key for word in part.words[-2:]] in (["to", "me"], ["to", "you"])
    # In `Fire deals 10 less damage`, it may be one's own Fire or a foe's.
    leads = effect.name and name_key(effect.name) == part.words[0].key
    is_open = effect.who.implied and effect.sign < 0 and (leads or part.has("reduce"))
    if part.has("deal", "do", "does", "dealt", "outgoing") and not (
        is_to_me or (leads and is_open)
    ):
        return effect
    is_from = part.has("from") or any(c.words.startswith("from ") for c in part.after.conditions)
    if is_to_me or part.has("reduction") or (is_from and effect.sign < 0):
        return replace(
            effect,
            verb=lexicon.all_verbs["taken"],
            hostile=effect.sign > 0,
            hits_only=part.has("hit", "attack"),
        )
    if is_from or is_open:
        raise Unclear(
            f'"{as_typed(part.words)}" does not say whether the damage is dealt or taken. '
            "Write it as in: take 20% less damage from Fire, or deal 20% more damage with Fire"
        )
    return effect


def _is_for_the_same(part: _Part, effect: Effect, previous: _Part, lexicon: Lexicon) -> bool:
    """As in `hurt all foes 20 and poison them`, or `the target cannot move and takes 10`."""
    assert previous.effect
    if previous.effect.who.implied:
        return False
    if part.has("them", "they"):
        return True
    if not effect.who.implied:
        return False
    if read_who(Cursor(previous.words), lexicon):
        return True
    is_alike = effect.hostile == previous.effect.hostile and previous.effect.who != SELF
    is_own = part.words and part.words[0].raw.lower() in ("take", "suffer")
    return is_alike and not is_own and effect.verb.name not in ("gain", "lose")


def _leaning(part: _Part, previous: _Part, lexicon: Lexicon) -> Effect | None:
    """One word may go on with the clause before it, as in `cannot block or dodge`."""
    if not (previous.effect and previous.words and len(part.words) == 1):
        return None
    verb = previous.effect.verb
    if verb.kind == "deed" and verb.name not in _LISTING and _reads(part.words, lexicon):
        return None
    words = [*previous.words[:-1], *part.words]
    effect = _reads(words, lexicon)
    is_repeat = effect and effect.verb == verb and not verb.named
    if not effect or effect.verb.kind != verb.kind or (is_repeat and verb.kind != "flag"):
        return None
    part.words = words
    part.joiner = part.joiner if part.either else "and"
    return effect


def _reads(words: Sequence[CellWord], lexicon: Lexicon) -> Effect | None:
    try:
        return read_clause(words, lexicon)
    except Unclear:
        return None


def _effect_of(part: _Part, previous: _Part | None, lexicon: Lexicon) -> Effect:
    if previous and (effect := _leaning(part, previous, lexicon)):
        return effect
    try:
        return read_clause(part.words, lexicon)
    except Unclear:
        # In `hurt the target for 30`, the number is no duration.
        span = part.after.span
        if span is None or span != Span(span.length) or span.length is None:
            raise
        last = part.words[-1]
        amount = CellWord(str(span.length), "number", last.end, last.end, last.source)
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
        effect = replace(effect, choice=choice)
        if not (choice or leading.otherwise) and _follows_a_parry(effect, leading, rules):
            own = _merged(part.before, part.after)
            rule = _rule(effect, Circumstances(), replace(own, trigger=Trigger(STOPS)), lexicon)
        else:
            rule = _with_chance(_rule(effect, leading, after, lexicon), part)
        if effect.verb.kind == "flag" and rule in rules:
            continue  # `ignores resistances and immunities` says one thing twice.
        together = rules and replace(rules[-1], effects=()) == replace(rule, effects=())
        if together and (choice or replace(rule, effects=()) != Rule()):
            rules[-1] = replace(rule, effects=rules[-1].effects + rule.effects)
        else:
            rules.append(rule)
    said = _merged(leading, parts[-1].after) if parts else leading
    waiting = [rule for rule in rules if rule.trigger == said.trigger]
    if said.more_triggers and not waiting:
        raise Unclear('"or" cannot join these triggers. Write a sentence for each.')
    return rules + [replace(r, trigger=other) for other in said.more_triggers for r in waiting]


def _follows_a_parry(effect: Effect, leading: Circumstances, rules: Sequence[Rule]) -> bool:
    """In `when hit: cancel the hit and heal 5`, the healing comes with each hit that is stopped."""
    is_parried = any(
        rule.trigger is None and each.verb.name in ("cancel", "convert")
        for rule in rules
        for each in rule.effects
    )
    is_about_it = (
        (leading.trigger and _SIDES.get(leading.trigger.name) == "defence")
        or effect.who.actor
        or (effect.amount and "self.damage" in effect.amount.names)
    )
    is_on_that_hit = effect.verb.side == "defence" and effect.verb.name != "absorb"
    return bool(is_parried and is_about_it and not is_on_that_hit)


def _with_chance(rule: Rule, part: _Part) -> Rule:
    """Settles how often a chance is rolled: once, for each of a group, or at each hit."""
    [effect] = rule.effects
    if rule.chance is None:
        return rule
    is_on_hits = effect.verb.side and effect.verb.name != "absorb"
    is_a_knack = effect.verb.kind == "flag" or effect.who.implied or part.has("has")
    is_timed = effect.span and not (effect.span.uses or rule.trigger or rule.span or rule.delay)
    if is_on_hits and is_a_knack and is_timed:
        # `the target has a 40% chance to miss for 2` holds for so long, and is rolled each time.
        return _changed(replace(rule, span=effect.span), span=None)
    is_each = rule.is_for_each and not rule.span and part.has("each", "every", "has")
    return replace(rule, chance_each=bool(is_each))


def _can_last(effect: Effect, lexicon: Lexicon) -> bool:
    gives = effect.verb.name in ("inflict", "gain", "summon") and not lexicon.is_meter(effect.name)
    return effect.lasting or gives


def _rule(effect: Effect, before: Circumstances, after: Circumstances, lexicon: Lexicon) -> Rule:
    """One clause as a rule. Each step settles something that the words leave open."""
    after = _without_the_tick(effect, before, after, lexicon)
    both = _with_stacks(effect, _merged(before, after), lexicon)
    if effect.amount and effect.amount.number is None:
        lexicon.read_dice(effect.amount.notation)
    if both.with_me and effect.who.group not in ("everyone", "allies"):
        raise Unclear('"including me" goes with everyone, as in: hurt everyone including me 25')
    is_harm = effect.hostile and effect.verb.side != "attack"
    if is_harm and effect.who.group == "everyone" and not both.with_me:
        effect = replace(effect, who=effect.who._replace(group="others"))
    if both.rise and not (effect.amount and _can_last(effect, lexicon)):
        raise Unclear('"rising" needs an amount that lasts, as in: poison 10, rising by 10, for 3')
    if effect.amount and both.least is not None:
        effect = replace(effect, amount=bounded(effect.amount, "least", both.least))
    elif both.least is not None or (both.most is not None and not (effect.amount or effect.name)):
        raise Unclear('"up to" and "at least" need an amount, as in: hurt 10 per charge, up to 50')
    rule = Rule(
        (replace(effect, most=both.most, rise=both.rise, stacks=both.stacks),),
        trigger=both.trigger,
        conditions=both.conditions,
        chance=both.chance,
        each_round=both.each_round,
        delay=both.delay,
        hidden=both.hidden,
        otherwise=both.otherwise,
    )
    rule = _with_kind_of_hit(rule, lexicon)
    rule = _with_durations(rule, before, after, lexicon)
    rule = _with_bearer(_with_implied_trigger(rule, lexicon))
    return _with_count(rule, both)


def _without_the_tick(
    effect: Effect, before: Circumstances, after: Circumstances, lexicon: Lexicon
) -> Circumstances:
    """`poison 10 each round for 3` says what a poison does, and does not give one each round."""
    if after.trigger != Trigger("round ends"):
        return after
    status = lexicon.all_statuses.get(name_key(effect.name)) if effect.amount else None
    is_given_once = after.span or before.trigger or effect.who.group == "target"
    if status and "amount" in status.effect and _can_last(effect, lexicon) and is_given_once:
        return replace(after, trigger=None)
    if before.trigger and before.trigger.name not in ROUND_TRIGGERS:
        raise Unclear(
            f'"each {lexicon.round}" cannot follow another trigger. Give a status, as in: '
            "when hit: regeneration 10 for 3, or when you hit: poison 10 for 3"
        )
    return after


def _with_stacks(effect: Effect, said: Circumstances, lexicon: Lexicon) -> Circumstances:
    """`up to 3` cannot bound an amount that is always the same, so it counts stacks."""
    is_fixed = effect.amount is None or effect.amount.number is not None
    if said.most is not None and said.rise:
        raise Unclear(
            '"up to" cannot stop what is rising. End it in time: poison 10, rising by 10, for 3'
        )
    if said.most is not None and is_fixed and effect.verb.name == "inflict":
        return replace(said, most=None, stacks=said.most)
    is_countable = effect.verb.name in ("inflict", "gain") and not lexicon.is_meter(effect.name)
    is_idle_bound = said.most is not None and effect.amount and is_fixed and effect.lasting
    if is_idle_bound or (said.stacks and not is_countable):
        raise Unclear(
            f'"up to {said.stacks or said.most}" has nothing to count here. Write it as in: '
            "+10% damage per kill, up to 30%, or when hit: gain 1 rage, up to 3; +5 damage per rage"
        )
    return said


def _changed(rule: Rule, **changes: Any) -> Rule:
    return replace(rule, effects=(replace(rule.effects[0], **changes),))


def _with_kind_of_hit(rule: Rule, lexicon: Lexicon) -> Rule:
    """In `take 50% less Fire damage`, the name says which hits are meant."""
    [effect] = rule.effects
    if not (effect.verb.side and effect.name) or effect.verb.named:
        return rule
    known = lexicon.all_tags.get(effect.name)
    said = known.says if known else effect.name.replace("{", "").replace("}", "")
    kind = Condition(f"with {said}", of="hit", tags=(effect.name,), ongoing=True)
    return _changed(replace(rule, conditions=(*rule.conditions, kind)), name="")


def _with_durations(
    rule: Rule, before: Circumstances, after: Circumstances, lexicon: Lexicon
) -> Rule:
    """A duration before the verb is how long the rule is held, and one after it is the effect's."""
    [effect] = rule.effects
    if not _can_last(effect, lexicon):
        return replace(rule, span=after.span or before.span)
    own, held = after.span, before.span
    has_gate = rule.trigger or rule.chance or rule.conditions or before.count or after.count
    if effect.lasting and effect.who.where == "here" and not rule.trigger:
        own, held = None, held or own or Span(1)
    elif not effect.lasting and after.trigger and after.trigger.name == "round ends" and not held:
        own, held = None, own
    elif held and (held.uses or not has_gate):
        own, held = own or held, None
    hits_only = effect.hits_only or bool(own and own.uses and "{hits}" in effect.verb.says)
    return _changed(replace(rule, span=held), span=own, hits_only=hits_only)


def _with_implied_trigger(rule: Rule, lexicon: Lexicon) -> Rule:
    [effect], trigger = rule.effects, rule.trigger
    is_own = effect.who.group == "self"
    is_own_stat = is_own and effect.verb.kind == "stat"
    if effect.verb.name == "revive" and is_own and trigger in (None, Trigger("falls")):
        return replace(rule, trigger=Trigger("would fall"))
    is_sure = not (rule.chance or rule.conditions or effect.span or effect.choice)
    if trigger and trigger.each and trigger.name in ROUND_TRIGGERS and is_sure and is_own_stat:
        raise Unclear(
            f'"each {lexicon.round}" does not say whether this adds up. If it does, write: '
            f"+5% damage per {lexicon.round} number, up to 50%. If not, give a duration: for 1"
        )
    if trigger is None and rule.span and not _can_last(effect, lexicon):
        # `hurt 15 for 3` happens in each of those rounds.
        return replace(rule, trigger=Trigger("round ends"))
    is_plain = trigger and trigger == Trigger(trigger.name) and effect.verb.name != "absorb"
    if (
        trigger
        and is_plain
        and is_own
        and not effect.span
        and _SIDES.get(trigger.name, "none") == effect.verb.side
    ):
        # `when hit, take half damage` is about that very hit.
        ongoing = tuple(each._replace(ongoing=True) for each in rule.conditions)
        hits_only = trigger.name == "hit" and "{hits}" in effect.verb.says
        return _changed(replace(rule, trigger=None, conditions=ongoing), hits_only=hits_only)
    return rule


def _with_bearer(rule: Rule) -> Rule:
    """In `the target takes double damage while poisoned`, it is the target who must be."""
    [effect] = rule.effects
    is_given = effect.lasting and effect.who == TARGET and not (rule.trigger or rule.span)
    conditions = (
        each._replace(words=each.words.replace("{self.", "{target."))
        if each.of_bearer and is_given
        else each._replace(of_bearer=False)
        for each in rule.conditions
    )
    return replace(rule, conditions=tuple(conditions))


def _with_count(rule: Rule, said: Circumstances) -> Rule:
    """`3 times` is a limit where something sets the rule off, and else a repeat."""
    [effect], count = rule.effects, said.count
    if count is None:
        is_once = effect.verb.name in _ONCE and effect.who.group == "self"
        return replace(rule, limit=1) if is_once and not (said.chance or said.span) else rule
    if rule.trigger or effect.lasting or rule.conditions or rule.each_round or count == 1:
        return replace(rule, limit=count)
    if effect.verb.name == "inflict":
        raise Unclear(
            f'"{count} times" is not clear of a status. Write it as in: inflict {count} stacks of '
            f"bleed, or bleed 10 for 3, stacks up to {count}"
        )
    if count > MOST_REPEATS:
        raise Unclear(f'"{count}" is too many: an effect is repeated {MOST_REPEATS} times at most.')
    return _changed(rule, times=count)
