"""A last look at a post in which nothing was found, so that no action is lost in silence."""

from ...kernel.seats import GM
from . import english
from .clauses import Clause, Sentence, holds
from .english import Form
from .heads import Head, heads_in
from .matching import ENOUGH, best_match, may_be_an_order
from .mentions import mention_at, mentions_in
from .settling import Outcome
from .stance import Subjects, Voice

_MAY_BE = "This may be an action, or only talk."


class LastLook:
    def __init__(self, subjects: Subjects) -> None:
        self.subjects, self.clauses = subjects, subjects.clauses
        self.vocabulary, self.book = subjects.vocabulary, subjects.vocabulary.book
        waiting_on = self.vocabulary.awaited
        self.is_awaited = self.book.seat in waiting_on
        self.may_act = self.is_awaited or waiting_on == [GM]

    def take(self, outcome: Outcome) -> None:
        """Lists a post that is about acting, with the move that its words point to."""
        for clause in self.clauses:
            sentence = clause.sentence
            if clause is sentence.clauses[0] and self._leaves_it_open(sentence):
                outcome.doubted("It leaves the choice open.", clause.row.source)
            elif clause is sentence.clauses[0] and self._asks_for_a_move(sentence):
                outcome.doubted("It may ask for an action.", clause.row.source)
            elif self._announces_a_move(clause):
                outcome.doubted(_MAY_BE, clause.row.source)
        deeds = None
        if outcome.doubt or self.book.post.private:
            # It is listed in any case, so a guess costs the GM nothing.
            deeds = best_match(self.clauses, self.subjects, least=1) or None
        elif self.is_awaited and self._is_only_a_name():
            deeds = best_match(self.clauses, self.subjects, least=1)
        elif self.is_awaited:
            orders = [clause for clause in self.clauses if may_be_an_order(clause, self.subjects)]
            deeds = best_match(orders, self.subjects, least=ENOUGH)
        if deeds is not None:
            outcome.doubted(_MAY_BE, self.clauses[0].row.source)
            outcome.deeds = deeds

    def _leaves_it_open(self, sentence: Sentence) -> bool:
        """`You pick`, `the left one`."""
        if self.book.post.private or (sentence.asks and not sentence.is_a_request):
            return False
        keys = [word.key for word in sentence.words]
        is_brief = self.is_awaited and len(self.clauses) == 1 and 1 < len(keys) <= 3
        is_a_pick = is_brief and not english.CHOICES.isdisjoint(keys[:2])
        return is_a_pick or (self.may_act and holds(sentence.keys, english.LEAVING_IT_TO_THE_GM))

    def _asks_for_a_move(self, sentence: Sentence) -> bool:
        """`Could the staff put it into Pilot?`, `Charisma check?`"""
        words, vocabulary = sentence.words, self.vocabulary
        if sentence.asks and len(words) == 2 and words[0].key not in english.FUNCTION_WORDS:
            return any(head.at for head in heads_in(words, vocabulary))
        if not sentence.is_a_request or holds(sentence.keys, english.ASKING_TO_BE_TOLD):
            return False
        if any(self.subjects.voice(c) is Voice.OTHER and not c.asks for c in sentence.clauses):
            return False  # Somebody kill the Imp, please.
        things = mentions_in(words, vocabulary.everything)
        return (
            (holds(sentence.keys, ["gm"]) and holds(sentence.keys, ["for me"]))
            or any(not head.everyday for head in heads_in(words, vocabulary))
            or any(m.stands_out and not vocabulary.people.exact(m.values[0]) for m in things)
        )

    def _announces_a_move(self, clause: Clause) -> bool:
        """`/summon Imp`, `Ana tries to bribe the Imp`, or a verb that the author means."""
        if self.may_act and clause.has(english.MY_ACTION):
            return True
        if clause.asks:
            return False
        if clause is self.clauses[0] and clause.row.command:
            return len(clause.words) > 1 and clause.words[0].key != "me"
        if self.is_awaited and may_be_an_order(clause, self.subjects) and self._is_a_feat(clause):
            return True
        if self.is_awaited and self._is_like_a_skill(clause):
            return True
        return any(self._is_meant(head, clause) for head in heads_in(clause.words, self.vocabulary))

    def _is_a_feat(self, clause: Clause) -> bool:
        """`I climb the wall`, `Ana tries to bribe the Imp`: the rules have no verb for it."""
        voice = self.subjects.voice(clause)
        if clause.has(english.ATTEMPTS):
            is_aimed = any(mentions_in(clause.words[2:], self.vocabulary.people))
            return voice is Voice.FIRST or (voice is Voice.STORY and is_aimed)
        subject, *rest = clause.words
        verb = next((word.key for word in rest if not word.is_small), "")
        is_plain = (
            verb not in english.FUNCTION_WORDS | english.OPINIONS and not english.has_a_tense(verb)
        )
        is_plain = is_plain and not clause.has(["that"])
        return clause is self.clauses[0] and subject.key == "i" and bool(verb) and is_plain

    def _is_like_a_skill(self, clause: Clause) -> bool:
        """`Sky Hammer at him` and `my best one on Bo`, where nobody has such a skill."""
        words = clause.words
        aim = next((at for at, word in enumerate(words[:-1]) if word.key in ("on", "at")), 0)
        if not aim or self.subjects.voice(clause) is not None:
            return False
        is_a_title = all(word.text[0].isupper() for word in words[:aim])
        is_brief = clause is self.clauses[0] and len(words) <= 6 and words[aim].key == "on"
        aimed = words[aim + 1 : aim + 4]
        is_at_somebody = any(mentions_in(aimed, self.vocabulary.people)) or any(
            word.key in ("him", "her", "them") for word in aimed
        )
        is_an_order = is_brief and may_be_an_order(clause, self.subjects)
        return is_at_somebody and (is_an_order or (is_a_title and (aim > 1 or words[0].bold)))

    def _is_meant(self, head: Head, clause: Clause) -> bool:
        """`I'll pay Bo what I owe`, `hit him with something`, `I'll take the gun`."""
        if head.slip or head.is_name or head.form is Form.PAST or not head.rest:
            return False
        stance, after = self.subjects.stance(clause, head), head.rest[0].key
        if head.form is Form.THIRD:  # Ana shoots the rope
            is_a_blow = (
                head.senses[0].kind.verb == "attack" and after == "the" and not head.everyday
            )
            return (
                is_a_blow
                and self.is_awaited
                and stance.voice is Voice.STORY
                and not (stance.dismissed or stance.buried)
            )
        is_mine = stance.voice is Voice.FIRST or (stance.voice is Voice.ORDER and self.is_awaited)
        if not is_mine or stance.dismissed or stance.buried or not (self.is_awaited or head.firm):
            return False
        is_decided = clause.words[0].key == "ill" or not (head.at or head.everyday)
        if after in english.OPEN_CHOICES or (after == "the" and is_decided):
            return True
        names = mentions_in(head.rest, self.vocabulary.everything)
        has_an_object = after in ("him", "her", "them") or any(names)
        return has_an_object and not (head.everyday or clause.has(english.DESCRIBING))

    def _is_only_a_name(self) -> bool:
        """`The Imp again`. A player's name is only a cheer."""
        [clause, *others] = self.clauses
        words = [word for word in clause.words if not word.is_small]
        if others or clause.asks or not words or mention_at(words, 0, self.vocabulary.players):
            return False
        mention = mention_at(words, 0, self.vocabulary.everything)
        return mention is not None and mention.size == len(words)
