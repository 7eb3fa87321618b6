"""Information-set Monte Carlo tree search.

Each playout begins from a new guess at what the seat cannot see, so the bot never cheats. One tree
serves all the guesses, and a move is judged only against the times that it was on offer.
"""

from datetime import datetime
from math import log, sqrt
from random import Random

from rulewright import Action, Game, Seat
from rulewright.dice import Seeded

BUDGET = 6000
"""How many steps of play the bot may try out for one decision."""
_EXPLORATION = 0.7
_LONGEST_PLAYOUT = 2000


class _Node:
    __slots__ = ("children", "offered", "score", "visits")

    def __init__(self) -> None:
        self.children: dict[tuple[Seat, Action], _Node] = {}
        self.visits, self.offered, self.score = 0, 0, 0.0

    def promise(self) -> float:
        return self.score / self.visits + _EXPLORATION * sqrt(log(self.offered) / self.visits)


def search(game: Game, seat: Seat, rng: Random, budget: int = BUDGET) -> Action:
    """Plays by tree search, on guesses at what its seat cannot see."""
    now = game.table.now
    moves = game.legal(seat, now)
    if len(moves) == 1:
        return moves[0]
    root, dice = _Node(), Seeded(rng.getrandbits(64))
    while budget > 0:
        budget -= _playout(game.guess(seat, rng, dice), root, seat, rng, now)
    tried = {move: root.children.get((seat, move)) or _Node() for move in moves}
    return max(moves, key=lambda move: (tried[move].visits, tried[move].score))


def _playout(game: Game, node: _Node | None, seat: Seat, rng: Random, now: datetime) -> int:
    """Down the tree, one new node, and at random to the end. Returns how many steps it took."""
    path: list[tuple[Seat, _Node]] = []
    steps = 0
    while True:
        if node is None:
            move = game.random_move(seat, rng, now)
        else:
            move, child = _descend(node, seat, game.legal(seat, now), rng)
            path.append((seat, child))
            node = child if child.visits else None
        game.step(seat, move, now)
        steps += 1
        if game.outcome or steps == _LONGEST_PLAYOUT:
            break
        seat = game.ruleset.waiting_on(game.state)[0]
    decided = game.outcome and game.outcome.winners
    winners = game.winners
    for mover, visited in path:
        visited.visits += 1
        if not decided:
            visited.score += 0.5
        elif game.roster.names[mover] in winners:
            visited.score += 1
    return steps


def _descend(node: _Node, seat: Seat, moves: list[Action], rng: Random) -> tuple[Action, _Node]:
    untried, tried = [], []
    for move in moves:
        if child := node.children.get((seat, move)):
            child.offered += 1
            tried.append((move, child))
        else:
            untried.append(move)
    if not untried:
        return max(tried, key=lambda pair: pair[1].promise())
    move = rng.choice(untried)
    child = node.children[seat, move] = _Node()
    child.offered = 1
    return move, child
