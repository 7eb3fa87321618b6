"""Working out what Discord has yet to be told, whoever has changed the game."""

from collections import Counter, defaultdict
from datetime import datetime
from hashlib import sha256
from itertools import groupby
from typing import NamedTuple

from rulewright import GM, Block, Letter, Text
from rulewright.schedule import advance_if_due, deadline_of, due_from, next_check, take_nudge

from . import reading
from .drawing import board_pages, messages, nudge_text, plain, with_pings
from .notes import KEY, Desk, Errand

_STEPS_WATCHED = 50
"""A late post, an undo or a rewrite is noticed in so many of the last public steps."""
TAKEN_BACK = "Something that was posted above has been taken back. The board is up to date."


class Plan(NamedTuple):
    errands: list[Errand]
    board: list[str]
    next_check: datetime | None


def plan(desk: Desk, now: datetime) -> Plan:
    """Does what is due, and queues all that is news."""
    saved = desk.saved
    if advanced := advance_if_due(saved, now):
        reading.answer(desk, advanced)
    tell_the_story(desk)
    if desk.notes.board_message is None and not any(e.is_board for e in desk.notes.errands):
        desk.queue(Errand(parts=["## The board"], is_board=True))
    _call_the_players(desk, now)
    queue_letters(desk)
    _tell_the_gm(desk)
    board = board_pages(saved.status().report().blocks, deadline_of(saved))
    return Plan(list(desk.notes.errands), board, next_check(saved, now))


class _Step(NamedTuple):
    number: int
    digest: str
    blocks: list[Block]


def _public_steps(desk: Desk, since: int) -> list[_Step]:
    log = desk.saved.log(since=since if since > 0 else None)
    steps = []
    for number, group in groupby(log.events, key=lambda event: event.step):
        events = list(group)
        # A running count may change when a late post is put in its place, and that is no news.
        lasting = [e.entry.kind if e.entry.provisional else e.entry.text for e in events]
        digest = sha256(repr(lasting).encode()).hexdigest()[:8]
        steps.append(_Step(number, digest, log.blocks_of(events)))
    return steps


def tell_the_story(desk: Desk, *, quietly: bool = False) -> None:
    """Compares the last public steps with those that the channel was told of."""
    notes = desk.notes
    told = Counter(notes.told)
    news: list[Block] = []
    for step in _public_steps(desk, notes.step - _STEPS_WATCHED):
        if told[step.digest]:
            told[step.digest] -= 1
        else:
            news += step.blocks
    if told.total():
        news.insert(0, Text(TAKEN_BACK, "strong"))
    if not news:
        return
    if not quietly:
        desk.queue(Errand(parts=messages(news)))
    notes.step = desk.saved.chronicle(most_steps=1).step
    notes.told = [step.digest for step in _public_steps(desk, notes.step - _STEPS_WATCHED)]


def _call_the_players(desk: Desk, now: datetime) -> None:
    """These are the only pings: when somebody's turn comes, and before a deadline."""
    notes, accounts, owing = desk.notes, desk.accounts(), due_from(desk.saved, now)
    this_round = str(desk.saved.game.table.record.round_opened)
    known = notes.due_from.get(this_round, [])
    called = [accounts[name] for name in owing if name not in known and name in accounts]
    notes.due_from = {this_round: owing}
    if called:
        desk.queue(Errand(parts=with_pings("Your move:", called), pings=called))
    if nudge := take_nudge(desk.saved, now, KEY):
        names = [GM] if nudge.has_passed else nudge.players
        late = [accounts[name] for name in names if name in accounts]
        desk.queue(Errand(parts=with_pings(nudge_text(nudge), late), pings=late))


def queue_letters(desk: Desk) -> None:
    """One errand at a time for each player, with all that the outbox then holds for them."""
    accounts = desk.accounts()
    unsent: defaultdict[int, list[Letter]] = defaultdict(list)
    for letter in desk.saved.outbox().letters:
        if letter.to in accounts:
            unsent[accounts[letter.to]].append(letter)

    def still_stands(errand: Errand) -> bool:
        """Its messages may have been undone or read on the web, or its seat given to another."""
        if errand.to is not None and errand.to not in accounts.values():
            return False
        return set(errand.letters) <= {letter.id for letter in unsent.get(errand.to or 0, [])}

    desk.notes.errands = list(filter(still_stands, desk.notes.errands))
    busy = {errand.to for errand in desk.notes.errands if errand.letters}
    for account, letters in unsent.items():
        if account not in busy:
            parts = messages(block for letter in letters for block in letter.blocks)
            desk.queue(Errand(to=account, parts=parts, letters=[each.id for each in letters]))


def _tell_the_gm(desk: Desk) -> None:
    """Each thing that needs the GM is told once, by direct message."""
    notes, game = desk.notes, desk.saved.game
    matters: dict[str, Errand] = {}
    for post in desk.saved.inbox(GM).posts:
        if post.status != "refused":
            matters[f"post {post.number} {reading.seal_of(post)}"] = Errand(
                parts=messages(reading.for_the_gm(post)),
                buttons=reading.buttons_for(post, notes.channel),
            )
    for account, name in desk.players().items():
        if account in notes.closed:
            advice = f"{name}'s direct messages are closed. Ask them to use /mail in the channel."
            matters[f"closed {account}"] = Errand(parts=plain(advice))
    if game.waiting_on == [GM]:
        ready = "The game waits for you. Use /preview or /advance in the channel."
        matters[f"ready {game.table.record.round_opened}"] = Errand(parts=[ready])
    for key, errand in matters.items():
        if key not in notes.gm_knows:
            desk.queue(errand.model_copy(update={"to": notes.gm}))
    notes.gm_knows = list(matters)
