"""Rules in plain words, for sheets and cards."""

from dataclasses import dataclass, replace
from types import SimpleNamespace

from ...kernel.names import counted, listed
from .grammar.lexicon import Lexicon
from .grammar.vocabulary import KINDS
from .grammar.words import name_key
from .rules import (
    OWN_MOMENTS,
    ROUND_TRIGGERS,
    STOPS,
    Amount,
    Condition,
    Effect,
    Rule,
    Span,
    Trigger,
    Who,
    is_for_the_attack,
    lasts,
)

_ONE_OF = {"foes": "foe", "allies": "ally"}
_ANY_OF = {"everyone": "anybody", "others": "somebody else", "foes": "a foe", "allies": "an ally"}
_PICKS = {
    "random": "a random",
    "weakest": "the weakest",
    "strongest": "the strongest",
    "other": "another",
}
_ATTACKED = ("hit", "damaged", "blocks", "dodges", "falls", STOPS)
"""The triggers whose other party is an attacker."""
_FORMS = ("who", "whom", "whose", "s", "es", "is", "has")
_GIVING = ("inflict", "gain")
_MULTIPLES = {(1, "100%"): "double", (1, "200%"): "triple", (-1, "100%"): "no"}
_WHEN_NOT_SAID = {"survive": "1", "revive": "half of full HP"}


def _forms(noun: str) -> dict[str, str]:
    """A noun, with the endings that agree with it."""
    if noun == "you":
        return dict(zip(_FORMS, (noun, noun, "your", "", "", "are", "have"), strict=True))
    return dict(zip(_FORMS, (noun, noun, f"{noun}'s", "s", "es", "is", "has"), strict=True))


