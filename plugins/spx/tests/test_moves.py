"""`moves` does not go through `check`, so the two are held together here."""

from random import Random

import pytest

from rulewright import Game, Refused
from rulewright_spx import actions as verbs


def candidates(state, player):
    """Every legal one of these must be listed, in the spelling that `moves` uses."""
    foes = list(state.enemies)
    friends = [None, *(other.name for other in state.players.values() if other is not player)]
    yield from (verbs.Move(row=row) for row in ("front", "back", "across"))
    yield from (verbs.Jump(), verbs.Stay(), verbs.Wipe(), verbs.Shift(), verbs.Pass())
    yield from (verbs.Retreat(), verbs.Retreat(high=True), verbs.Rejoin(), verbs.Train())
    spares = [
        piece.name for piece in player.weapons if piece.name != (player.weapon or player).name
    ]
    for weapon in (None, *spares, *["fists"] * bool(player.weapon)):
        yield from (verbs.Attack(target=foe, with_=weapon) for foe in foes + friends[1:])
    for name in player.skills:
        for plain in {False, state.catalogue.skills[name].kind in ("spell", "heal")}:
            yield from (verbs.Use(what=name, target=one, plain=plain) for one in foes + friends)
    yield from (verbs.Use(what=name) for name in player.pack.items)
    for name in ("Vita capsule", "Revive dust"):
        yield from (verbs.Use(what=name, target=friend) for friend in friends)
    yield from (verbs.Loot(thing=name) for name in state.loot.names)
    for piece in player.pack.gear if not state.battle else ():
        yield from (verbs.Equip(gear=piece.name), verbs.Drop(thing=piece.name))


def allowed(game, seat, action):
    try:
        game.ruleset.check(game.state, seat, action)
    except Refused:
        return False
    return True


@pytest.mark.parametrize("seed", range(3))
def test_moves_are_what_check_allows(seed):
    game, rng = Game.new("spx", seed=seed), Random(seed)
    while game.outcome is None:
        for seat, player in game.state.players.items():
            listed = game.ruleset.moves(game.state, seat)
            tried = {*listed, *candidates(game.state, player)}
            assert {action for action in tried if allowed(game, seat, action)} == set(listed)
        name = rng.choice(game.waiting_on)
        game.act(name, rng.choice(game.moves(name)))


def test_a_card_is_playable_only_if_a_move_uses_it(bout):
    game = bout({"skills": "Rime, Mend", "items": "Vita capsule, Fire gel"}).game
    blocks = game.ruleset.show(game.ruleset.view(game.state, game.seat("Ana")))
    (own,) = (block for block in blocks if getattr(block, "yours", False))
    cards = [card for block in own.blocks for card in getattr(block, "cards", ())]
    assert [card.name for card in cards if card.state == "playable"] == ["Rime", "Fire gel"]
