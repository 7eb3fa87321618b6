"""A game as it stands, for one viewer."""

from ..blocks import Block, Text
from ..game.game import Game
from ..kernel.names import listed
from ..kernel.seats import GM
from .default_board import default_board


def board(game: Game, name: str | None) -> list[Block]:
    shown = game.ruleset.show(game.ruleset.view(game.state, game.viewer(name)))
    return list(default_board(game.view(name))) if shown is None else game.named(shown)


def whats_next(game: Game, name: str | None) -> Block:
    if outcome := game.outcome:
        verb = "wins" if len(outcome.winners) == 1 else "win"
        return Text(f"Game over: {listed(outcome.winners) or 'nobody'} {verb}.", "strong")
    waiting = ["the GM" if seat == GM else seat for seat in game.seems_waiting_on(name)]
    return Text(f"Up next: {listed(waiting) or 'anyone'}", "strong")


def standing(game: Game, name: str | None) -> dict[str, object]:
    """The same as JSON."""
    outcome = game.outcome
    return {"waiting_on": game.seems_waiting_on(name), "outcome": outcome and outcome._asdict()}
