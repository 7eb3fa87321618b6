"""House rules and plugins in a game of Mafia."""

import pytest

from rulewright import EVERYONE, Damage, Message, Term, hook
from rulewright.testing import check_ruleset
from rulewright_mafia import Aimed, Investigation, ability


class NobodyIsKilled:
    @hook
    def adjust_damage(self, damage):
        return Term.times(0, "a truce")


class Thorns:
    """Whoever kills is killed."""

    @hook
    def after_damage(self, table, damage):
        if damage.source:
            table.damage(Damage(source=None, target=damage.source, base=1), to="gm")


class Lucky:
    @hook
    def before_roll(self, roll):
        if roll.kind == "chance":
            roll.add(10, "luck")


class Diary:
    @hook
    def turn_started(self, table, turn):
        table.memory("diary").setdefault("open", []).append(f"{turn.kind} {turn.number}")

    @hook
    def turn_ended(self, table, turn):
        table.memory("diary")["open"].remove(f"{turn.kind} {turn.number}")


def test_a_hook_stops_every_kind_of_kill(town):
    cast = {"Ash": "assassin", "Vi": "vigilante", "Bo": "bodyguard", "Ari": "arsonist"}
    game = town(rules=[NobodyIsKilled], **cast)
    assert "Uma survives" in game.act("Ash", "assassinate Uma")
    assert game.night(Ash="kill Uma", Vi="shoot Vic", Bo="guard Vic", Ari="prime Wes") == []
    assert game.night(Ari="ignite") == []
    assert "damage" not in game.told(None)
    assert "Uma is executed" in game.execute("Uma")


def test_the_gm_stops_one_kill_with_adjust(town):
    game = town(Mo="mafioso")
    game.act("gm", "adjust Uma x0 a charm")
    assert [game.night(Mo="kill Uma") for _ in range(2)] == [[], ["Uma"]]


def test_damage_from_a_hook_kills_and_can_win_the_game(town):
    game = town(rules=[Thorns], Mo="mafioso")
    assert game.night(Mo="kill Uma") == ["Mo", "Uma"]
    assert game.winners == ["town"]


def test_the_gms_hurt_kills_at_once_and_the_smaller_majority_counts(town):
    game = town(Mo="mafioso")
    game.votes(Uma="Mo", Vic="Mo", Wes="Mo")
    game.act("gm", "hurt Yul 0")
    game.act("gm", "heal Yul 3")
    assert game.view["dead"] == {}
    assert "Yul is killed by day" in game.act("gm", "hurt Yul 1")
    assert game.view["condemned"] == "Mo"


def test_a_bonus_helps_whoever_rolls(town):
    game = town(rules=[Lucky], Pip="flying_pumpkin", Mo="mafioso")
    assert game.night(dice=[35], Mo="kill Pip") == []  # 35 - 10 is within the 25%


def test_the_day_ends_when_the_game_ends_in_it(town):
    game = town(rules=[Diary], Mo="mafioso")
    game.night()
    assert game.game.table.memory("diary") == {"open": ["day 2"]}
    game.act("gm", "remove Mo")
    assert game.game.table.memory("diary") == {"open": []}


@ability
class Pat(Investigation):
    """Learn whether they can shoot."""

    def finding(self, state):
        return "is armed" if "shoot" in state.card(self.target).abilities else "is unarmed"


@ability
class Crown(Aimed):
    """They gain a vote."""

    def resolve(self, state, actor, table):
        state.players[self.target].weight += 1
        table.tell(Message(f"{self.target} is crowned."), to=EVERYONE)


class Court:
    actions = (Pat, Crown)


ROLES = [{"name": "guard", "abilities": "pat"}, {"name": "bishop", "abilities": "crown"}]


def test_a_plugins_abilities_are_blocked_and_deflected_like_any_other(town):
    cast = {"Gil": "guard", "Bea": "Bishop", "Dee": "deflector", "Vi": "vigilante"}
    game = town(rules=[Court], roles=ROLES, Rob="Mafia Roleblocker", **cast)
    assert '"pat TARGET": Learn whether they can shoot.' in game.told("Gil")
    game.night(Gil="pat Uma", Bea="crown Uma", Dee="deflect Uma Vi")
    assert "Vi is crowned.\nNight 1: Uma is armed." in game.told("Gil")
    game.night(Gil="pat Uma", Rob="block Gil")
    assert "no result" in game.told("Gil")
    game.night(Bea="crown Uma", Rob="block Bea")
    assert game.view["double_votes"] == ["Vi"]


def test_a_plugins_abilities_pass_the_kit():
    setup = {"roles": ROLES, "deck": ["guard", "1-shot Bishop", "goon", "VT", "VT"]}
    check_ruleset("mafia", setup=setup, house_rules=[Court], seeds=[0])


def test_a_plugin_cannot_take_a_verb_that_is_in_use():
    with pytest.raises(TypeError, match='"protect" already'):
        ability(type("Protect", (Aimed,), {"__module__": __name__}))
