"""Going through a post's clauses for all that its author may mean to do."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ...kernel.action import Action, slots_of
from ...kernel.errors import Unclear
from . import english
from .clauses import Clause, Word, holds, words_in
from .drafts import Draft, is_a_target
from .heads import Head, head_at, heads_in
from .mentions import mention_at, mentions_in
from .stance import Stance, Subjects, Voice
from .vocabulary import Sense, Vocabulary, kinds_of, name_slots, needs_parser
from .weights import Weight, is_marked, weigh

MOST_INTENTS = 30
_COURTESIES = frozenset("sorry sry thanks thx ty cheers hi hey hello gg".split())
_SHORT_POST = 3
"""In sentences."""


@dataclass(eq=False)
class Intent:
    """Something that the author may mean to do."""

    drafts: list[Draft]
    """One for each action that the words could be, the likeliest first."""
    clause: Clause
    weight: Weight
    text: str
    marked: bool = False
    story: bool = False
    firm: bool = False
    lacked_a_name: bool = False
    """Its own clause was plain enough, but for a name that a later one may give."""
    verbless: bool = False
    """No verb says which of the drafts it is."""
    doubt: str = ""
    may_be_secret: bool = False
    """The doubt suggests one of the author's own skills."""
    corrects: bool = False
    """It comes after `EDIT:` or `no, wait`."""
    replaces: bool = False
    """It comes with `instead` or `scratch that`."""
    earlier: Sequence[Word] = field(default_factory=list)
    """The words of the post before its verb."""


