"""What one input does to the game, in the state of its own time. Nothing is written here."""

import shlex
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from ...dice import Entered
from ...game.game import Game
from ...kernel.action import Action
from ...kernel.errors import NotYet, Refused, Unclear
from ...kernel.event import Message
from ...kernel.names import letters
from ...kernel.post import Aside, Post, Remark, Understood
from ...kernel.roster import Roster
from ...kernel.seats import EVERYONE, GM, Seat
from ...report.posts import ONLY_IN_PRIVATE
from ..revision import revise
from ..steps import Step, saved_steps
from ..store import Store
from .authors import Authors, known_accounts, with_aliases
from .inputs import STRANGER, TALK, Input, Inputs, Made, Ruling, Verdict, Words
from .streams import Streams

_STEPS_IN_A_REPORT = 50
_IN_EVERY_REPORT = ("upnext", "gameover")
_BY_PROXY = Ruling(
    "proxy", "It came through a proxy, under a name that anyone can take: see the option proxies."
)


class Judged(NamedTuple):
    verdict: Verdict
    steps: Sequence[Step] = ()


class NextAction(NamedTuple):
    """An action that is about to be taken."""

    seat: Seat
    action: Action | str
    how: str = ""
    aside: bool = False
    """It only takes note of a post, so it does not matter if it is refused."""


Item = Understood | Remark | Aside | Refused
Hold = Callable[[Input, Sequence[Action]], Ruling | None]
"""Says whether a post that holds these actions must wait for the GM."""


