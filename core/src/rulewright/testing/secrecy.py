"""A game and its `guess` must look the same to the viewer that the guess was made for."""

import json
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import Any, TypeAlias

from ..game.game import Game
from ..kernel.errors import Refused
from ..kernel.seats import GM
from ..report.board import board
from .differences import differences
from .failure import Failure, Remedy, need

Secrets: TypeAlias = Callable[[Game, str | None], Iterable[str]]


def shown_to(game: Game, viewer: str | None, at: datetime) -> Iterator[tuple[str, Any]]:
    yield "the view", game.view(viewer)
    yield "the waiting list", game.seems_waiting_on(viewer)
    if viewer:
        yield "the list of moves", game.legal(game.seat(viewer), at)


def check_shown(
    game: Game, guess: Game, viewer: str | None, at: datetime, secrets: Secrets | None
) -> None:
    """The board needs no comparing: `show` has only the view to go by."""
    both = zip(shown_to(game, viewer, at), shown_to(guess, viewer, at), strict=True)
    words = _words(game, viewer, secrets)
    for (what, real), (_, guessed) in both:
        whose = f"{what} of {viewer or 'the public'}"
        for difference in differences(real, guessed):
            where = game.named(str(difference)).removeprefix("`` is ")
            raise Failure(f"{whose} depends on what they cannot see: {where}", Remedy.SHOWN)
        text = game.named(json.dumps(real, ensure_ascii=False, default=str)) if words else ""
        for word in words:
            need(word not in text, f'{whose} shows "{word}"', Remedy.SHOWN)
    drawn = json.dumps(board(game, viewer), ensure_ascii=False) if words else ""
    for word in words:
        need(
            word not in drawn, f'the board shows "{word}" to {viewer or "the public"}', Remedy.SHOWN
        )


def check_refusal(
    game: Game, guess: Game, name: str, words: str, at: datetime, secrets: Secrets | None
) -> None:
    """A refusal in public is the same, however the secrets lie."""
    real = _refusal(game, name, words, at)
    if real is None or not real.public:
        return
    said = f'the public refusal of "{name}: {words}"'
    guessed = _refusal(guess, name, words, at)
    same = guessed and (not guessed.public or guessed.reason == real.reason)
    need(same, f"{said} depends on a secret: {real.reason}", Remedy.REFUSAL)
    for word in _words(game, None, secrets):
        need(word not in real.reason, f'{said} shows "{word}"', Remedy.REFUSAL)


def check_told(game: Game, secrets: Secrets) -> None:
    """The last step's events hold none of the words that the test calls secret."""
    events = game.events
    if not events:
        return
    for viewer in (None, *game.players):
        text = " ".join(event.text_for(viewer) or "" for event in events)
        if text.strip():
            for word in _words(game, viewer, secrets):
                fault = f'an event shows "{word}" to {viewer or "the public"}'
                need(word not in text, fault, Remedy.TOLD)


def _words(game: Game, viewer: str | None, secrets: Secrets | None) -> list[str]:
    return list(secrets(game, viewer)) if secrets and viewer != GM else []


def _refusal(game: Game, name: str, words: str, at: datetime) -> Refused | None:
    try:
        game.check(name, words, at)
    except Refused as refusal:
        return refusal
    return None
