"""Playing games for a tally. They run the same rules and hooks as a real game."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any, NamedTuple

from rulewright import (
    GM,
    Action,
    Damage,
    Game,
    InputError,
    Opening,
    Seat,
    bot_names,
    find_bot,
    opening_for,
    slots_of,
)
from rulewright.dice import Seeded

from .tally import Group, Tally, Use

MOST_STEPS = 100_000
"""A game that bots have not finished by then is given up."""
NOW = datetime(2000, 1, 3, tzinfo=UTC)
"""The time of every simulated step, so that no result depends on the clock."""


class Experiment(NamedTuple):
    """One kind of game, in a form that can be sent to a worker."""

    label: str
    ruleset: str
    setup: dict[str, Any]
    house_rules: tuple[object, ...] = ()
    bots: tuple[str, ...] = ()
    """One for each seat in turn; the last also takes the rest."""


class Batch:
    def __init__(self, trial: Experiment, *, debug: bool = False) -> None:
        self.debug = debug
        self.opening = opening_for(trial.ruleset, trial.setup, None, trial.house_rules)
        ruleset, players = self.opening.rules.ruleset, self.opening.setup.players
        self.names = trial.bots or (bot_names(ruleset)[0],)
        self.bots = {name: find_bot(ruleset, name) for name in self.names}
        # Where players differ, each takes each place in turn, so that the two can be told apart.
        sheets = {repr(row.model_dump(exclude={"name", "aliases"})) for row in players}
        self.rotations = len(players) if len(sheets) > 1 else 1
        self.openings = {0: self.opening}

    def play(self, seed: int, tally: Tally) -> None:
        """Adds one game, which depends on nothing but its seed."""
        try:
            self._play(seed, tally)
        except Exception as error:
            if self.debug:
                raise
            kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
            tally.add(Tally(games=1, unfinished=1, failed=1, failures={seed: f"{kind}{error}"}))

    def _play(self, seed: int, tally: Tally) -> None:
        rng = Seeded(2 * seed + 1)
        game = Game.start(self._rotated(seed % self.rotations), Seeded(2 * seed), NOW)
        table, waiting_on = game.table, game.ruleset.waiting_on
        names = self._seat_bots(table.seats, seed // self.rotations)
        bots = {seat: self.bots[name] for seat, name in names.items()}
        others = self.bots[self.names[-1]]
        moves: defaultdict[Seat, list[Action]] = defaultdict(list)
        blows: list[Damage] = []
        steps = 0
        while game.outcome is None and steps < MOST_STEPS:
            # People post in any order, and going first may be worth something.
            waiting = waiting_on(table.state)
            seat = rng.choice(waiting) if len(waiting) > 1 else waiting[0]
            move = bots.get(seat, others)(game, seat, rng)
            game.step(seat, move, NOW)
            moves[seat].append(move)
            for event, _ in table.told:
                if isinstance(event, Damage):
                    blows.append(event)
            steps += 1
        if game.outcome:
            _count_seats(game, names, moves, tally)
            _count_damage(game, blows, tally)
            tally.draws += not game.outcome.winners
            tally.lengths[steps] += 1
        tally.unfinished += game.outcome is None
        tally.steps += steps
        tally.games += 1

    def _rotated(self, by: int) -> Opening:
        if by not in self.openings:
            rules, setup = self.opening.rules, self.opening.setup
            players = setup.players[by:] + setup.players[:by]
            self.openings[by] = Opening.of(rules, setup.model_copy(update={"players": players}))
        return self.openings[by]

    def _seat_bots(self, seats: list[Seat], turn: int) -> dict[Seat, str]:
        """Different bots change places from game to game."""
        last = len(self.names) - 1
        return {s: self.names[min((n + turn) % len(seats), last)] for n, s in enumerate(seats)}


def play_seeds(trial: Experiment, seeds: range) -> Tally:
    batch, tally = Batch(trial), Tally()
    for seed in seeds:
        batch.play(seed, tally)
    return tally


def _count_seats(
    game: Game, bots: dict[Seat, str], moves: dict[Seat, list[Action]], tally: Tally
) -> None:
    sides: dict[str, bool] = {}
    winners = set(game.winners)
    for order, (seat, bot) in enumerate(bots.items(), 1):
        name, side = game.roster.names[seat], game.named(game.ruleset.side(game.state, seat))
        won = name in winners
        side = "" if side == name else side
        tally.wins[side or name] += 0
        if side:
            sides[side] = won or sides.get(side, False)
        groups: list[tuple[Group, str]] = [("character", name), ("order", str(order)), ("bot", bot)]
        firsts = dict.fromkeys(game.ruleset.traits(game.state, seat), 0)
        for number, move in enumerate(moves[seat]):
            for used in _names_in(move):
                firsts.setdefault(used, number.bit_length())
        stages = range(max(0, len(moves[seat]) - 1).bit_length() + 1)
        uses = [Use(used, side, stage) for used, stage in firsts.items()]
        uses += [Use("", side, stage) for stage in stages]
        tally.played.update(groups)
        tally.used.update(uses)
        if won:
            tally.won.update(groups)
            tally.used_and_won.update(uses)
    for side, won in sides.items():
        tally.played["side", side] += 1
        tally.won["side", side] += won
    assert game.outcome
    tally.wins.update({*game.outcome.winners, *(side for side, won in sides.items() if won)})


def _count_damage(game: Game, blows: list[Damage], tally: Tally) -> None:
    names = game.roster.names
    for blow in blows:
        if blow.cause and blow.source in names and blow.source != GM:
            tally.hits[blow.cause, blow.healing] += 1
            tally.damage[blow.cause, blow.healing] += blow.amount
            if not blow.healing:
                tally.damage_by[names[blow.source], blow.cause] += blow.amount


def _names_in(action: Action) -> Iterator[str]:
    """What an action uses: the skills, cards or items that it names, or else its verb."""
    named = False
    for slot in slots_of(type(action)):
        value = getattr(action, slot.name)
        for item in value if slot.many else (value,):
            if isinstance(item, Action):
                yield from _names_in(item)
            elif item is True:
                yield slot.keyword
            elif item and slot.pick and not slot.pick.seats and not slot.keyword and not named:
                named = True
                yield str(item)
    if action.verb and not named:
        yield action.verb