@dataclass(frozen=True, slots=True)
class Describer:
    lexicon: Lexicon
    me: str = "you"
    passive: bool = False
    """The cell is always on, and has no target of its own."""
    attack: bool = False
    """The cell belongs to an attack, so its changes to damage are for that attack."""
    target: str = "the target"
    giver: str = ""
    """Who gave `me` the effect, if somebody else did."""
    held: bool = False
    """The rule is in force, and how long it lasts is said elsewhere."""

    def sentences(self, rules: tuple[Rule, ...]) -> str:
        said = [self.rule(rule) for rule in rules]
        text = " ".join(f"{each[0].upper()}{each[1:].removesuffix('.')}." for each in said)
        return text.replace(" HP", f" {self.lexicon.meter_said('hp')}")

    def rule(self, rule: Rule) -> str:
        other = self._other_party(rule)
        lead = ["otherwise"] if rule.otherwise else []
        if rule.hidden:
            lead.append("in secret")
        if rule.span and not self.held:
            lead.append(self.span(rule.span))
        elif self.passive and not (rule.only_gives or rule.trigger or rule.conditions or lead):
            lead.append("to begin with")
        if rule.trigger:
            lead.append(self._trigger(rule.trigger))
        filters = [c for c in rule.conditions if c.of in ("hit", "either")]
        on_hit = " ".join(self._filled(each.words, other) for each in filters)
        first, tail = rule.effects[0], ""
        is_about_damage = first.verb.name in ("dealt", "taken") and not first.hits_only
        if on_hit and rule.trigger:
            lead[-1] += f" {on_hit}"
        elif on_hit and is_about_damage and len(rule.effects) == 1:
            tail = f" {_led_by('from', on_hit) if first.verb.name == 'taken' else on_hit}"
        elif on_hit and first.verb.side == "defence" and first.who.group == "self":
            lead.append(f"when {self.me} {_forms(self.me)['is']} hit {_led_by('by', on_hit)}")
            rule = replace(rule, effects=tuple(replace(e, hits_only=False) for e in rule.effects))
        elif on_hit:
            lead.append(f"for a hit {on_hit}")
        later = [self._delay(rule.delay, rule)] if rule.delay else []
        tests = [self._filled(c.words, other) for c in rule.conditions if c not in filters]
        tests = [" and ".join(tests)] if tests else []
        if tests and first.verb.name == "require":
            failing = tests[0].removeprefix("unless ")
            is_failing = failing != tests[0] and len(rule.conditions) == 1
            said = f"fails if {failing}" if is_failing else f"can be used only {tests[0]}"
            return f"this skill {said}"
        lead += [*tests, *later] if rule.trigger else [*later, *tests]
        if rule.chance:
            lead.append(f"with a {rule.chance}% chance{self._how_often(rule)}")
        choices: dict[int, list[str]] = {}
        for effect in rule.effects:
            choices.setdefault(effect.choice, []).append(self._timed(effect, rule, other, tail))
        body = listed([listed(each) for each in choices.values()], "or")
        if len(choices) > 1:
            body = f"at random, either {body}"
        if rule.limit:
            times = {1: "once", 2: "twice"}.get(rule.limit, f"{rule.limit} times")
            body += f", {times} each {self.lexicon.round}" if rule.each_round else f", {times} only"
        return ", ".join([*lead, body])

    def _delay(self, delay: Span, rule: Rule) -> str:
        unit = self.lexicon.round
        if delay.unit != "round":
            return f"{self._length(delay)} later"
        if any(map(lasts, rule.effects)):
            return f"in the next {unit}" if delay.length == 1 else f"{self._length(delay)} later"
        if delay.length == 1:
            return f"at the end of the next {unit}"
        return f"{self._length(delay)} later, as that {unit} ends"

    def _how_often(self, rule: Rule) -> str:
        if rule.stands and (self.passive or rule.span):
            return " each time"
        if rule.is_for_each:
            return " for each" if rule.chance_each else ", rolled once for all"
        return ""

    def span(self, span: Span, bearer: str = "", side: str = "") -> str:
        ends = []
        if span.length:
            is_this = span.strict and span.length == 1
            ends.append(
                f"for this {self.lexicon.round}" if is_this else f"for {self._length(span)}"
            )
        if span.uses:
            lead, thing = {"attack": ("with", "attack"), "defence": ("on", "hit")}.get(
                side, ("", "time")
            )
            ends.append(
                f"{lead} the next {thing if span.uses == 1 else counted(span.uses, thing)}".strip()
            )
        if span.until == "toggle":
            ends.append("until it is used again")
        elif span.until:
            said = self.lexicon.all_triggers[span.until].says
            ends.append(
                "until " + said.format(round=self.lexicon.round, **_forms(bearer or self.me))
            )
        return listed(ends, "or") or "for good"

    def amount(self, amount: Amount) -> str:
        return self._filled(amount.words, "the target")

    def condition(self, condition: Condition) -> str:
        return self._filled(condition.words, "the target")

    def effect(self, effect: Effect, other: str = "the target") -> str:
        who = self._who(effect.who, other)
        said = self._of_a_status(effect, who, other) or self._by_its_verb(effect, who, other)
        if effect.most is not None:
            said += f", up to {effect.most}{'%' if effect.how == 'percent' else ''}"
        if effect.stacks:
            said += f", stacking up to {effect.stacks} times"
        if effect.rise:
            said += f", rising by {effect.rise} each {self.lexicon.round}"
        said = _named_once(said, who)
        is_repeated = effect.times > 1 and " stacks of " not in said
        return f"{said}, {effect.times} times" if is_repeated else said

    def _of_a_status(self, effect: Effect, who: str, other: str) -> str:
        """Nothing, unless it gives or ends a status."""
        verb, name, forms = effect.verb.name, effect.name, _forms(who)
        words = self.lexicon.status_said(name) if verb in _GIVING or verb == "cure" else None
        if effect.verb in self.lexicon.verbs or not (words or verb == "inflict"):
            return ""
        if effect.amount is None and effect.times > 1 and verb != "cure":
            return f"{who} {forms['is']} given {effect.times} stacks of {name}"
        if effect.amount is None and words and words.state:
            if verb != "cure" and words.state.endswith("ing"):
                return f"{who} start{forms['s']} {words.state}"
            return f"{who} {forms['is']} {'no longer ' if verb == 'cure' else ''}{words.state}"
        if verb == "cure" or (effect.amount and not words):
            return ""
        usual = self.lexicon.all_statuses.get(name_key(name))
        said = f"{who} {forms['is']} given {usual.name if usual else name}"
        if not (effect.amount and words):
            return said
        amount = self._filled(effect.amount.words, other, who)
        if effect.amount.form != "plain":
            amount += f" of {forms['whose']} full HP in"
        elif effect.amount.names:
            amount += " in"
        return f"{said} ({words.amount.format(amount=amount, unit=self.lexicon.round)})"

    def _by_its_verb(self, effect: Effect, who: str, other: str) -> str:
        is_bond = effect.verb.kind == "flag" and not effect.verb.points  # Such as a taunt.
        me = self.giver if is_bond and self.giver else self.me
        mine = {f"my_{key}": form for key, form in _forms(me).items()}
        amount = self._filled(effect.amount.words, other, who) if effect.amount else ""
        name = effect.name
        if self.lexicon.is_meter(name):
            name = self.lexicon.meter_said(name)
        elif known := KINDS.get(name) or self.lexicon.all_tags.get(name):
            name = known.says
        elif name_key(name) in self.lexicon.names_said:
            name = self.lexicon.names_said[name_key(name)].format(**_forms(who))
        is_stat, is_counted = effect.verb.kind == "stat", effect.span and effect.span.uses
        first, _, per = amount.partition(" for each ")
        amount, per = (first, per) if is_stat or first.isdecimal() else (amount, "")
        said = effect.verb.says.format(
            amount=self._quantity(effect, amount, name, who),
            change=_change(effect, amount),
            plural="" if amount in ("", "1") else "s",
            adds=_adds(effect, amount, _forms(who)["s"]),
            name=name,
            me=me,
            hits=" from attacks" if effect.hits_only and not is_counted else "",
            round=self.lexicon.round,
            **_forms(who),
            **mine,
        )
        if effect.verb.name == "steal" and f"{who}'s" in said:
            said = said.removesuffix(f" from {who}")
        return f"{said} for each {per}" if per else said

    def _timed(self, effect: Effect, rule: Rule, other: str, tail: str = "") -> str:
        said = self.effect(effect, other) + tail
        span = effect.span or (Span(uses=1) if effect.verb.once and not self.passive else None)
        if span:
            status = self.lexicon.status_said(effect.name) if effect.verb.name in _GIVING else None
            if status and span.unit == "round":
                span = span._replace(unit=status.unit)
            bearer = self._who(effect.who, other)
            return f"{said}{',' if ',' in said else ''} {self.span(span, bearer, effect.verb.side)}"
        stands = (self.passive or rule.span) and not rule.trigger
        if stands and effect.verb.side == "attack" and not rule.chance:
            said = said.replace("your attack cannot", "your attacks cannot")
            return said.replace("your attack ", "each of your attacks ")
        if not effect.lasting or stands or effect.verb.name in ("absorb", "require") or rule.limit:
            return said
        if effect.verb.name in self.lexicon.of_the_skill:
            return said
        if self.attack and is_for_the_attack(rule, effect):
            if "your attack" in said:
                return said.replace("your attack", "this attack")
            return (
                said.replace("you deal", "this attack deals")
                if "you deal" in said
                else f"{said}, with this attack"
            )
        return f"{said} {self.span(Span(1, strict=not (effect.verb.plans or rule.delay)))}"

    def _quantity(self, effect: Effect, amount: str, name: str, who: str) -> str:
        """The amount with its unit, such as `20 Fire damage` or `10% of your full HP`."""
        verb, whose = effect.verb, _forms(who)["whose"]
        form = effect.amount.form if effect.amount else "plain"
        is_number = bool(effect.amount and (not effect.amount.names or amount.isdecimal()))
        if verb in self.lexicon.verbs or verb.kind != "deed":
            if verb.name == "absorb" and form != "plain":
                return f"{amount} of {whose} full HP in"
            if verb.name == "absorb" and " + " in amount:
                return f"({amount})"
            return amount or _WHEN_NOT_SAID.get(verb.name, "all" if verb.unit == "%" else "1")
        if not amount:
            is_all = verb.name in ("lose", "drain") and effect.name not in KINDS
            return _WHEN_NOT_SAID.get(verb.name) or (f"all {name}" if is_all else name)
        is_damage = verb.name in ("hurt", "strike")
        meter = "HP" if is_damage or not name else name
        if form == "percent":
            amount, is_number = f"{amount} of {whose} full {meter.removeprefix('full ')}", False
        elif form == "factor":
            amount, is_number = (
                f"{amount} {'' if amount.endswith('times') else 'of '}{whose} {meter}",
                False,
            )
        if effect.name in KINDS and verb.name != "extend":
            return f"{amount} of the {name.removeprefix('every ')}s"
        if verb.name == "extend":
            return f"{amount} {self.lexicon.round}{'' if amount == '1' else 's'}"
        if verb.name in ("set", "summon") or (form != "plain" and not is_damage):
            return amount
        if verb.name in ("gain", "lose") and effect.name.startswith("max_") and is_number:
            return f"{amount} {name.replace('full', 'maximum')}"
        if verb.name == "inflict" and is_number:
            return f"{name} ({amount})"
        if (
            verb.name == "gain"
            and is_number
            and name.islower()
            and not self.lexicon.is_meter(effect.name)
        ):
            return f"{amount} {name} (a counter)"
        unit = f"{name} damage".strip() if is_damage else meter
        if amount.startswith("(") and amount.find(")") == len(amount) - 1:
            amount = amount[1:-1]
        return f"{amount} {unit}" if is_number else f"{unit} equal to {amount}"

    def _other_party(self, rule: Rule) -> str:
        trigger = rule.trigger
        if trigger and trigger.who.group not in ("self", "target"):
            return "that one"
        if trigger and trigger.who.group == "self" and trigger.name in _ATTACKED:
            return "the attacker"
        if trigger is None and rule.effects[0].verb.side == "defence" and rule.stands:
            is_own = self.passive or (rule.span and not rule.on_target)
            return "the attacker" if is_own else self.target
        if trigger and trigger.name in self.lexicon.triggers and self.passive:
            return self.lexicon.triggers[trigger.name].other
        has_one = trigger and trigger.name in OWN_MOMENTS
        return "the target" if has_one else "" if self.passive else self.target

    def _who(self, who: Who, other: str) -> str:
        if who.group == "self" or (who.implied and not other):
            return self.me
        if who.actor:
            return "the attacker"
        if who.group == "target":
            return other or self.target
        if who.many > 1:
            kind = _PICKS[who.pick].split()[-1].replace("another", "other")
            said = f"each of {who.many} {kind} {who.group}"
        elif who.pick:
            said = f"{_PICKS[who.pick]} {_ONE_OF.get(who.group, 'fighter')}"
        else:
            said = self.lexicon.all_groups[who.group].says
        return f"{said} {'in this area' if who.where == 'here' else who.where}".strip()

    def _trigger(self, trigger: Trigger) -> str:
        if trigger.name == STOPS:
            return "whenever that stops a hit"
        if trigger.name in ROUND_TRIGGERS:
            edge = "start" if trigger.name == "round starts" else "end"
            which = "each" if trigger.every == 1 else f"every {_ordinal(trigger.every)}"
            if not (trigger.each or self.passive):
                which = "this" if edge == "end" else "the next"
            return f"at the {edge} of {which} {self.lexicon.round}"
        who = _ANY_OF.get(trigger.who.group) or self._who(trigger.who, self.target)
        said = self.lexicon.all_triggers[trigger.name].says
        said = said.format(round=self.lexicon.round, **_forms(who))
        return (
            f"when {said}"
            if trigger.every == 1
            else f"every {_ordinal(trigger.every)} time that {said}"
        )

    def _length(self, span: Span) -> str:
        return counted(span.length or 1, self.lexicon.unit_said(span.unit))

    def _filled(self, words: str, other: str, each: str = "") -> str:
        nouns = {
            "self": self.me,
            "target": other or "the target",
            "each": each or self.me,
            "source": "the giver",
        }
        forms = {owner: SimpleNamespace(**_forms(noun)) for owner, noun in nouns.items()}
        return words.format(round=self.lexicon.round, **forms)


def _change(effect: Effect, amount: str) -> str:
    """Such as `25% more`, `3 seconds less` or `65%`."""
    unit = effect.verb.unit if effect.how != "percent" and effect.verb.unit != "%" else ""
    said = f"{amount} {unit.removesuffix('s') if amount == '1' else unit}".strip()
    if effect.how == "set":
        return said
    if effect.verb.name == "dealt" and (multiple := _MULTIPLES.get((effect.sign, amount))):
        return multiple
    return f"{said} more" if effect.sign > 0 else f"{said} less"


def _named_once(said: str, who: str) -> str:
    """`The target loses all of their marks`, and not `of the target's marks`."""
    before, found, after = said.partition(who)
    their = "its" if who.startswith("this ") else "their"
    return before + found + after.replace(f"{who}'s", their)


def _led_by(word: str, kind_of_hit: str) -> str:
    first, _, rest = kind_of_hit.partition(" ")
    return kind_of_hit if first == "against" else f"{word} {rest}"


def _adds(effect: Effect, amount: str, s: str) -> str:
    return f"add{s} {amount} to" if effect.sign > 0 else f"take{s} {amount} off"


def _ordinal(number: int) -> str:
    endings = {} if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
