"""A bot that goes for the leader, and turns on the Hosts when it has fallen far behind."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

from rulewright import Action, Seat, dice
from rulewright.toolkit.effects import Amount, Effect

from . import actions
from .language import LANGUAGE
from .state import HOST
from .views import PieceView, PlayerView, View

LANDS = 0.55
"""About this share of an attack gets past a good defence."""
BEHIND = 0.6
"""With less than this share of the leader's HP, it settles for a shared win."""
BOARD = 0.5
"""How much it cares for the cards in play, against the players' HP."""
OTHER = 3
"""The worth of a status, or of any effect that it cannot weigh."""
FREE = 1000
"""Added to a free action that is worth anything, so that it comes before the battle."""

Seen = PieceView | PlayerView


def summoner(view: View, seat: Seat, moves: Sequence[Action], rng: Random) -> Action:
    me = next(player for player in view.players if player.name == seat)
    owners = {id(body): p for p in view.players for body in (p, *p.fighters, *p.items)}
    judge = _Judge(view, me, owners, max(p.hp for p in view.players if p is not me))
    return max(moves, key=lambda move: judge.worth(move) + rng.random() / 10)


@dataclass(slots=True)
class _Judge:
    """Puts a worth on each move, in points of an opponent's HP."""

    view: View
    me: PlayerView
    owners: dict[int, PlayerView]
    """By the id of each body."""
    lead: int
    """The most HP that an opponent has."""

    def worth(self, move: Action) -> float:
        cards, active = self.view.cards, self.me.active
        match move:
            case actions.Block() | actions.Dodge() if self.view.battle:
                return 1 if move.verb == self.view.battle.best else 0
            case actions.Attack(target=target, card=card) if active:
                return self.battle(active, self.find(target, card))
            case actions.Pass():
                return 0
            case actions.Play(card=name):
                return FREE + cards[name].hp + 2 * cards[name].attack
            case actions.Promote(assist=name):
                return FREE + _strength(self.find(self.me.name, name))
            case actions.Discard(card=name):
                return -cards[name].hp
            case actions.Switch(assist=name) if active and not active.overdrive:
                return _if_any(_strength(self.find(self.me.name, name)) - _strength(active) - 2)
            case actions.Overdrive(target=target, card=card) if active:
                return self.ability(active, cards[active.card].overdrive, target, card)
            case actions.Tap(item=name) | actions.Use(assist=name):
                piece = next(p for p in self.me.assists + self.me.items if p.name == name)
                return self.ability(piece, cards[piece.card].active, move.target, move.card)
        return -2 * FREE

    def battle(self, active: PieceView, body: Seen) -> float:
        arms = body.fighters if isinstance(body, PlayerView) else [body]
        answer = self.harm(active, LANDS * sum(piece.attack for piece in arms))
        blow = self.harm(body, active.attack) if active.attack >= body.hp else 0
        return max(LANDS * blow, self.harm(body, LANDS * active.attack)) + answer / 2

    def ability(self, piece: PieceView, cell: str, target: str | None, card: str | None) -> float:
        chosen = [self.find(target, card)] if target else []
        worth = 0.0
        for rule in LANGUAGE.read(cell).rules:
            share = (rule.chance or 100) / 100
            worth += share * sum(self.effect(each, piece, chosen) for each in rule.effects)
        return _if_any(worth)

    def effect(self, effect: Effect, piece: PieceView, chosen: list[Seen]) -> float:
        if effect.verb.name in ("draw", "summon"):
            return 2
        others = [p for p in self.view.players if p.hp and p is not self.me]
        groups: dict[str, Sequence[Seen | None]] = {
            "self": [piece if piece.max_hp else self.me],
            "active": [self.me.active],
            "allies": self.me.fighters,
            "player": [self.me],
            "foes": [other.active for other in others],
            "opponents": others,
            "host": [self.view.host],
        }
        bodies = groups.get(effect.who.group, chosen)
        return sum(self.effect_on(effect, body) for body in bodies if body)

    def effect_on(self, effect: Effect, body: Seen) -> float:
        stake, amount = self.stake(body), _usual(effect.amount) * effect.times
        match effect.verb.name:
            case "hurt" | "strike":
                # An effect never destroys the Host.
                most = body.hp - 1 if body is self.view.host else body.hp
                return self.harm(body, min(amount, most))
            case "heal":
                return -stake * self.hp_worth(body) * min(amount, body.max_hp - body.hp)
            case "ward" | "absorb":
                return -stake * self.hp_worth(body) * amount
            case "restore overdrive" if isinstance(body, PieceView):
                return 0 if body.overdrive else 4
            case "attack" | "grow":
                return -stake * effect.sign * amount * (LANDS if body is self.me.active else 0.1)
            case "weaken" if isinstance(body, PieceView):
                return stake * min(amount, body.attack) * body.attack / 4
            case "rob" if isinstance(body, PlayerView):
                return body.cards_in_hand
            case "kill" | "finish" | "smash" | "return":
                return stake * self.loss(body)
        is_active = any(body is player.active for player in self.view.players)
        return stake * (OTHER if effect.hostile else -OTHER) * (1 if is_active else 0.5)

    def harm(self, body: Seen, amount: float) -> float:
        """What it is worth that a body takes this damage: less than nothing, if it is ours."""
        worth = self.loss(body) if amount >= body.hp else amount * self.hp_worth(body)
        return self.stake(body) * worth

    def hp_worth(self, body: Seen) -> float:
        if isinstance(body, PlayerView) or body is self.view.host:
            return 1
        return self.loss(body) / body.hp / 2

    def loss(self, body: Seen) -> float:
        """What goes with a body when it falls. An active with no assist behind may cost a turn."""
        if isinstance(body, PlayerView) or body is self.view.host:
            return body.hp + 20
        owner = self.owners[id(body)]
        alone = body is owner.active and not owner.assists
        card = self.view.cards[body.card]
        worth = body.attack / 2
        if alone:
            worth += 3
        if card.kind == "assist":
            worth += 10
        elif card.is_item:
            worth += 4
        return BOARD * worth

    def stake(self, body: Seen) -> float:
        """How welcome harm to a body is: the more, the nearer its player is to the lead."""
        if body is self.view.host:
            return 1.5 if self.me.hp < BEHIND * self.lead else 0.1
        owner = self.owners[id(body)]
        return -1 if owner is self.me else owner.hp / self.lead

    def find(self, target: str | None, card: str | None) -> Seen:
        if target == HOST and self.view.host:
            return self.view.host
        player = next(player for player in self.view.players if player.name == target)
        return next((p for p in player.fighters + player.items if p.name == card), player)


def _if_any(gain: float) -> float:
    return FREE + gain if gain > 0 else -FREE


def _strength(body: Seen) -> float:
    return body.hp + 2 * body.attack + 2 if isinstance(body, PieceView) else body.hp


def _usual(amount: Amount | None) -> float:
    """What an amount tends to come to. One that depends on the game is guessed at."""
    if amount is None or amount.names or amount.form != "plain":
        return OTHER
    if amount.number is not None:
        return amount.number
    source = dice.Seeded(0)
    return fmean(dice.roll(amount.notation, None, source).total for _ in range(20))
