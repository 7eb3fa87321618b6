"""A bot that plays as a careful party would, from the view alone."""

from collections.abc import Sequence
from random import Random

from rulewright import GM, Action, Seat

from . import actions as verbs
from .describe import Data
from .views.view import WOUNDS, View

LOW_HEALTH = 0.4
USELESS = -9
"""Each move gets a worth, and the highest is played. A pass is worth 0."""
GRENADE = 50
"""The damage that an item thrown at an enemy is taken to be worth."""
BOOST = 58
"""The worth of a support skill, which is about that of a middling blow."""


def veteran(view: View, seat: Seat, moves: Sequence[Action], rng: Random) -> Action:
    """It tends the fallen, then hits hardest at the most hurt. In camp, it builds on its role."""
    if seat == GM:
        return rng.choice(moves)
    judge = _Judge(view, seat)
    worth = judge.in_fight if view.fight else judge.in_camp
    return max(moves, key=lambda move: worth(move) + rng.random())


class _Judge:
    def __init__(self, view: View, seat: Seat) -> None:
        self.view = view
        self.fighters = {
            fighter["name"]: fighter for fighter in (*view.players, *view.enemies, *view.allies)
        }
        self.me = me = self.fighters[seat]
        self.things = {thing["name"]: thing for thing in (*view.loot, *me["pack"])}
        self.skills = {skill["name"]: skill for skill in me["skills"]}
        self.shoots = bool(me["weapon"] and me["weapon"]["ranged"])

    def in_fight(self, move: Action) -> float:
        me = self.me
        places = {
            foe["place"]
            for foe in self.view.enemies
            if foe["wounds"] != "down" and not foe["retreated"]
        }
        match move:
            case verbs.Attack() if move.target in self.friends():
                return USELESS
            case verbs.Attack(with_=name):
                weapon = self.things.get(name) if name else me["weapon"]
                return self.blow(self.damage(weapon), move.target)
            case verbs.Use(what=name) if name in self.skills and move.target not in self.friends():
                skill = self.skills[name]
                if skill["kind"] == "spell":
                    extra = 0 if move.plain else me["attributes"]["spirit"] // 2
                else:
                    extra = self.damage(me["weapon"])
                if skill["inflicts"] or skill["effect"]:
                    extra += 5
                reach = 1 if skill["targets"] == "one" else self.in_row_of(move.target)
                return self.blow((skill["power"] + extra) * reach, move.target)
            case verbs.Use(what=name) if move.target not in self.friends():
                return self.blow(GRENADE, move.target)
            case verbs.Use():
                return self.care(move)
            case verbs.Move(row=row):
                place = {"front": "middle", "back": "party back", "across": "enemy back"}[row]
                return (
                    500
                    if self.can_fight(place, places) > self.can_fight(me["place"], places)
                    else USELESS
                )
        return 0 if isinstance(move, verbs.Pass) else USELESS

    def in_camp(self, move: Action) -> float:
        match move:
            case verbs.Raise(attribute=attribute, points=points):
                return 50 + points if attribute == self.next_attribute() else USELESS
            case verbs.Train() | verbs.Resist():
                return 50
            case verbs.Learn(skill=name):
                return 50 if name in self.skills else 5
            case verbs.Loot(thing=name):
                thing = self.things[name]
                return 20 if thing["item"] == "support" or self.is_better(thing) else USELESS
            case verbs.Equip(gear=name):
                return 30 if self.is_better(self.things[name]) else USELESS
            case verbs.Use(what=name) if name not in self.skills:
                lasting = self.things[name]["effects"][0].startswith(("unlock", "chip"))
                return 40 if lasting else USELESS
        return 0 if isinstance(move, verbs.Ready) else USELESS

    def friends(self) -> list[str | None]:
        return [None, *(player["name"] for player in (*self.view.players, *self.view.allies))]

    def in_row_of(self, name: str | None) -> int:
        place = self.fighters[name]["place"]
        return sum(foe["place"] == place and foe["wounds"] != "down" for foe in self.view.enemies)

    def can_fight(self, place: str, enemy_places: set[str]) -> bool:
        return bool(enemy_places - {place}) if self.shoots else place in enemy_places

    def damage(self, weapon: Data | None) -> int:
        points = self.me["attributes"]
        bonus = points["aim"] if weapon and weapon["ranged"] else points["strength"] // 2
        return int((weapon["damage"] if weapon else 0) + bonus)

    def blow(self, damage: int, target: str | None) -> float:
        """From 10 up to 100, so that it never outweighs a rescue."""
        hurt = len(WOUNDS) - WOUNDS.index(self.fighters[target]["wounds"])
        return 10 + 70 * damage / (damage + 30) + 3 * hurt

    def care(self, move: verbs.Use) -> float:
        target = self.fighters[move.target] if move.target else self.me
        if target["knocked_out"]:
            return 300
        skill = self.skills.get(move.what)
        if skill and skill["kind"] != "heal":
            is_on = any(held["name"] == move.what for held in target["effects"])
            return USELESS if is_on or target is not self.me else BOOST
        heals = skill or "HP" in self.things[move.what]["does"]
        if heals and "health" in target and target["health"] < LOW_HEALTH * target["max_health"]:
            # A skill comes before an item, and one with spirit before a plain one.
            return 200 if not skill else 203 if move.plain else 205
        return USELESS

    def next_attribute(self) -> str:
        points = self.me["attributes"]
        main = max(("aim" if self.shoots else "strength", "spirit"), key=points.__getitem__)
        return (main, "hit_points", "dexterity", "quickness")[self.view.fights_won % 4]

    def is_better(self, thing: Data) -> bool:
        worn = self.me[thing["item"]]
        if thing["item"] == "armor":
            fits = "Were armor" not in thing["mods"] or self.me["race"] == "were"
            return fits and (
                not worn or sum(thing["defence"].values()) > sum(worn["defence"].values())
            )
        return bool(thing["ranged"] == self.shoots and self.damage(thing) > self.damage(worn))
