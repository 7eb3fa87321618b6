"""The table as the effects see it, and the verbs that cards add."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from rulewright import EVERYONE, GM, Audience, Damage, Message, Names, RollKind, dice
from rulewright.toolkit.effects import Blow, Cast, Effect, Held, Passive, Stage, Status

from ..cards import DeckName
from ..events import Affected, Hit, sentence
from ..language import LANGUAGE, MOST_DRAWN, Sort, lands_on
from ..state import Body, Piece, Player, State, Trigger
from .board import defeat, lift, play_token
from .decks import discard, draw, give

_DECKS: dict[str, DeckName] = {"character": "character", "assist": "assist", "item": "item"}
_FOR_THE_CARD = ("draw", "summon", "note", "return this", "smash this")
"""The verbs that need nobody in play to land on, so that a fallen card can still use them."""


class CardStage(Stage[Body]):
    """An item is no body of its own: it acts as its player. A cast's `extra` is its Trigger."""

    language = LANGUAGE
    state: State

    def bodies(self) -> list[Body]:
        return self.state.bodies

    def allied(self, one: Body, other: Body) -> bool:
        return one.owner == other.owner

    def name(self, body: Body) -> str:
        return body.title

    def find(self, name: str | None) -> Body | None:
        return self.state.named(name) if name else None

    def passives(self, body: Body) -> list[Passive]:
        found = []
        for piece in body.items if isinstance(body, Player) else [body]:
            if cell := self.state.cards[piece.face].passive:
                found.append(Passive(piece.name, cell))
        return found

    def statuses(self) -> Mapping[str, Status]:
        return self.state.statuses

    def value(self, body: Body, name: str) -> int:
        if name == "cards":
            return len(self.state.players[body.owner].hand) if body.owner else 0
        return super().value(body, name)

    def tags(self, body: Body) -> Collection[str]:
        return [self.sort_of(body)]

    def round_number(self) -> int:
        return self.state.turn

    def has_acted(self, body: Body) -> bool:
        """Durations count their bearer's own turns, and a turn is spent once its battle begins."""
        return bool(self.state.battle) and body.owner in (None, self.state.up)

    def audience(self, body: Body) -> Audience:
        return body.owner or GM

    def group(self, name: str, cast: Cast[Body]) -> Sequence[Body]:
        player = self.player_of(cast)
        if name == "allies":
            return player.fighters
        others = [each for each in self.state.alive if each is not player]
        groups: dict[str, Sequence[Body | None]] = {
            "active": [player.active],
            "player": [player],
            "foes": [each.active for each in others],
            "opponents": others,
            "host": [self.state.host],
        }
        return [body for body in groups[name] if body]

    def player_of(self, cast: Cast[Body]) -> Player:
        """Whom a card acts for: its owner or, for the Host, the player who set it off."""
        if isinstance(cast.extra, Trigger):
            return cast.extra.player
        seat = cast.me.owner or (cast.other and cast.other.owner) or self.state.up
        return self.state.players[seat]

    def sort_of(self, body: Body) -> Sort:
        if isinstance(body, Player):
            return "player"
        if body.owner is None:
            return "host"
        if self.state.cards[body.face].is_item:
            return "item"
        return "active" if self.state.players[body.owner].active is body else "assist"

    def reaches(self, effect: Effect, body: Body) -> bool:
        if self.sort_of(body) not in lands_on(effect):
            return False
        if effect.verb.name == "kill":
            return effect.most is None or body.hp <= effect.most
        if effect.verb.name == "finish" and effect.amount:
            return body.hp <= CardStage(self.state).total(effect.amount, Cast("", body))
        if effect.verb.name == "restore overdrive" and isinstance(body, Piece):
            return bool(self.state.cards[body.face].overdrive) and not body.overdrive
        return True

    def everybody(self) -> list[Body]:
        return [*self.state.players.values(), *self.state.pieces]

    def watchers(self, keys: Collection[str]) -> list[Body]:
        """Only a passive, a status or a waiting rule can concern anybody else."""
        cards, found = self.state.cards, list[Body]()
        for body in self.state.bodies:
            watches = bool(body.load.held)
            for piece in body.items if isinstance(body, Player) else (body,):
                watches = watches or not cards[piece.face].about_others.isdisjoint(keys)
            if watches:
                found.append(body)
        return found

    # Damage and dice.

    def damage(
        self, body: Body, amount: int, cast: Cast[Body], *, healing: bool, kind: str
    ) -> None:
        hit = Hit(
            source=cast.by.owner if cast.by else None,
            target=body.title,
            base=amount,
            healing=healing,
            cause=cast.cause,
            body=body,
            by=cast.by,
            waits=not isinstance(cast.extra, Trigger),
        )
        self.table.damage(hit, to=EVERYONE)
        if not healing:
            cast.damage = hit.amount

    def blow(self, damage: Damage) -> Blow[Body]:
        if isinstance(damage, Hit):
            return Blow(damage.by, damage.body, attack=damage.in_battle)
        return Blow(None, self.find(damage.target))

    def roll(
        self,
        expression: dice.Expression,
        cast: Cast[Body],
        kind: RollKind,
        values: Mapping[str, int] | None,
    ) -> int:
        purpose, seat = f"{cast.cause}'s effect", self.player_of(cast).owner
        roll = self.table.roll(expression, purpose, kind=kind, by=seat, values=values, to=EVERYONE)
        return roll.total

    def knock_out(self, body: Body, by: Body | None) -> None:
        """A body with no HP is defeated, unless an effect has it rise again."""
        if body.hp or not self.falls(body):
            return
        if isinstance(body, Player) or self.state.in_play(body):
            defeat(self.state, body, by, self.table)

    # The verbs.

    def carry_out(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        verb = effect.verb.name
        if verb == "rob" and body.owner:
            # `steal foe` robs the player behind the card.
            body = self.state.players[body.owner]
        is_there = self.state.in_play(body) or verb in ("return", "revive")
        if verb in _FOR_THE_CARD or (is_there and self.reaches(effect, body)):
            super().carry_out(effect, body, cast)

    def hold(self, body: Body, held: Held) -> None:
        if self.state.in_play(body) and self.sort_of(body) != "item":
            super().hold(body, held)

    def announce(self, body: Body, held: Held, words: str) -> None:
        super().announce(body, held, sentence(words))

    def do_heal(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        """It counts as a healing even at full HP."""
        self.damage(body, self.quantity(effect, body, cast), cast, healing=True, kind="")

    def do_revive(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        """Only as it falls: a card that has been discarded stays so."""
        if isinstance(body, Player) or self.state.in_play(body):
            super().do_revive(effect, body, cast)

    def do_ward(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        body.ward += self._points(effect, body, cast)
        self._tell(body, f"has ward {body.ward}")

    def do_grow(self, effect: Effect, piece: Piece, cast: Cast[Body]) -> None:
        piece.attack += self._points(effect, piece, cast)
        self._tell(piece, f"has attack {piece.attack}")

    def do_weaken(self, effect: Effect, piece: Piece, cast: Cast[Body]) -> None:
        piece.attack = max(0, piece.attack - self._points(effect, piece, cast))
        self._tell(piece, f"has attack {piece.attack}")

    def do_restore_overdrive(self, effect: Effect, piece: Piece, cast: Cast[Body]) -> None:
        piece.overdrive = True
        self._tell(piece, "has its Overdrive")

    def do_kill(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        body.hp = 0
        if isinstance(cast.extra, Trigger):
            self.knock_out(body, cast.extra.piece)
        else:
            self.state.fallen.append((body, cast.by))

    def do_finish(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        self.do_kill(effect, body, cast)

    def do_smash(self, effect: Effect, piece: Piece, cast: Cast[Body]) -> None:
        discard(self.state, lift(self.state, piece))
        self._tell(piece, "is smashed")

    def do_smash_this(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        piece = self._card_of(cast)
        if piece and self.state.in_play(piece) and self.sort_of(piece) == "item":
            self.do_smash(effect, piece, cast)

    def do_return(self, effect: Effect, piece: Piece, cast: Cast[Body]) -> None:
        """From its slot or, if it has just been defeated, from the discards."""
        state, copy = self.state, piece.copy
        discards = state.decks[copy.deck].discards
        if state.in_play(piece):
            lift(state, piece)
        elif piece.max_hp and not piece.hp and not copy.token and copy.name in discards:
            discards.remove(copy.name)
        else:
            return
        piece.hp = piece.max_hp
        self._tell(piece, "vanishes" if copy.token else "returns to the hand")
        if piece.owner and not copy.token:
            give(state, state.players[piece.owner], replace(copy, seen=True), self.table)

    def do_return_this(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        if (piece := self._card_of(cast)) and piece.owner:
            self.do_return(effect, piece, cast)

    def do_rob(self, effect: Effect, victim: Player, cast: Cast[Body]) -> None:
        thief, table = self.player_of(cast), self.table
        if victim.hand and victim is not thief:
            # Onlookers can no longer tell which cards are left.
            victim.hand = [replace(copy, seen=False) for copy in victim.hand]
            copy = table.pick(victim.hand, by=thief.owner)
            victim.hand.remove(copy)
            self._tell(victim, f"loses a card to {thief.owner}")
            table.tell(Message(f"{thief.owner} has taken your {copy.name}."), to=victim.owner)
            give(self.state, thief, copy, table)

    def do_draw(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        """For the card's own player, unless the cell names others."""
        named = not effect.who.implied and body.owner
        player = self.state.players[body.owner] if named and body.owner else self.player_of(cast)
        count = min(MOST_DRAWN, self._points(effect, body, cast))
        deck = _DECKS.get(effect.name.lower().removesuffix("s"), "fusion")
        draw(self.state, player, deck, count, self.table)

    def do_summon(self, effect: Effect, body: Body, cast: Cast[Body]) -> None:
        if name := Names(list(self.state.cards)).same(effect.name):
            play_token(self.state, self.player_of(cast), name, self.table)

    def _card_of(self, cast: Cast[Body]) -> Piece | None:
        """The card whose cell is running."""
        if isinstance(cast.extra, Trigger):
            return cast.extra.piece
        return cast.me.piece(cast.cause) if isinstance(cast.me, Player) else cast.me

    def _points(self, effect: Effect, body: Body, cast: Cast[Body]) -> int:
        return max(0, self.total(effect.amount, cast, body)) if effect.amount else 1

    def _tell(self, body: Body, change: str) -> None:
        self.table.tell(Affected(body.title, change), to=EVERYONE)
