"""What every ruleset and house rule must do, checked on seeded random games."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from ..game.game import Game
from ..game.rules import Rules, RulesetLike
from ..plugins.discovery import HOUSE_RULES, RULESETS, installed, plugin_for
from ..plugins.hookup import hooks_of
from ..plugins.house_rule import fits_of
from ..setup.load import SetupLike, load_setup
from .failure import Failure, Remedy, crashes_as_failures, need
from .hooks import HookTrial, Witness
from .leaks import Leaks
from .members import check_drawing, check_members
from .positions import START
from .secrecy import Secrets
from .shrinking import shrunk
from .sparring import Sparring
from .trial import Case, GameTrial

_CLOSE_LOOK_EVERY = 32


def check_ruleset(
    ruleset: RulesetLike,
    *,
    setup: SetupLike = None,
    players: int | None = None,
    house_rules: Iterable[object] = (),
    options: Mapping[str, Any] | None = None,
    seeds: Iterable[int] = range(3),
    most_steps: int = 5000,
    reveals: Collection[str] = (),
    secrets: Secrets | None = None,
) -> None:
    """Plays a random game for each seed, and raises `Failure` at the first fault.

    Each game must end, accept every move that it lists, leave `random` and the clock alone, and
    go just as a twin does that is saved and loaded at every step. What a seat is shown must stay
    the same when `guess` deals its unknowns again, and no event may name one of them, but for the
    fields of the state in `reveals`. In place of that search of the events, `secrets(game, viewer)`
    may give the words that the viewer must not yet be shown. The four families of hooks must hold.
    """
    __tracebackhide__ = True
    house_rules = tuple(house_rules)
    rules = Rules.choose(ruleset, house_rules)
    hooks_of(rules.plugin, rules.house_rules)
    with crashes_as_failures():
        check_members(rules.ruleset)
    chosen = load_setup(rules.ruleset, setup, players, options)
    start = partial(Game.new, ruleset, chosen, None, house_rules=house_rules, at=START)
    case = Case(start, secrets, reveals)
    leaks = Leaks(reveals)
    for seed in seeds:
        trial = GameTrial(case, seed, leaks)
        try:
            with crashes_as_failures():
                _play(trial, most_steps)
        except Failure as failure:
            failure.seed, failure.actions = seed, trial.actions
            shortest = shrunk(case, failure)
            raise shortest.with_traceback(None) from shortest.__cause__
        _check_hooks(start, house_rules, seed)


def check_house_rule(rule: object, ruleset: RulesetLike | None = None, **choices: Any) -> None:
    """The same checks, on a ruleset played with this rule. `choices` are those of `check_ruleset`.

    By default it is tried on each installed ruleset that it `fits`. If it names none, it is tried
    on `Sparring`, which calls every hook and has a secret to keep.
    """
    __tracebackhide__ = True
    fits = fits_of(plugin_for(HOUSE_RULES, rule))
    usual: Sequence[RulesetLike] = [each for each in fits if each in installed(RULESETS)] or fits
    house_rules = [rule, *choices.pop("house_rules", ())]
    for each in [ruleset] if ruleset else usual or [Sparring]:
        check_ruleset(each, house_rules=house_rules, **choices)


def _check_hooks(start: Callable[..., Game], house_rules: Iterable[object], seed: int) -> None:
    def watched(witness: Witness) -> Game:
        return start(seed, house_rules=(*house_rules, witness))

    trial = HookTrial(watched, seed)
    try:
        with crashes_as_failures():
            trial.play()
    except Failure as failure:
        failure.seed, failure.actions = seed, trial.actions
        raise


def _play(trial: GameTrial, most_steps: int) -> None:
    trial.begin()
    game, rng = trial.game, trial.rng
    opened = game.opened_round
    while game.outcome is None:
        steps = len(trial.actions)
        need(steps < most_steps, f"the game has not ended in {most_steps} steps", Remedy.ENDLESS)
        need(game.waiting_on, "the game is not over, and waits on nobody", Remedy.NOBODY)
        if steps % _CLOSE_LOOK_EVERY == 0:
            trial.inspect_closely(viewers=1 if steps else 4)
        name = rng.choice(game.waiting_on)
        moves = trial.inspect(name, rng.choice([None, name, *game.players]))
        trial.step(name, trial.words(rng.choice(moves)))
        opened |= game.opened_round
    trial.inspect(None, None)
    trial.check_guess_apart()
    check_drawing(game, None)
    winners = game.ruleset.outcome(game.state)
    need(not isinstance(winners, str), "`outcome` returns one winner, not a list", Remedy.RETURN)
    fault = f"no turn is of a kind in `rounds`, which is {game.ruleset.rounds}"
    need(opened or not game.ruleset.rounds, fault, Remedy.ROUNDS)
