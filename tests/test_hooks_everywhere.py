"""One house rule for each family of hooks does just what it says, in all seven rulesets."""

from collections import Counter
from datetime import UTC, datetime
from random import Random
from typing import get_args

import pytest

from rulewright import EVERYONE, GM, Damage, Game, Refused, Roll, RollKind, Term, hook
from rulewright.dice import Seeded

NOW = datetime(2027, 1, 4, tzinfo=UTC)
VIOLENCE = {
    "d6-legends": {"attack", "use"},
    "dungeon": {"use", "active"},
    "mafia": {"kill"},
    "mas-arena": {"use", "active"},
    "raid-boss": {"use", "active"},
    "spirit-summoner": {"attack"},
    "spx": {"attack", "cast", "use"},
}
"""In each ruleset, the verbs of attack."""

pytestmark = pytest.mark.parametrize("ruleset", VIOLENCE)


def steps(ruleset, rule, games=3, most=150):
    """The game after each step of random play. The GM advances for whoever has no move."""
    for seed in range(games):
        rng = Random(seed)
        game = Game.new(ruleset, seed=Seeded(seed), house_rules=[rule], at=NOW)
        yield game
        for _ in range(most):
            if game.outcome:
                break
            seat = game.seat(game.waiting_on[0])
            seat = seat if game.legal(seat, NOW) else GM
            game.step(seat, game.random_move(seat, rng, NOW), NOW)
            yield game


def told(game, kind):
    return [news.event for news in game.events if isinstance(news.event, kind)]


class Peace:
    """Nobody may attack. With no verbs to forbid, it only counts what is done."""

    def __init__(self, verbs=()):
        self.verbs, self.done = verbs, Counter()

    @hook
    def check_action(self, action):
        if action.verb in self.verbs:
            raise Refused("There is peace.")

    @hook
    def after_action(self, action):
        self.done[action.verb] += 1


def attacks_in(game):
    """Rolls to hit, and blows between two characters that no card or status has set off."""
    rolls = [roll for roll in told(game, Roll) if roll.kind == "attack"]
    blows = [hit for hit in told(game, Damage) if not hit.healing]
    if game.rules.plugin.id == "spirit-summoner":
        return rolls
    return rolls + [hit for hit in blows if hit.source not in (None, hit.target)]


def test_a_ban_on_attacks_stops_every_one(ruleset):
    free, banned = Peace(), Peace(VIOLENCE[ruleset])
    assert [attack for game in steps(ruleset, free) for attack in attacks_in(game)]
    assert free.done.keys() & VIOLENCE[ruleset]
    assert [attack for game in steps(ruleset, banned) for attack in attacks_in(game)] == []
    assert not banned.done.keys() & VIOLENCE[ruleset]


class Luck:
    """+3 on every roll."""

    @hook
    def before_roll(self, roll):
        roll.add(3, "luck")


def test_every_roll_has_a_kind_and_takes_a_bonus(ruleset):
    rolls = [roll for game in steps(ruleset, Luck) for roll in told(game, Roll)]
    assert rolls or ruleset == "mafia"
    for roll in rolls:
        assert roll.kind in get_args(RollKind), roll.text()
        assert (-3 if roll.under else 3, "luck") in roll.bonuses


class Mercy:
    """No hit does any damage."""

    @hook
    def adjust_damage(self, damage):
        return None if damage.healing else Term.times(0, "mercy")


def test_a_hook_can_stop_every_hit(ruleset):
    hits = [hit for game in steps(ruleset, Mercy) for hit in told(game, Damage) if not hit.healing]
    assert hits and {hit.amount for hit in hits} == {0}


class Lightning:
    """After the first action of a game, lightning strikes every player but the last."""

    @hook
    def after_action(self, table):
        if not table.memory("lightning"):
            table.memory("lightning")["struck"] = True
            for seat in table.seats[:-1]:
                table.damage(Damage(source=None, target=seat, base=10**6), to=EVERYONE)


def test_damage_from_a_hook_lands_as_the_gms_does(ruleset):
    *_, struck = steps(ruleset, Lightning, games=1, most=1)
    *_, spared = steps(ruleset, Peace(), games=1, most=1)
    *_, hurt = steps(ruleset, Peace(), games=1, most=1)
    hurt.act(GM, f"hurt {hurt.players[0]} 1000000", at=NOW)

    def first_player(game):
        if ruleset == "mafia":
            return {"alive": game.players[0] in game.view()["alive"]}
        players = game.view(GM)["players"]
        return players[0] if isinstance(players, list) else players[game.players[0]]

    changed = {k: v for k, v in first_player(hurt).items() if first_player(spared).get(k) != v}
    vital = changed.keys() & {"hp", "health", "alive", "wounds"}
    assert vital
    assert {key: first_player(struck)[key] for key in vital} == {key: changed[key] for key in vital}


class Clock:
    """Counts the turns that are open."""

    @hook
    def turn_started(self, table, turn):
        table.memory("clock").setdefault("open", []).append(list(turn))

    @hook
    def turn_ended(self, table, turn):
        table.memory("clock")["open"].remove(list(turn))


def test_every_turn_that_starts_ends_once(ruleset):
    for game in steps(ruleset, Clock, games=2, most=5000):
        still_open = game.table.memory("clock").get("open", [])
        assert len(still_open) <= 4 + len(game.players)
    assert game.outcome and "open" in game.table.memory("clock") and still_open == []
