"""Seats that bots play."""

from random import Random

from rulewright import Game, SavedGame, Seat, find_bot

_KEY = "web.bots"
_PEOPLE_WATCHED = 10


def seated_bots(saved: SavedGame) -> dict[Seat, str]:
    bots: dict[Seat, str] = saved.recall(_KEY, {})
    return bots


def seat_bots(saved: SavedGame, bots: dict[Seat, str]) -> None:
    """An empty name gives the seat back to a person."""
    for name in set(bots.values()) - {""}:
        find_bot(saved.game.ruleset, name)
    with saved.transaction():
        wanted = seated_bots(saved) | bots
        saved.remember(_KEY, {seat: name for seat, name in wanted.items() if name})


class Bots:
    """While a person may also move, each bot moves once and then waits for them.

    It holds back a move that would cost them their turn, such as the vote that ends a day.
    """

    def __init__(self) -> None:
        self.paused = False
        """After an undo, which they would otherwise play over at once."""
        self._rng = Random()
        self._moved_at: dict[Seat, list[str]] = {}

    def move(self, saved: SavedGame) -> bool:
        """Makes one move, if a bot has one to make."""
        bots = seated_bots(saved)
        if self.paused or not bots:
            return False
        with saved.transaction():
            game = saved.game
            waiting = [game.seat(name) for name in game.waiting_on]
            people = [seat for seat in waiting if seat not in bots]
            now = [saved.turn(seat) for seat in people[:_PEOPLE_WATCHED]]
            for seat in waiting:
                if seat in bots and not (people and self._moved_at.get(seat) == now):
                    action = find_bot(game.ruleset, bots[seat])(game, seat, self._rng)
                    words, self._moved_at[seat] = game.named(str(action)), now
                    if not people or _are_still_up(people, game.copy(), seat, words):
                        saved.act(seat, words, send_refusal=False)
                        return True
        return False


def _are_still_up(people: list[Seat], trial: Game, bot: Seat, words: str) -> bool:
    trial.act(bot, words)
    return not trial.opened_round and set(trial.named(people)) <= set(trial.waiting_on)