class Finder:
    def __init__(self, clauses: Sequence[Clause], vocabulary: Vocabulary) -> None:
        self.vocabulary, self.book = vocabulary, vocabulary.book
        self.clauses = [clause for clause in clauses if not clause.row.listing]
        self.subjects = Subjects(self.clauses, vocabulary)
        self.is_short = len({clause.sentence for clause in clauses}) <= _SHORT_POST
        self.intents: list[Intent] = []
        self.queue = deque(self.clauses)
        self.earlier: list[Word] = []
        self.open: Intent | None = None
        """The intent that the clause before this one belongs to."""
        self.corrects = self.replaces = False
        self.doubt = ""
        """One that hangs over the whole post."""
        self.edit_doubt = ""
        """A correction that has not yet said what it changes."""

    def find(self) -> list[Intent]:
        while self.queue and len(self.intents) < MOST_INTENTS:
            clause = self.queue.popleft()
            self._note_correction(clause)
            self._note_choice(clause)
            before = len(self.intents)
            is_read = self._goes_on(clause) or self._with_a_head(clause) or self._with_none(clause)
            if not is_read:
                self.open = None
            self._note_condition(clause, self.intents[before:])
            self.earlier += clause.words
        if self.queue:
            self.doubt = "The post has too many actions."
        self.doubt = self.doubt or self.edit_doubt
        return self.intents

    @property
    def last(self) -> Intent | None:
        return next((i for i in reversed(self.intents) if i.weight >= Weight.LIKELY), None)

    def _add(self, intent: Intent) -> None:
        intent.earlier = [*self.earlier, *intent.earlier]
        if self.corrects and intent.weight is Weight.HINT and not intent.verbless:
            intent.weight = Weight.LIKELY
        if intent.weight >= Weight.LIKELY:
            adds = holds(intent.clause.sentence.keys, ("also", "too", "edit and", "forgot"))
            intent.corrects = self.corrects and not adds
            intent.replaces = self.replaces and not adds
            self.corrects = self.replaces = False
            self.edit_doubt = ""
        if intent.clause.opener == "or" and self.intents:
            intent.doubt = "It gives a choice."
        self.intents.append(intent)
        self.open = intent

    # Corrections and conditions.

    def _note_correction(self, clause: Clause) -> None:
        if not self.last or clause.asks:
            return
        is_a_change = clause.has(english.REPLACEMENTS)
        if clause.has(english.RETRACTIONS) and "cancel" not in self.vocabulary.phrases:
            is_a_change = True
            self.edit_doubt = "It seems to be taken back."
        is_a_no = [word.key for word in clause.words] in (["no"], ["nope"], ["wait"], ["nah"])
        if is_a_change or is_a_no or clause.has(english.CORRECTIONS):
            self.corrects = True
            self.replaces = self.replaces or is_a_change

    def _note_condition(self, clause: Clause, found: Sequence[Intent]) -> None:
        sentence = clause.sentence
        if not sentence.is_conditional or clause.asks:
            return
        is_about_the_last = (
            clause.opener in ("unless", "otherwise")
            or len(sentence.clauses) == 1
            or self.corrects
            or any(intent.clause.sentence is sentence for intent in self.intents)
        )
        if self.last and is_about_the_last and not holds(sentence.keys, english.OTHER_TIMES):
            self.doubt = "It has a condition."
        for intent in found:
            intent.doubt = "It has a condition."

    # A clause that belongs to the one before it.

    def _goes_on(self, clause: Clause) -> bool:
        is_joined = clause.opener in ("", "and", "or", "plus", "then")
        if (clause.asks and not clause.opener == "or") or clause.has(english.OTHER_TIMES):
            return False
        if self.corrects and self.last and self._changes_a_name(clause, self.last):
            return True
        intent = self.open or self._waiting_for_a_name(clause)
        if intent is None or intent.drafts[0].parsed or not is_joined:
            return False
        if any(word.key in _COURTESIES for word in clause.words):
            return False
        if not (self._adds_names(clause, intent) or self._repeats(clause, intent)):
            return False
        return True

    def _note_choice(self, clause: Clause) -> None:
        """`Attack Bo or Cy`."""
        if clause.opener != "or" or not self.open:
            return
        words = [word for word in clause.words if not word.is_small][:1]
        if words and (
            any(heads_in(words, self.vocabulary))
            or mention_at(words, 0, self.vocabulary.everything)
        ):
            self.open.doubt = "It gives a choice."

    def _waiting_for_a_name(self, clause: Clause) -> Intent | None:
        is_a_target_line = clause.words[0].key in ("target", "targets", "targeting")
        last = self.last
        return last if last and (is_a_target_line or last.drafts[0].missing) else None

    def _adds_names(self, clause: Clause, intent: Intent) -> bool:
        """`Brine Hex, Hound B`, and a target or a time on the line below."""
        is_same_sentence = clause.sentence is intent.clause.sentence
        is_a_target_line = clause.words[0].key.startswith("target") or clause.words[0].aimed
        is_far = clause.row.after_gap and clause.row is not intent.clause.row
        if is_far and not is_a_target_line and not intent.drafts[0].missing:
            return False
        if not is_same_sentence and not is_a_target_line and not self._is_a_fragment(clause):
            return False
        head = head_at(clause.words, 0, self.vocabulary)
        if head and not head.is_name and not is_a_target_line and not clause.words[0].is_name:
            return False
        if intent.clause.row.heading and any(
            h.firm for h in heads_in(clause.words, self.vocabulary)
        ):
            return False
        drafts = [self._extended(draft, clause.words) for draft in intent.drafts]
        if any(new and new.size > old.size for new, old in zip(drafts, intent.drafts, strict=True)):
            intent.drafts = [draft for draft in drafts if draft]
            if intent.lacked_a_name and not intent.drafts[0].missing:
                intent.weight = max(intent.weight, Weight.LIKELY)
        elif is_a_target_line and len(clause.words) <= 3 and not clause.words[0].aimed:
            names = [word.text for word in clause.words[1:] if not word.is_small]
            if names and drafts[0] is None and intent.drafts[0].open_slots:
                intent.drafts[0].unknown = " ".join(names)
        elif not drafts[0] or any(heads_in(clause.words, self.vocabulary)):
            return False
        intent.text += f"\n{clause.text}"
        self.open = intent
        clause.row.used = True
        return True

    def _is_a_fragment(self, clause: Clause) -> bool:
        """Its sentence is only names and small words, unlike `Bo, you are next`."""
        others = (other for other in clause.sentence.clauses if other is not clause)
        return all(len(other.words) <= 2 and not self._has_a_subject(other) for other in others)

    def _has_a_subject(self, clause: Clause) -> bool:
        return clause.words[0].key in english.OTHER_PEOPLE | english.FIRST_PERSON

    def _extended(self, draft: Draft, words: Sequence[Word]) -> Draft | None:
        """None unless every word is taken."""
        longer = draft.copy()
        longer.tidy, longer.strays = True, []
        if longer.take(words) or not longer.tidy:
            return None
        if longer.size > draft.size:
            longer.unknown = ""
        return replace(longer, tidy=draft.tidy, strays=draft.strays)

    def _repeats(self, clause: Clause, intent: Intent) -> bool:
        """`Play Wasp, Nun and Tea`: the verb holds for each."""
        first = intent.drafts[0]
        is_listed = clause.row.bulleted and not intent.clause.row.bulleted and intent.marked
        if (clause.sentence is not intent.clause.sentence and not is_listed) or first.missing:
            return False
        if clause.opener == "then" or any(
            head.at == 0 and not head.is_name and not head.slip
            for head in heads_in(clause.words, self.vocabulary)
        ):
            return False
        blanks = (Draft(draft.kind, self.vocabulary) for draft in intent.drafts)
        drafts = [self._extended(blank, clause.words) for blank in blanks]
        whole = [draft for draft in drafts if draft and draft.names and not draft.missing]
        is_addressed = not clause.opener and self.vocabulary.players.exact(clause.words[0].text)
        if (
            not whole
            or is_addressed
            or (any(self._has_a_slip(draft) for draft in whole)
            and not clause.opener)
        ):
            return False
        self._add(replace(intent, drafts=whole, clause=clause, text=clause.text, earlier=[]))
        return True

    def _has_a_slip(self, draft: Draft) -> bool:
        return any(mention.slip for names in draft.names.values() for mention in names)

    def _changes_a_name(self, clause: Clause, intent: Intent) -> bool:
        """`EDIT: make that the Leech`."""
        framing = {"make", "change", "changing", "changed", "i", "mean", "meant", "should", "no"}
        words = [word for word in clause.words if word.key not in framing]
        if not words or any(head.firm for head in heads_in(words, self.vocabulary)):
            return False
        for draft in intent.drafts:
            blank = Draft(draft.kind, self.vocabulary)
            blank.take([Word("on", "on"), *words] if len(name_slots(draft.kind)) > 1 else words)
            if not blank.names or self._has_a_slip(blank):
                continue
            if not blank.tidy:
                if any(blank.names[name] != draft.names.get(name) for name in blank.names):
                    is_aside = blank.strays and blank.strays[0].key in english.STATEMENT_VERBS
                    if self.replaces or not (is_aside or blank.strays_before > 2):
                        self.edit_doubt = "The edit may change it."
                return False
            kept = {
                name: was
                for name, was in draft.names.items()
                if not self._is_aimed(draft, name, blank)
            }
            intent.drafts = [
                replace(draft, names=kept | blank.names, unknown="", doubt=blank.doubt)
            ]
            self.edit_doubt, self.corrects, self.replaces = "", False, False
            self.open, clause.row.used = intent, True
            return True
        return False

    def _is_aimed(self, draft: Draft, name: str, new: Draft) -> bool:
        """A new target replaces all of the old one, such as a card and its owner."""
        slots = [slot for slot in name_slots(draft.kind) if not slot.required and not slot.keyword]
        optional = {slot.name for slot in slots}
        return name in optional and not optional.isdisjoint(new.names)

    # A clause with a verb, or with the name of a skill.

    def _with_a_head(self, clause: Clause) -> bool:
        best: tuple[Intent, list[Word], list[Clause]] | None = None
        for head in heads_in(clause.words, self.vocabulary):
            found = self._read_head(clause, head)
            if found and (best is None or found[0].weight > best[0].weight):
                best = found
            if best and best[0].weight >= Weight.LIKELY and not best[0].drafts[0].missing:
                break
        if best is None:
            return False
        intent, rest, taken = best
        self._add(intent)
        for other in taken:
            self.queue.remove(other)
        if rest:
            self.earlier += clause.words[: -len(rest)]
            self.queue.appendleft(self.subjects.remainder(clause, rest))
        return True

    def _read_head(
        self, clause: Clause, head: Head
    ) -> tuple[Intent, list[Word], list[Clause]] | None:
        """The intent, the words that it leaves, and the later clauses that it takes up."""
        stance = self.subjects.stance(clause, head)
        if stance.voice is Voice.OTHER or stance.dismissed:
            return None
        drafts, rest, taken = self._drafts(clause, head)
        weight = weigh(clause, head, stance, drafts[0])
        marked = is_marked(clause, head)
        doubt = head.slip
        if clause.asks:
            weight = min(weight, self._of_a_question(clause, head, drafts[0]))
            doubt = "It reads as a question."
        elif stance.hedged or holds(clause.sentence.keys, english.OPEN_CHOICES):
            doubt = "It leaves the choice open."
        is_secret = drafts[0].kind.secret and not self.book.post.private
        if (self.book.strict or is_secret) and not self._is_plain_enough(
            clause, head, stance, drafts[0]
        ):
            return None
        if weight is Weight.TALK:
            return None
        end = (taken[-1].words if taken else clause.words[: len(clause.words) - len(rest)])[-1].end
        intent = Intent(
            drafts, clause, weight, clause.row.text[clause.words[0].start : end], marked
        )
        intent.story, intent.firm, intent.doubt = stance.voice is Voice.STORY, head.firm, doubt
        intent.earlier, intent.may_be_secret = (
            clause.words[: head.at],
            bool(head.slip and head.is_name),
        )
        intent.lacked_a_name = bool(drafts[0].missing) and drafts[0].tidy and not stance.buried
        return intent, rest, taken

    def _of_a_question(self, clause: Clause, head: Head, draft: Draft) -> Weight:
        """`Block?` and `Could I roll Search, please?` may be meant. Other questions are talk."""
        keys = clause.sentence.keys
        is_polite = holds(keys, ("please", "pls")) and holds(keys, ("can", "could", "may"))
        is_bare = head.at == 0 and draft.tidy and clause is self.clauses[0] and self.is_short
        is_bare = (
            is_bare
            and not clause.words[0].bold
            and all(other.opener == "or" for other in clause.sentence.clauses[1:])
        )
        return Weight.HINT if is_polite or is_bare else Weight.TALK

    def _is_plain_enough(self, clause: Clause, head: Head, stance: Stance, draft: Draft) -> bool:
        """In public, talk of a secret action is far likelier than the action."""
        if draft.kind.verb in self.book.notices:
            return True
        is_set_off = clause.row.marked or clause.words[head.at].bold
        is_whole = not draft.missing and not _bold_strays(draft, clause)
        is_an_order = head.senses[0].literal and not stance.buried and not clause.asks
        return is_set_off and is_an_order and (is_whole or clause.row.marked)

    def _drafts(self, clause: Clause, head: Head) -> tuple[list[Draft], list[Word], list[Clause]]:
        senses = list(head.senses)
        if not head.is_name:
            senses = [*self._skills_used(head), *senses]
        if needs_parser(senses[0].kind):
            draft, taken = self._parsed(clause, head, senses[0])
            return [draft], [], taken
        filled = []
        for sense in (sense for sense in senses if not needs_parser(sense.kind)):
            draft = Draft(sense.kind, self.vocabulary)
            rest = draft.take(head.rest)
            draft.take(words_in(sense.arguments))
            self._fill_from_the_lead(draft, clause.words[: head.at])
            filled.append((draft, rest))
        filled.sort(key=lambda pair: (len(pair[0].missing), self._has_a_slip(pair[0])))
        best, rest = filled[0]
        if rest and best.missing and not best.pronoun and not head.firm:
            best.names.clear()
            best.values.clear()
        alike = [draft for draft, _ in filled if len(draft.missing) == len(best.missing)]
        return alike, rest, []

    def _skills_used(self, head: Head) -> Iterator[Sense]:
        """`Attack Bo with Slash` is a use of Slash."""
        for kind, names in self.vocabulary.verbless:
            if any(kind is sense.kind or issubclass(sense.kind, kind) for sense in head.senses):
                continue
            if (
                head.rest
                and not head.firm
                and names.exact(head.rest[0].text)
                and not self._takes_a_means(head, 0)
            ):
                yield Sense(kind, literal=False)
            for at, word in enumerate(head.rest[:-1]):
                after = at + 2 if head.rest[at + 1].key in english.DETERMINERS else at + 1
                if word.key in english.INSTRUMENTS and after < len(head.rest):
                    mention = mention_at(head.rest, after, names)
                    if mention and (mention.exact or not self._takes_a_means(head, after)):
                        yield Sense(kind, literal=False)

    def _takes_a_means(self, head: Head, at: int) -> bool:
        kind = head.senses[0].kind
        lists = (
            self.vocabulary.names(kind, slot) for slot in name_slots(kind) if not is_a_target(slot)
        )
        return any(mention_at(head.rest, at, names) for names in lists)

    def _fill_from_the_lead(self, draft: Draft, lead: Sequence[Word]) -> None:
        """`I spend 5 points to raise Aim`."""
        numbers = [word for word in lead if word.key.isdigit()]
        if numbers and not draft.values and any(word.key.startswith("p") for word in lead):
            draft.take(numbers[-1:])

    def _parsed(self, clause: Clause, head: Head, sense: Sense) -> tuple[Draft, list[Clause]]:
        """The longest run of clauses that the parser takes."""
        draft = Draft(sense.kind, self.vocabulary)
        kinds = [kind for kind in self.vocabulary.kinds if kind.verb == sense.kind.verb]
        row = clause.row
        later = [other for other in self.queue if other.row is row]
        start = head.rest[0].start - len(head.rest[0].gap) if head.rest else clause.words[-1].end
        cuts = [(len(row.text), len(later))]
        cuts += reversed([(c.words[-1].end, n) for n, c in enumerate([clause, *later])])
        chatter = [word for word in head.rest[1:] if word.key in english.FILLERS | {"for"}]
        cuts += [(word.start, 0) for word in chatter[:1]]
        for end, count in cuts:
            words = f"{sense.kind.verb} {row.text[start:end].strip()} {sense.arguments}"
            try:
                draft.parsed = self.book.parse(kinds, words.strip())
            except Unclear as unclear:
                draft.doubt = draft.doubt or unclear.reason
            else:
                dropped = [word for word in clause.sentence.words if word.start >= end]
                is_free = any(slot.free_text and slot.required for slot in slots_of(sense.kind))
                if not any(is_free or word.is_name or word.key[0].isdigit() for word in dropped):
                    draft.doubt = ""
                return draft, later[:count]
        plain = draft.copy()
        plain.take(head.rest)
        return plain, []

    # A clause with neither.

    def _with_none(self, clause: Clause) -> bool:
        if clause.asks or self.book.strict or clause in self.subjects.idle:
            return False
        if clause.has(english.OTHER_TIMES) or clause.opener in english.SUBORDINATORS:
            return False
        if clause.opener == "if" or any(
            head.firm and not head.is_name for head in heads_in(clause.words, self.vocabulary)
        ):
            return False
        intent = self._only_names(clause) or self._names_in_passing(clause)
        if intent:
            intent.verbless = True
            self._add(intent)
        return intent is not None

    def _unspoken_kinds(self, *more: str) -> list[type[Action]]:
        verbs = (*self.book.unspoken, *more)
        kinds = [k for verb in verbs for k in kinds_of(verb, self.vocabulary.kinds)]
        return [kind for kind in kinds if self.book.post.private or not kind.secret]

    def _only_names(self, clause: Clause) -> Intent | None:
        """`Rage Boar.`, `5 into Aim`."""
        if any(word.key in _COURTESIES for word in clause.words):
            return None
        blanks = (Draft(kind, self.vocabulary) for kind in self._unspoken_kinds())
        filled = (self._extended(blank, clause.words) for blank in blanks)
        drafts = [d for d in filled if d and d.names and not d.missing and not self._is_faint(d)]
        if not drafts:
            return None
        marked = clause.row.marked or all(w.bold for w in clause.words if not w.is_small)
        is_alone = self._is_a_fragment(clause) or clause.opener in ("and", "then")
        is_alone = is_alone or clause is clause.sentence.clauses[0]
        stands_out = marked or clause.row.bulleted or drafts[0].size > 1
        follows = self.last is not None and self.last.clause.sentence is clause.sentence
        is_clear = stands_out or follows or (self._is_a_fragment(clause) and self.is_short)
        if not is_clear and not is_alone and clause.sentence.clauses[-1] is not clause:
            return None
        return Intent(
            drafts, clause, Weight.LIKELY if is_clear else Weight.HINT, clause.text, marked
        )

    def _is_faint(self, draft: Draft) -> bool:
        """With no verb, a slip, `me` or an ordinary word is too little to go by."""
        mentions = [mention for names in draft.names.values() for mention in names]
        typed = [mention.typed.lower() for mention in mentions]
        return self._has_a_slip(draft) or (typed[0] in english.FUNCTION_WORDS | english.ONESELF)

    def _names_in_passing(self, clause: Clause) -> Intent | None:
        """`Ondine raises a hand for the Customs House`: the verb is unknown, but the name is not."""
        words = clause.words
        keys = {word.key for word in words if not word.is_name}
        voice, end = self.subjects.subject(clause, words)
        voice = voice or self.subjects.inherited.get(clause)
        is_bold = sum(word.bold for word in words) > 1
        prefers = not keys.isdisjoint(english.PREFERENCES)
        is_idle = not keys.isdisjoint(english.IDLE_FORMS | english.STATEMENT_VERBS)
        if voice is Voice.OTHER or not keys.isdisjoint(english.NEGATIONS | english.MUSING):
            return None
        if (is_idle or voice is Voice.UNKNOWN) and not prefers:
            return None
        drafts = []
        for kind in self._unspoken_kinds() if prefers else self._unspoken_kinds("attack"):
            for slot in name_slots(kind)[:2]:
                if slot.keyword or not (voice or is_bold or prefers or self._is_an_order(words)):
                    continue
                found = list(mentions_in(words[end:], self.vocabulary.names(kind, slot)))
                found = [m for m in found if self.book.seat not in m.values]
                if voice is Voice.STORY:
                    found = [m for m in found if m.exact or m.typed[0].isupper()]
                found = [m for m in found if m.typed.lower() not in english.FUNCTION_WORDS]
                if found and (kind.secret or not self._is_a_player(found[0].values)):
                    drafts.append(Draft(kind, self.vocabulary, {slot.name: found[:1]}))
        if not drafts:
            return None
        intent = Intent(
            drafts, clause, Weight.HINT, clause.text, marked=is_bold or clause.row.marked
        )
        intent.story = voice is Voice.STORY
        return intent

    def _is_a_player(self, values: Sequence[str]) -> bool:
        return all(value in self.book.post.roster.holders for value in values)

    def _is_an_order(self, words: Sequence[Word]) -> bool:
        """A short clause that begins with an unknown word: `pummel the Imp`."""
        return (
            len(words) <= 5
            and not words[0].owns
            and (
                head_at(words, 0, self.vocabulary) is None or words[0].key in english.EVERYDAY_VERBS
            )
        )


def _bold_strays(draft: Draft, clause: Clause) -> bool:
    return any(word.bold for word in draft.strays) or (clause.row.marked and bool(draft.strays))
