"""Reading the phrases that say when: triggers, conditions, chances, delays, durations, limits."""

from dataclasses import dataclass, replace
from typing import Literal

from ....kernel.errors import Unclear
from ....kernel.names import listed
from ..rules import SELF, TARGET, Amount, Condition, Span, Trigger, Who
from .amounts import COUNT_OF, AmountReader, Value, read_bound, read_name, read_value, read_who
from .lexicon import Lexicon
from .words import Cursor, Phrases, as_typed, name_key

_WHEN = "when|whenever|on|upon|after|if, each|every time"
_IF = "only? if|when|whenever|provided"
_WHILE = "only? while|during, as long as"
_TO_BE = "is|has|fall|drop|get|at"
_SIGNS = Phrases(
    {
        "<|below|under, less|fewer|lower than": "<",
        ">|above|over|exceed, more|greater|higher than": ">",
        "<=, at? most, at or below|under, no more than": "<=",
        ">=|reach, at? least, at or above|over": ">=",
        "=|exactly, equal to?": "=",
    }
)
_SIGNS_SAID = {"<": "under", ">": "over", "<=": "at most", ">=": "at least", "=": "exactly"}
_OR_MORE = Phrases({"+, or more|higher|above": ">=", "or less|fewer|lower|below": "<="})
_MORE = Phrases({"more|higher": ">", "less|fewer|lower": "<"})
_ANYBODY = Phrases(
    {
        "anyone|anybody, any player": Who("everyone", where="anywhere"),
        "someone|somebody else?, anyone|anybody else, another player": Who(
            "others", where="anywhere"
        ),
        "any? foe|enemy|opponent": Who("foes"),
        "any? ally|friend": Who("allies"),
    }
)
_ROUND_TRIGGERS = Phrases(
    {
        "each|every|per round, at end of each|every|this? my|your|their? round": "round ends",
        "at start|beginning of each|every? my|your|their? round": "round starts",
    }
)
_UNITS: Phrases[Literal["round", "second"]] = Phrases(
    [("round|action", "round"), ("second", "second")]
)
_FIXED_SPANS = Phrases(
    {
        "for? this round, until end of this? round, for rest of this? round": Span(1, strict=True),
        "until end of next round": Span(2, strict=True),
        "forever|permanently|permanent, for good, for rest of game|fight|match|battle": Span(),
        "toggle|toggled, until it? is? switched|turned|toggled off, until used again": Span(
            until="toggle"
        ),
        "until it? is? cured|broken|removed|destroyed": Span(),
    }
)
_SIZED_TRIGGERS = Phrases({"take|lose": "damaged", "deal": "hits", "is|get? hit for": "hit"})
_HAS_ANY = Phrases(
    {
        "debuff|debuffed|status effect?": "debuffs",
        "buff|buffed": "buffs",
        "attack|attacked last round, deal|dealt damage last round": "dealt_last",
        "hit|damaged|hurt last round, take|took damage last round": "taken_last",
    }
)
_ORDINALS = Phrases({"other|second": 2, "third": 3, "fourth": 4, "fifth": 5})
_CAPPED = ("take", "deal", "does")
"""`take at most 80 damage` is an effect of its own."""
_ON_A_HIT = "inflict|apply|cause|drain|steal|push|dispel|seal"
_UP_TO = "up? to, up? to max of?, max of?, at most"
_TIMES = "times, killing|lethal|fatal hit|blow"
_THINGS = "attack|hit|damage|skill|move|spell|weapon|foe|foes|enemy|enemies|target|type|property"


@dataclass(slots=True)
class Circumstances:
    """All that one clause says besides what happens."""

    trigger: Trigger | None = None
    more_triggers: tuple[Trigger, ...] = ()
    """Those after `or`."""
    conditions: tuple[Condition, ...] = ()
    chance: int | None = None
    delay: Span | None = None
    span: Span | None = None
    count: int | None = None
    """A limit where something sets the effect off, and else a repeat."""
    each_round: bool = False
    hidden: bool = False
    otherwise: bool = False
    most: int | None = None
    least: int | None = None
    rise: int = 0
    stacks: int = 0
    with_me: bool = False
    """Harm to `everyone` does not spare the user."""