class Referee:
    def __init__(self, store: Store, inputs: Inputs, streams: Streams) -> None:
        """It is made before the game is wound back, and reads with all that is known today."""
        self.store, self.game, self.inputs, self.streams = store, store.game, inputs, streams
        self._today = self.game.roster
        self._proxies = self.game.table.record.options.proxies
        self._authors: Authors | None = None
        self._authors_for: Roster | None = None

    @property
    def authors(self) -> Authors:
        if self._authors is None or self._authors_for is not self.game.roster:
            self._authors_for = self.game.roster
            roster = with_aliases(self.game.roster, self.inputs, self._today)
            self._authors = Authors(roster, known_accounts(self.store))
        return self._authors

    @cached_property
    def _read_post(self) -> Callable[[Game, Post], Sequence[Item]]:
        from ...toolkit.reading import read_post  # Only a command that plays a post pays for it.

        return read_post

    # The GM's commands. Each raises what the GM would be told.

    def act(self, item: Input) -> Judged:
        assert item.seat is not None
        if item.kind == "alias" and not self.game.roster.holder_of(item.words[1]):
            _, name, other = item.words
            return self.remark(item, GM, [Remark(f"{name}, who has left, was known as {other}.")])
        return self.carry_out(item, [NextAction(item.seat, item.words[0])], item.time)

    def edit(self, item: Input) -> Judged:
        path, value, why = item.words
        self.streams.prepare(self.game.table, item.key)
        self.game.edit(path, value, why, at=item.time)
        words = shlex.join(["edit", path, value, *(["--why", why] if why else [])])
        return Judged(Verdict("applied"), [Step.just_made(self.game, "edit", GM, words, item.key)])

    def update(self, item: Input, old_setup: int) -> Judged:
        old, new = self.store.setup(old_setup), self.store.setup(int(item.words[0]))
        self.streams.prepare(self.game.table, item.key)
        revise(self.game, old, new, item.time)
        step = Step.just_made(self.game, "update", GM, "update", item.key)
        return Judged(Verdict("applied"), [step])

    # Posts.

    def post(self, item: Input, words: Words, seat: Seat | None, hold: Hold) -> Judged:
        assert item.post is not None
        if seat is None:
            return Judged(STRANGER)
        found = self.found_in(item, words, seat)
        actions = [part.action for part in found if isinstance(part, Understood)]
        refusal = next((part for part in found if isinstance(part, Refused)), None)
        if refusal is None and not item.private and any(action.secret for action in actions):
            return Judged(Verdict("refused", ONLY_IN_PRIVATE, guess=_words(actions)))
        if item.ruling and item.ruling.original and not self._was_talk(item.ruling.original):
            return Judged(_held(item.ruling, actions, refusal))  # Even if it is now only talk.
        if not found:
            unread = item.private and seat != GM and not item.ruling
            return Judged(
                Verdict("unread", "No action was found in it.", False) if unread else TALK
            )
        if item.post.author.is_proxy and not self._proxies:
            return Judged(_held(_BY_PROXY, actions, refusal))
        if item.ruling or any(not isinstance(part, Refused) for part in found):
            item.ruling = item.ruling or hold(item, actions)
            if item.ruling:
                return Judged(_held(item.ruling, actions, refusal))
        remarks = [part for part in found if isinstance(part, Remark)]
        if refusal is None and not actions and remarks:
            return self.remark(item, seat, remarks)
        orders = []
        for part in found:
            if isinstance(part, Aside):
                orders.append(NextAction(GM, part.action, aside=True))
            elif isinstance(part, Understood) and (refusal is None or part.alone):
                orders.append(NextAction(seat, part.action, part.how))
        judged = self.try_to(item, orders, remarks)
        if refusal is None:
            return judged
        return Judged(verdict_of(refusal)._replace(made=judged.verdict.made), judged.steps)

    def found_in(self, item: Input, post: Words, seat: Seat) -> Sequence[Item]:
        game, table, authors = self.game, self.game.table, self.authors
        lines = authors.lines_of(post) if "mentions" in post.about else post.lines
        unstyled, link = "unstyled" in post.about, post.about.get("link", "")
        roster, table.roster = table.roster, authors.roster
        try:
            found = self._read_post(
                game, Post(seat, item.time, lines, item.private, table.roster, unstyled, link)
            )
        finally:
            table.roster = roster
        return [] if found and seat == GM and self._is_a_report(post) else found

    def _is_a_report(self, post: Words) -> bool:
        """Whether the GM has pasted it from Rulewright."""
        lines = {letters(line) for line in post.text.splitlines()} - {""}
        if any(line.startswith(_IN_EVERY_REPORT) for line in lines):
            return True
        recent = saved_steps(self.store.db, "live ORDER BY id DESC LIMIT ?", _STEPS_IN_A_REPORT)
        told = (e.text for step in recent for e in step.read().entries if e.to is EVERYONE)
        return any(letters(self.game.roster.named(text)) in lines for text in told)

    def _was_talk(self, key: int) -> bool:
        original = self.inputs.by_key(key)
        assert original.post is not None
        return original.post.about.get("was", original.verdict.status) in ("talk", "stranger")

    def ruled(self, item: Input, ruling: Ruling) -> Judged:
        """The GM has said what it meant, or that no more is to come of it."""
        settled = ruling.kind == "dealt_with"
        orders = [NextAction(seat, words, aside=settled) for seat, words in ruling.actions]
        verdict, steps = self.try_to(item, orders)
        return Judged(Verdict("dealt_with", ruling.reason) if settled else verdict, steps)

    # Steps.

    def try_to(
        self, item: Input, orders: list[NextAction], remarks: Sequence[Remark] = ()
    ) -> Judged:
        try:
            return self.carry_out(item, orders, item.time, remarks)
        except Refused as refusal:
            actions = [order.action for order in orders if not order.aside]
            verdict = verdict_of(refusal)
            if verdict.status == "early":
                verdict = verdict._replace(guess=_words(actions))
            return Judged(verdict)

    def carry_out(
        self, item: Input, orders: list[NextAction], at: datetime, remarks: Sequence[Remark] = ()
    ) -> Judged:
        """Takes all of the actions, or raises `Refused` and takes none."""
        main = [order for order in orders if not order.aside]
        if main and orders[0].aside:
            self._checked(main[0], at)
        steps: list[Step] = []
        made: list[Made] = []
        may_fail_half_way = len(main) > 1 or item.dice is not None
        with self.streams.all_or_nothing(self.game) if may_fail_half_way else nullcontext():
            for order in orders:
                try:
                    action = self._take(item, order, at)
                except Refused as refusal:
                    if order.aside:
                        continue
                    if isinstance(refusal, NotYet) and order is not main[0]:
                        raise Refused(refusal.reason, public=refusal.public) from None
                    raise
                # An action that the rules tell of only in private must not be listed in public.
                told = self.game.table.told
                public = not told or any(to is EVERYONE for _, to in told)
                if order is next(iter(main), None):
                    self._pass_on(order.seat, remarks)
                words = str(action)
                made.append(Made(order.seat, words, order.how, public, order.aside))
                steps.append(
                    Step.just_made(self.game, "act", order.seat, words, item.key, item.dice)
                )
        texts = tuple(remark.text for remark in remarks)
        return Judged(
            Verdict("applied" if main else "talk", made=tuple(made), remarks=texts), steps
        )

    def _take(self, item: Input, order: NextAction, at: datetime) -> Action:
        action = self._checked(order, at)
        entered = None if item.dice is None else Entered(item.dice)
        self.streams.prepare(self.game.table, item.key)
        self.game.step(order.seat, action, at, entered)
        if entered:
            entered.finish()
        return action

    def _checked(self, order: NextAction, at: datetime) -> Action:
        game = self.game
        if order.seat not in game.roster.holders:
            raise Refused(f"{game.roster.named(order.seat)} had not joined by then.", public=True)
        action = order.action
        if isinstance(action, str):
            table = game.table
            # Typed words may have a nickname that was only taught later.
            wound_back = game.roster is not self._today
            roster, table.roster = table.roster, self.authors.roster if wound_back else table.roster
            try:
                action = game.parse(roster.named(action), order.seat)
            except Unclear as unclear:
                unclear.args = (roster.named(unclear.reason),)
                raise
            finally:
                table.roster = roster
        return game.check(order.seat, action, at)[1]

    def remark(self, item: Input, seat: Seat, remarks: Sequence[Remark]) -> Judged:
        """A step in which nothing is done, and something is passed on."""
        self.game.table.begin_step(item.time, None)
        self._pass_on(seat, remarks)
        verdict = Verdict("applied", remarks=tuple(remark.text for remark in remarks))
        return Judged(verdict, [Step.just_made(self.game, "act", seat, "", item.key)])

    def _pass_on(self, seat: Seat, remarks: Sequence[Remark]) -> None:
        for remark in remarks:
            self.game.table.tell(Message(remark.text), to=seat if remark.to_author else GM)


def verdict_of(refusal: Refused) -> Verdict:
    if isinstance(refusal, Unclear):
        return Verdict(
            "unclear", refusal.reason, refusal.public, tuple(refusal.guess), refusal.line
        )
    early = isinstance(refusal, NotYet)
    return Verdict("early" if early else "refused", refusal.reason, refusal.public)


def _held(ruling: Ruling, actions: Sequence[Action], refusal: Refused | None) -> Verdict:
    guess = verdict_of(refusal).guess if refusal else _words(actions)
    public = not any(action.secret for action in actions) and (not refusal or refusal.public)
    return Verdict(ruling.kind, ruling.reason, public, guess)


def _words(actions: Sequence[Action | str]) -> tuple[str, ...]:
    return tuple(map(str, actions))
