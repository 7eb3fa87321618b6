"""Filling an action's fields from the words round its verb, in whatever order they come."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile
from typing import Any, Self

from ...kernel.action import Action, Slot, slots_of
from . import english
from .clauses import Word
from .heads import head_at
from .mentions import Mention, mention_at, slip_at
from .vocabulary import Vocabulary, count_slot, name_slots

_MOST_NAMES_IN_A_CLAUSE = 6
_NAMES_FOLLOW = english.AIMS | english.INSTRUMENTS
_WHOSE = frozenset({"my", "his", "her", "their"})


@dataclass
class Draft:
    """An action, as far as a post has said it."""

    kind: type[Action]
    vocabulary: Vocabulary
    names: dict[str, list[Mention]] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    """The numbers and the flags."""
    parsed: Sequence[Action] = ()
    """The actions, if the parser has read them."""
    strays_before: int = 0
    """How many words that mean nothing to it come before its first name."""
    strays: list[Word] = field(default_factory=list)
    """Such words, up to the first preposition: those after it say only how or why."""
    tidy: bool = True
    """There is no such word at all."""
    unknown: str = ""
    """Words that stand where a name should, and are none."""
    doubt: str = ""
    pronoun: Slot | None = None
    """The field that `her` or `it` stands in."""
    pronouns: tuple[str, ...] = ()
    crowd: bool = False
    """It is aimed at everybody."""
    amounts: tuple[Word, ...] = ()
    """The words that say how many, and that no field has taken: `all`, `half`, a second number."""

    def copy(self) -> Self:
        names = {name: list(mentions) for name, mentions in self.names.items()}
        return replace(self, names=names, values=dict(self.values), strays=list(self.strays))

    def with_all_of(self, words: Sequence[Word], *, slips: bool = True) -> Self | None:
        """A copy that has taken some more words. None, if any of them means nothing to it."""
        if sum(not word.is_small for word in words) > _MOST_NAMES_IN_A_CLAUSE:
            return None
        longer = self.copy()
        longer.tidy, longer.strays = True, []
        if longer.take(words, slips=slips) or not longer.tidy:
            return None
        unknown = "" if longer.size > self.size else self.unknown
        return replace(longer, tidy=self.tidy, strays=self.strays, unknown=unknown)

    @property
    def mentions(self) -> list[Mention]:
        return [mention for mentions in self.names.values() for mention in mentions]

    @property
    def has_a_slip(self) -> bool:
        return any(mention.slip for mention in self.mentions)

    @property
    def named(self) -> bool:
        return bool(self.names or self.parsed or self.values or self.crowd)

    @property
    def open_slots(self) -> list[Slot]:
        return [slot for slot in name_slots(self.kind) if slot.name not in self.names]

    @property
    def missing(self) -> list[Slot]:
        given = {*self.names, *self.values}
        required = (slot for slot in slots_of(self.kind) if slot.required)
        return [] if self.parsed else [slot for slot in required if slot.name not in given]

    @property
    def has_its_pronouns(self) -> bool:
        """One stands in for each name that is missing."""
        return len(self.pronouns) > 1 or all(slot is self.pronoun for slot in self.missing)

    @property
    def size(self) -> int:
        return sum(map(len, self.names.values())) + len(self.values) + self.crowd

    def take(self, words: Sequence[Word], *, slips: bool = True) -> list[Word]:
        """Fills what it can. Returns the words from the next verb on."""
        at, past_the_object = 0, False
        unread: list[int] = []
        while at < len(words):
            word = words[at]
            if size := self._take_name(words, at) or self._take_value(words, at):
                at += size
                continue
            if self._is_next_verb(words, at) or (at and self._denies_a_verb(words[at:])):
                break
            if self._says_how_many(words, at) or word.key in english.LEAVING_OUT:
                self.amounts += (word,)
                at += 1
                continue
            is_for_me = word.key in english.ONESELF and _word_before(words, at) == "for"
            if word.key in english.PRONOUNS and not _is_whose(words, at):
                self._take_pronoun(words, at)
            elif not (word.is_small or is_for_me or self._says_it_again(word)):
                self._check_for_a_party(word, _word_before(words, at))
                unread.append(at)
                self.tidy = False
                if not self.names and not word.is_name:
                    self.strays_before += 1
                if not past_the_object:
                    self.strays.append(word)
            past_the_object = past_the_object or word.key in english.PREPOSITIONS
            at += 1
        if slips:
            self._look_again(words[:at], unread)
        self._take_a_plain_noun(words[:at])
        return list(words[at:])

    def look_for_flags(self, words: Sequence[Word]) -> None:
        """`Fireball on Bo, a plain one to save energy`."""
        for slot in slots_of(self.kind):
            is_open = slot.types == (bool,) and slot.name not in self.values
            keys = [word.key for word in words]
            if is_open and slot.keyword in keys:
                self.values[slot.name] = True
                if not all(
                    word.is_small
                    for word in words[: keys.index(slot.keyword) + 2]
                    if word.key != slot.keyword
                ):
                    self.doubt = f'It is not clear whether "{slot.keyword}" is part of it.'

    def _says_how_many(self, words: Sequence[Word], at: int) -> bool:
        """With no field for a count, only an amount of its own thing matters: `use both Teas`."""
        word = words[at]
        if not word.is_an_amount or (word.key == "one" and not _counts(words, at)):
            return False
        if word.key == "both" and not any(w.key.endswith(("s", "them")) for w in words[at + 1 :]):
            return False  # both Tea and Rope
        if count_slot(self.kind):
            return not self._is_a_price(words, at)
        thing = next((n for n in range(at + 1, len(words)) if not words[n].is_small), at)
        lists = (self.vocabulary.names(self.kind, s) for s in self.open_slots if not s.many)
        is_before = all(w.key in english.DETERMINERS | {"of"} for w in words[at + 1 : thing])
        is_of_a_name = thing > at and is_before and any(mention_at(words, thing, n) for n in lists)
        is_several = word.number != 1 and word.key not in english.ORDINALS
        return is_several and (is_of_a_name or (word.key[0] == "x" and bool(self.names)))

    def _is_a_price(self, words: Sequence[Word], at: int) -> bool:
        """`Buy a Tea for 5`, `buy a Tea 5gp`. A verb counts things if its count comes first."""
        later = dropwhile(lambda slot: slot is not count_slot(self.kind), slots_of(self.kind))
        counts_things = any(slot.pick for slot in later)
        has_a_unit = words[at].key.strip("x0123456789") not in ("", words[at].key) or (
            not self.missing and any(not word.is_small for word in words[at + 1 : at + 2])
        )
        is_asked = _word_before(words, at) in ("for", "at") or "@" in words[at].gap
        return counts_things and (is_asked or has_a_unit)

    def _take_a_plain_noun(self, words: Sequence[Word]) -> None:
        """`Blade` adds nothing to most actions, but `equip blade` names Cursed Blade."""
        for slot in self.missing[:1] if len(words) in (1, 2) else ():
            if slot.pick and words[-1].key in english.SMALL_NOUNS and not is_a_target(slot):
                names = self.vocabulary.names(self.kind, slot)
                ending = f" {words[-1].key}"
                if found := [v for v in names.values if v.lower().endswith(ending)]:
                    self.names[slot.name] = [Mention(found, words[-1].text, 1)]

    def _says_it_again(self, word: Word) -> bool:
        """The second word of `fire a shot` adds nothing."""
        if word.is_name or word.key == self.kind.verb:
            return not word.is_name
        phrases = (p for p in self.vocabulary.phrases.get(word.key, ()) if not p.more)
        return any(
            s.kind is self.kind and p.stem not in english.EVERYDAY_VERBS
            for p in phrases
            for s in p.senses
        )

    def _check_for_a_party(self, word: Word, before: str) -> None:
        """In `sell SMG Bo` and `sell SMG to Bo`, Bo has a part, with or without a field for it."""
        has_a_field = any(slot.keyword and is_a_target(slot) for slot in self.open_slots)
        is_dealt_with = before in ("to", "from") and count_slot(self.kind) and self.names
        if (has_a_field or is_dealt_with) and self.vocabulary.players.exact(word.text):
            self.doubt = f'It is not clear what "{word.text}" has to do with it.'

    def _take_pronoun(self, words: Sequence[Word], at: int) -> None:
        is_aimed = _word_before(words, at) in english.AIMS
        slots = [slot for slot in self.open_slots if not slot.keyword]
        if words[at].key != "it" or is_aimed:
            targets = [slot for slot in slots if is_a_target(slot)]
            slots = targets if targets or words[at].key == "you" else slots
        if slots and (is_aimed or self.tidy):
            self.pronoun = self.pronoun or slots[0]
            self.pronouns += (words[at].key,)
        elif not slots and words[at].key != "it":
            self.tidy = False

    def _denies_a_verb(self, words: Sequence[Word]) -> bool:
        """`Play Tea rather than discard it`."""
        is_a_denial = words[0].key in english.NEGATIONS
        return is_a_denial and any(word.key in self.vocabulary.phrases for word in words[1:])

    def _is_next_verb(self, words: Sequence[Word], at: int) -> bool:
        head = head_at(words, at, self.vocabulary)
        before = words[at - 1].key if at else ""
        if head is None or before in english.DETERMINERS:
            return False
        if head.senses[0].kind is self.kind and not slots_of(self.kind):
            return False  # block block block
        is_own_word = head.senses[0].literal and head.form is english.Form.PLAIN
        after_to = before == "to"
        return (head.firm and (is_own_word or head.is_name)) or (
            is_own_word and not after_to and words[at].key not in ("back", "away", "nothing")
        )

    def _take_name(self, words: Sequence[Word], at: int) -> int:
        """How many words it took."""
        word = words[at]
        before = _word_before(words, at)
        if before in english.NEGATIONS or (before == "from" and self._is_only_a_start(words, at)):
            return 0
        found = [
            (mention, slot)
            for slot in self._slots_after(words, at)
            if (mention := self._mention(words, at, slot))
        ]
        if not found:
            crowded = word.key in english.CROWD and any(s.many for s in name_slots(self.kind))
            self.crowd = self.crowd or (crowded and not self.strays)
            return int(crowded)
        mention, slot = max(found, key=lambda pair: (pair[0].size, pair[0].exact))
        self.names.setdefault(slot.name, []).append(mention)
        self._check_what_follows(words, at + mention.size, mention)
        return mention.size

    def _slots_after(self, words: Sequence[Word], at: int) -> list[Slot]:
        """The fields that a name here could fill, by the word before it."""
        before = _word_before(words, at)
        slots = name_slots(self.kind)
        keyed = [s for s in self.open_slots if s.keyword and s.keyword == before]
        if before in english.INSTRUMENTS:
            keyed = [slot for slot in self.open_slots if slot.keyword == "with"]
            return keyed or [slot for slot in slots[:1] if slot in self.open_slots]
        if (before in english.AIMS or words[at].aimed) and any(slot.after for slot in slots):
            slots = slots[next(n for n, slot in enumerate(slots) if slot.after) :]
        is_listed = all(word.is_small for word in words[:at]) or words[at - 1].is_name
        return keyed or [
            slot
            for slot in slots
            if (slot.name not in self.names or (slot.many and is_listed))
            and not (slot.keyword and is_a_target(slot))
            and not (slot is self.pronoun and not is_a_target(slot))
        ]

    def _mention(self, words: Sequence[Word], at: int, slot: Slot) -> Mention | None:
        assert slot.pick is not None
        word = words[at]
        is_oneself = word.key in english.ONESELF and (word.key != "me" or not self.strays)
        is_an_object = _word_before(words, at) not in ("for", "from", "behind", "with")
        if slot.pick.seats and is_an_object and (is_oneself or self._is_my_card(words, at, slot)):
            return Mention([self.vocabulary.book.seat], word.text, 1, exact=True)
        return mention_at(words, at, self.vocabulary.names(self.kind, slot))

    def _is_my_card(self, words: Sequence[Word], at: int, slot: Slot) -> bool:
        """`on my active`, where one field is the owner and the next is what they own."""
        later = (
            self.open_slots[self.open_slots.index(slot) + 1 :] if slot in self.open_slots else []
        )
        if words[at].key != "my" or _word_before(words, at) not in english.AIMS or not later:
            return False
        names = self.vocabulary.names(self.kind, later[0])
        return not later[0].keyword and bool(mention_at(words, at + 1, names))

    def _is_only_a_start(self, words: Sequence[Word], at: int) -> bool:
        """`from the Foyer to the Hall`, unless the action has a field for each."""
        return len(self.open_slots) < 2 and any(word.key == "to" for word in words[at:])

    def _check_what_follows(self, words: Sequence[Word], end: int, mention: Mention) -> None:
        """`Bo's partner` is not Bo, and `Hound 7` is not the only Hound."""
        following = words[end] if end < len(words) else None
        if following is None:
            return
        if words[end - 1].owns and following.key not in english.BODY_PARTS:
            lists = (self.vocabulary.names(self.kind, slot) for slot in self.open_slots)
            is_named = any(mention_at(words, end, names) for names in lists)
            # With a field still open, it may be for what they own, such as a card.
            may_own = (
                any(not slot.keyword for slot in self.open_slots)
                and mention.values[0] in self.vocabulary.players.values
            )
            if not is_named and (may_own or following.key in english.BELONGINGS):
                self.doubt = f'It is not clear what "{mention.typed}\'s {following.text}" is.'
        elif following.key in ("one", "ones") and not mention.is_a_whole_word:
            self.doubt = f'It is not clear who is meant by "{mention.typed} {following.text}".'
        elif following.key.isdigit() and not mention.exact and mention.values[0][-1].isdigit():
            self.doubt = f'There is no "{mention.typed} {following.text}".'

    def _take_value(self, words: Sequence[Word], at: int) -> int:
        word = words[at]
        given = (slot for slot in slots_of(self.kind) if slot.name not in self.values)
        for slot in (slot for slot in given if not slot.pick):
            if slot.types == (bool,) and word.key == slot.keyword:
                self.values[slot.name] = True
                return 1
            is_its_turn = (slot.keyword or slot.after) in ("", _word_before(words, at))
            is_a_count = _counts(words, at) and not self._is_a_price(words, at)
            is_a_count = is_a_count and not (word.is_a_fraction and count_slot(self.kind))
            if slot.types == (int,) and is_its_turn and is_a_count:
                self.values[slot.name] = word.number
                return 1
        is_a_keyword = any(word.key == s.keyword for s in slots_of(self.kind) if s.keyword)
        return int(is_a_keyword or (word.key in english.EACH and bool(count_slot(self.kind))))

    def _look_again(self, words: Sequence[Word], unread: Sequence[int]) -> None:
        """A word that stands where a name should is a slip, or else a name that nobody has."""
        for at in unread:
            is_aimed = words[at].aimed or _word_before(words, at) in _NAMES_FOLLOW
            is_object = at == unread[0] and all(word.is_small for word in words[:at])
            # `Oar Rap the weaker one`.
            is_object = is_object or (at == 2 and words[0].is_name and words[1].key == "the")
            is_a_thing = words[at].is_name and not mention_at(words, at, self.vocabulary.people)
            is_a_thing = is_a_thing and words[at].key not in self.vocabulary.phrases
            if is_a_thing and _word_before(words, at) in english.INSTRUMENTS:
                self.doubt = f'"{self.kind.verb}" cannot be done with {words[at].text}.'
            slots = [s for s in self._slots_after(words, at) if s.name not in self.names or s.many]
            if not slots or not (is_aimed or is_object or words[at].text[0].isupper()):
                continue
            if self._take_slip(words, at, slots):
                return
            is_own = at > 0 and words[at - 1].key in _WHOSE
            is_a_means = _word_before(words, at) in english.INSTRUMENTS | {"to", "into"}
            is_known = mention_at(words, at, self.vocabulary.everything)
            if (is_a_means or is_own) and (is_known or not words[at].text[0].isupper()):
                continue
            if (is_aimed or is_object) and any(not s.keyword or is_a_means for s in slots):
                self.unknown = " ".join(word.text for word in words[at:])
                return

    def _take_slip(self, words: Sequence[Word], at: int, slots: Sequence[Slot]) -> bool:
        for slot in slots:
            if slip := slip_at(words, at, self.vocabulary.names(self.kind, slot)):
                self.names.setdefault(slot.name, []).append(slip)
                mended = words[at : at + slip.size]
                self.strays = [word for word in self.strays if word not in mended]
                self.strays_before = max(0, self.strays_before - slip.size)
                self.tidy = all(w.is_small or w.is_name or w in mended for w in words)
                return True
        return False


def is_a_target(slot: Slot) -> bool:
    return slot.pick is not None and (slot.pick.seats or slot.pick.targets)


def _word_before(words: Sequence[Word], at: int) -> str:
    """Past any `the` or `my`."""
    keys = (word.key for word in reversed(words[:at]))
    return next((key for key in keys if key not in english.DETERMINERS), "")


def _is_whose(words: Sequence[Word], at: int) -> bool:
    """`her blade`, as against `at her`."""
    following = words[at + 1 : at + 2]
    stops = english.PREPOSITIONS | english.FILLERS | english.DETERMINERS | {"back", "up"}
    stops |= {"wound", "wounds"}
    return words[at].key == "her" and any(word.key not in stops for word in following)


def _counts(words: Sequence[Word], at: int) -> bool:
    """`one` is no number in `that one` and `one of them`."""
    if words[at].key == "one":
        following = [word.key for word in words[at + 1 : at + 2]]
        return following != ["of"] and not (at and words[at - 1].key in english.DETERMINERS)
    return words[at].number is not None