class CircumstanceReader:
    def __init__(self, words: Cursor, lexicon: Lexicon) -> None:
        self.words, self.lexicon = words, lexicon

    def read(self, before: Circumstances) -> Circumstances | None:
        """What is known after the phrase that begins here, if one does."""
        start, trial = self.words.at, replace(before)
        for reader in (
            self._stacks,
            self._count,
            self._round_trigger,
            self._delay,
            self._trigger,
            self._on_each_hit,
            self._conditions,
            self._chance,
            self._span,
            self._hit_filter,
            self._marks,
        ):
            if reader(trial):
                return trial
            if trial != before:  # It had begun to fill it in.
                trial = replace(before)
            self.words.at = start
        return None

    def _marks(self, into: Circumstances) -> bool:
        words = self.words
        if words.take("hidden|secretly|secret"):
            into.hidden = True
        elif words.take("including me|myself|self|you|user, me|myself|self included"):
            into.with_me = True
        elif words.take("otherwise|else, or else"):
            into.otherwise = True
        elif words.take("rising|growing|increasing|worsening by") and (
            rise := words.whole_number()
        ):
            words.take("%")
            words.take("each|every|per? round")
            into.rise = rise
        elif words.key(-1) not in _CAPPED and (bound := read_bound(words)):
            setattr(into, *bound)
        else:
            return False
        return True

    def _stacks(self, into: Circumstances) -> bool:
        """`stacks up to 3 times`, or `up to 3 stacks`."""
        words = self.words
        leads = words.take("it|which? stack|stacking")
        if not (words.take(_UP_TO) or (leads and words.key(1) == "times")):
            return False
        into.stacks = words.whole_number() or 0
        return bool(into.stacks) and (words.take("times|stack" if leads else "stack") or leads)

    def _count(self, into: Circumstances) -> bool:
        words = self.words
        if words.key(-1) == "act" or (words.key(-1) in ("hit", "strike") and words.at == 1):
            return False  # `act twice` and `hits 3 times` are effects of their own.
        words.take("only, up to, at most")
        if words.take("once, first time|hit|attack"):
            count = 1
        elif words.sees("twice") and not Cursor(words.words, words.at + 1).sees("as|damage|of"):
            count = 2
            words.next()
        elif (number := words.whole_number()) and words.take(_TIMES):
            count = number
        else:
            return False
        if (
            (
                words.sees("as")
                or read_value(Cursor(words.words, words.at), self.lexicon, counters=False)
            )
            and words.key(-1) in ("times", "twice")
            and not words.sees("round")
        ):
            return False
        into.count = count
        into.each_round = words.take("per|each|every|in? round")
        words.take("per|each|in? game|fight|match|battle")
        return True

    def _chance(self, into: Circumstances) -> bool:
        words = self.words
        if words.take("coin flip|toss"):
            into.chance = 50
            return True
        words.take("with")
        number = words.whole_number()
        if number is None:
            return False
        if words.take("% chance, % of time"):
            chance = number
        elif words.take("in") and (among := words.whole_number()) and words.take("chance"):
            chance = round(100 * number / among)
        else:
            return False
        if not 0 < chance <= 100:
            raise Unclear(f'"{number}" is no chance. Write 1% to 100%, as in: 30% chance to stun')
        words.take("to|of|that")
        into.chance = chance
        return True

    def _round_trigger(self, into: Circumstances) -> bool:
        words = self.words
        start = words.at
        if name := words.choose(_ROUND_TRIGGERS):
            each = any(
                word.key in ("each", "every", "per") for word in words.words[start : words.at]
            )
            into.trigger = Trigger(name, each=each)
            return not words.sees("number")
        words.take("on")
        if not words.take("every|each"):
            return False
        every = words.choose(_ORDINALS) or words.whole_number()
        words.take("st|nd|rd|th")
        name = "round ends" if words.take("round") else words.choose(self.lexicon.trigger_phrases)
        if name == "hits" and words.take("taken"):
            name = "hit"
        if every and name:
            into.trigger = Trigger(name, every=every)
        return bool(every and name)

    def _delay(self, into: Circumstances) -> bool:
        words = self.words
        if words.take("at end of next round, in? next round"):
            into.delay = Span(1)
            return True
        before = words.take("in|after")
        count = words.whole_number()
        unit = words.choose(_UNITS)
        if unit and (words.take("later") or before) and count != 0:
            into.delay = Span(count or 1, unit)
            return True
        return False

    def _span(self, into: Circumstances) -> bool:
        words, start = self.words, self.words.at
        span = words.choose(_FIXED_SPANS)
        if span is None and words.take("or? until" if into.span else "until"):
            trigger = self._event(by_itself=True)
            span = trigger and Span(until=trigger.name)
        elif span is None:
            span = self._next_uses()
            if span is None:
                words.at = start
                span = self._length()
        if span is None:
            return False
        # `for 3 rounds` and `until hit` may both be said: whichever comes first ends it.
        earlier = into.span or Span()
        timed = span if span.length else earlier
        into.span = timed._replace(
            uses=span.uses or earlier.uses, until=span.until or earlier.until
        )
        return True

    def _next_uses(self) -> Span | None:
        words = self.words
        if {words.key(-1), words.key(-2)} & {"lose", "skip"}:
            return None  # `loses its next action` is a ban.
        words.take("for|on")
        if not words.take("next"):
            return None
        uses = words.whole_number() or 1
        return Span(uses=uses) if words.take("attack|hit|action|skill|roll|use") else None

    def _length(self) -> Span | None:
        words = self.words
        said_for = words.take("for|lasting|last|over next?")
        count = words.whole_number()
        unit = words.choose(_UNITS)
        if count == 0 and said_for:
            raise Unclear('"0" is no duration. Write 1 or more, as in: for 2')
        if said_for and unit and words.key(-1) == "action" and self.lexicon.counts_actions:
            return Span(count or 1, "action")
        if said_for and unit:
            return Span(count or 1, unit)
        if count and unit == "round":
            return Span(count)
        meter = Cursor(words.words, words.at).choose(self.lexicon.meter_phrases)
        is_amount = meter or words.sees("%|+|*|/|damage|per")
        return Span(count) if said_for and count and not is_amount else None

    def _trigger(self, into: Circumstances) -> bool:
        words = self.words
        if words.take("trap|mine"):
            into.trigger = Trigger("enters", Who("others", where="anywhere"))
            into.hidden, into.count = True, into.count or 1
            return "enters" in self.lexicon.all_triggers
        intro = words.key()
        if not words.take(_WHEN):
            return False
        start = words.at
        if self._narrow_trigger(into):
            return True
        words.at = start
        trigger = self._event(by_itself=intro not in ("on", "upon", "after"))
        # `when HP falls below half` and `if the target is hit this round` are conditions.
        if trigger is None or words.sees("below|under|to|first, this|last round"):
            return False
        into.trigger, start = trigger, words.at
        while words.take("or") and (other := self._event(by_itself=True)):
            is_bare = other.who == SELF and words.words[start + 1].key != "you"
            into.more_triggers += (other._replace(who=trigger.who) if is_bare else other,)
            start = words.at
        words.at = start
        return True

    def _on_each_hit(self, into: Circumstances) -> bool:
        """`my attacks poison`, or `attacks have a 20% chance to inflict Hex`."""
        words = self.words
        if words.at or not words.take("my|your|all? attack|hit"):
            return False
        is_plural = words.words[words.at - 1].raw.endswith("s")
        words.take("also|has")
        self._chance(into)
        into.trigger = Trigger("hits")
        is_deed = words.key() in self.lexicon.all_statuses or words.sees(_ON_A_HIT)
        return is_plural and is_deed

    def _narrow_trigger(self, into: Circumstances) -> bool:
        """`when a foe uses a strong move`, or `when you take more than 80 damage`."""
        words = self.words
        who = words.choose(_ANYBODY) or read_who(words, self.lexicon) or SELF
        if words.sees("use") and not Cursor(words.words, words.at).choose(
            self.lexicon.trigger_phrases
        ):
            words.next()
            if tags := self._tags():
                words.take(_THINGS)
                into.conditions += (Condition(f"with {self._said(tags)}", of="hit", tags=tags),)
                into.trigger = Trigger("acts", who)
            return bool(tags)
        name = words.choose(_SIZED_TRIGGERS)
        sign, number = words.choose(_SIGNS), words.whole_number()
        words.take("damage")
        sign = words.choose(_OR_MORE) or sign or ">="
        words.take("damage")
        if name is None or number is None:
            return False
        damage = Value("self", "damage", self.lexicon.all_values["damage"].says)
        size = self._compared(damage, "self", sign, Amount(str(number), str(number)), False)
        into.conditions += (size._replace(words=f"if {size.words}"),)
        into.trigger = Trigger(name, who)
        return True

    def _event(self, *, by_itself: bool) -> Trigger | None:
        """`by_itself`, a bare `hit` is what happens to one (`when hit`), and not what one does."""
        words = self.words
        who = SELF if words.take("it|this attack|skill?") else words.choose(_ANYBODY)
        who = who or read_who(words, self.lexicon)
        bare_hit = who is None and by_itself and words.key() == "hit" and words.kind() == "word"
        name = words.choose(self.lexicon.trigger_phrases)
        if name is None:
            return None
        if name in ("hits", "kills", "heals"):
            words.take("someone|somebody|anyone|foe|enemy|target|ally")
        if name == "enters" and who is None:
            who = Who("others", where="anywhere")
        return Trigger("hit" if bare_hit and name == "hits" else name, who or SELF)

    def _hit_filter(self, into: Circumstances) -> bool:
        """Such as `from Fire or Water attacks`, or `against poisoned foes`."""
        words, intro = self.words, self.words.key()
        is_to_some = intro == "to" and words.key(2) in ("foes", "enemies", "target")
        if words.sees("to foes|enemies|target with|below|under|above|over|at"):
            words.next()
            return self._against_some(into)
        is_to_some = is_to_some and words.take("to")
        if into.trigger and words.take("in|at"):  # `when hit in melee`
            if not self._sees_tag():
                return False
            intro = "with" if into.trigger.name == "hits" else "by"
        elif not (is_to_some or words.take("by|from|with|against|vs|versus")):
            return False
        is_against = intro in ("against", "vs", "versus", "to")
        start = words.at
        if is_against and not is_to_some and self._against_some(into):
            return True
        words.at = start
        for taken in (self.lexicon.group_phrases, self.lexicon.value_phrases):
            if Cursor(words.words, start).choose(taken) and not self._sees_tag():
                return False
        if not (tags := self._tags()):
            return False
        words.take(_THINGS)
        said = f"{'against' if is_against else intro} {self._said(tags)}"
        of: Literal["either", "hit"] = "either" if is_against else "hit"
        into.conditions += (Condition(said, of=of, tags=tags, ongoing=True),)
        return True

    def _against_some(self, into: Circumstances) -> bool:
        """The rest of `against targets below 30% HP`."""
        self.words.take("foe|foes|enemy|enemies|target|anyone with?")
        if found := self._comparison("target", negated=False):
            into.conditions += (found._replace(words=f"while {found.words}", ongoing=True),)
        return found is not None

    def _conditions(self, into: Circumstances) -> bool:
        words, start = self.words, self.words.at
        words.take("only")
        if words.sees("in") and not words.sees("in my|your|same? area") and self._sees_tag():
            found = self._tag_test("self", negated=False)
            assert found
            into.conditions += (found._replace(words=f"while {found.words}", ongoing=True),)
            return True
        if words.sees("over") and words.kind(1) == "number" and words.key(2) == "round":
            unit = self.lexicon.round
            raise Unclear(
                f'"over" does not say how much comes in each {unit}. '
                f"Write it as in: heal 25 each {unit} for 4"
            )
        if words.sees("below|under|above|over") and (
            found := self._comparison("self", negated=False)
        ):
            into.conditions += (found._replace(words=f"while {found.words}", ongoing=True),)
            return True
        words.at = start
        ongoing = words.take(_WHILE)
        unless = words.take("unless, it? fail|fizzle|interrupted if|when")
        if not (ongoing or unless or words.take(_IF)):
            return False
        intro = "while" if ongoing else "unless" if unless else "if"
        found = self._condition()
        if found is None:
            typed = as_typed(words.words[start : start + 6])
            raise Unclear(
                f'"{typed}" is no trigger or condition. Write one as in: when hit, '
                "if target hp below 30%, or while poisoned"
            )
        while found:
            found = self._alternatives(found)
            negated = found.negated != unless
            said = f"{intro} {found.words}"
            found = found._replace(words=said, negated=negated, ongoing=ongoing, of_bearer=ongoing)
            into.conditions += (found,)
            start = words.at
            found = self._condition(sure=True) if words.take("and") else None
        words.at = start
        return True

    def _alternatives(self, first: Condition) -> Condition:
        """With all that is joined to it by `or`."""
        words, found, start = self.words, [first], self.words.at
        while words.take("or") and (other := self._condition()):
            found.append(other)
            start = words.at
        words.at = start
        if len(found) == 1:
            return first
        of: Literal["self", "target"] = "target" if any(c.of == "target" for c in found) else "self"
        return Condition(" or ".join(each.words for each in found), of=of, any_of=tuple(found))

    def _condition(self, *, sure: bool = False) -> Condition | None:
        """With `sure`, a bare name is not taken: after `and`, it may as well be the next effect."""
        words, start = self.words, self.words.at
        who = None if self._sees_tag() else read_who(words, self.lexicon)
        who = who and who._replace(actor=False)
        if who and who not in (SELF, TARGET):
            words.at, who = start, None
        is_theirs = who == TARGET or words.key() == "blocked"
        owner: Literal["self", "target"] = "target" if is_theirs else "self"
        words.take("there")
        linked = False
        while not words.sees("at least|most|or") and words.take("is|has|did|do|does"):
            linked = True
        negated = not self._sees_tag() and words.take("not|no is|has?")
        after_link = words.at
        is_plain_test = self._sees_tag() or words.sees("attack|deal|take|took damage? last round")
        if not is_plain_test and (found := self._comparison(owner, negated=negated)):
            return found
        words.at = after_link
        if not sure or linked or negated or self._sees_tag():
            return self._tag_test(owner, negated=negated)
        return None

    def _tag_test(self, owner: Literal["self", "target"], *, negated: bool) -> Condition | None:
        if not self._sees_tag():
            self.words.take("in|under|any, affected by")
        is_in = self.words.key(-1) == "in"
        counted = self.words.choose(_HAS_ANY)
        if not (counted or self._sees_tag()):
            counted = self.words.choose(self.lexicon.value_phrases)
            self.words.take("left")
        if counted:
            value = Value(owner, counted, self.lexicon.all_values[counted].says)
            found = self._compared(value, owner, "=" if negated else ">", Amount("0", "0"), False)
            if counted.endswith("buffs"):
                kind = "harmful" if counted == "debuffs" else "helpful"
                said = f"{{{owner}.who}} {{{owner}.has}} {'no' if negated else 'a'} {kind} effect"
                return found._replace(words=said)
            return found
        if not (tags := self._tags()):
            return None
        self.words.take("form|stance|status|property|type")
        known = self.lexicon.all_tags
        is_state = is_in or all(tag in known or tag.endswith(("ed", "ing")) for tag in tags)
        link = f"{{{owner}.is}}" if is_state else f"{{{owner}.has}}"
        denial = (" not" if is_state else " no") if negated else ""
        what = self._said(tags)
        if what.startswith("has "):
            link, what = f"{{{owner}.has}}", what.removeprefix("has ")
        said = f"{{{owner}.who}} {link}{denial}{' in' if is_in else ''} {what}"
        return Condition(said, of=owner, tags=tags, negated=negated)

    def _sees_tag(self) -> bool:
        return bool(Cursor(self.words.words, self.words.at).choose(self.lexicon.tag_phrases))

    def _tags(self) -> tuple[str, ...]:
        words, tags, end = self.words, [], self.words.at
        while tag := words.choose(self.lexicon.tag_phrases) or read_name(words, self.lexicon):
            tags.append(tag)
            end = words.at
            loose = words.take("and") or (words.key() == "," and bool(words.next()))
            if not (words.take("or|/") or (loose and self._sees_tag())):
                break
        words.at = end
        return tuple(tags)

    def _said(self, tags: tuple[str, ...]) -> str:
        known = self.lexicon.all_tags
        plain = [known[t].says if t in known else t.replace("{", "").replace("}", "") for t in tags]
        return listed(plain, "or")

    def _comparison(self, owner: str, *, negated: bool) -> Condition | None:
        words = self.words
        if sign := self._peek_more():
            value = read_value(words, self.lexicon)
            if value is None:
                return None
            if words.take("than"):
                read_who(words, self.lexicon)
                words.take("do|does|has")
            other = value._replace(owner="self" if owner == "target" else "target")
            return self._compared(value, owner, sign, other.amount(), negated)
        value = read_value(words, self.lexicon) if not self._sees_bound() else None
        is_exact = value and words.sees("is")
        while not Cursor(words.words, words.at).choose(_SIGNS) and words.take(f"{_TO_BE}|to"):
            continue
        negated = words.take("not") != negated
        sign = words.choose(_SIGNS)
        is_named = sign and value and not words.sees("full")
        if words.take("full"):
            bound: Amount | None = Amount("100", "100%", "percent")
            sign = sign or ">="
        elif words.kind() in ("number", "dice") or self._sees_bound() or is_named:
            bound = self._bound(has_value=value is not None)
        else:
            return None
        sign = words.choose(_OR_MORE) or sign
        if value is None:
            words.take("of")
            value = read_value(words, self.lexicon, counters=bool(bound and bound.form == "plain"))
            sign = words.choose(_OR_MORE) or sign
        if value is None and bound and bound.form != "plain":
            value = Value("", "hp", self.lexicon.all_values["hp"].says)
        if value is None or bound is None:
            return None
        is_exact = words.take("left|remaining") or is_exact or value.name in self.lexicon.meters
        usual = "=" if value.name == "round" or bound.number == 0 or is_exact else ">="
        return self._compared(value, owner, sign or usual, bound, negated)

    def _peek_more(self) -> str | None:
        if self.words.key(1) == "than":
            return None
        return self.words.choose(_MORE)

    def _sees_bound(self) -> bool:
        ahead = Cursor(self.words.words, self.words.at)
        return ahead.sees("half|third|quarter|fifth|full") or bool(ahead.choose(_SIGNS))

    def _bound(self, *, has_value: bool) -> Amount | None:
        words = self.words
        if words.kind() == "number" and words.key(1) not in ("%", "*", "/", "times"):
            number = words.next().key
            return Amount(number, number)
        # Without a value before it, the words after a share name what is compared.
        end = len(words.words) if has_value else words.at + (2 if words.kind() == "number" else 1)
        part = Cursor(words.words[:end], words.at)
        bound = AmountReader(part, self.lexicon, greedy=False).atom()
        words.at = part.at
        return bound

    def _compared(
        self, value: Value, owner: str, sign: str, bound: Amount, negated: bool
    ) -> Condition:
        meter = value.name.removeprefix("missing_").removeprefix("max_")
        if value.name.startswith("max_") and bound.form != "plain":
            value = Value(value.owner, meter, self.lexicon.all_values[meter].says)
        left = value.amount(owner)
        said = f"{left.words} is {'not ' if negated else ''}{_SIGNS_SAID[sign]} {bound.words}"
        if value.says.startswith(COUNT_OF) and not negated:
            who, thing = value.owner or owner, value.says.removeprefix(COUNT_OF)
            said = f"{{{who}.who}} {{{who}.has}} {_SIGNS_SAID[sign]} {bound.words} {thing}"
        if bound.form != "plain":
            if meter not in self.lexicon.meters:
                raise Unclear(
                    f'"{bound.words}" of what? Compare with a number, as in: charges >= 3'
                )
            full = f"{value.owner or owner}.max_{name_key(meter)}"
            left = left._replace(notation=f"{left.notation} * 100")
            bound = Amount(f"{full} * {bound.notation}", bound.words, names=bound.names | {full})
        return Condition(said, left, sign, bound, negated=negated)
