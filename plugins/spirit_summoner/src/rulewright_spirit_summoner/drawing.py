"""A view as a table of cards: what you must do, your own hand and board, and then the rest."""

from collections.abc import Iterator

from rulewright import (
    Block,
    Card,
    Cards,
    Grid,
    Lineup,
    Meter,
    Panel,
    StatBlock,
    Text,
    counted,
    listed,
)

from . import cards as printed
from .events import sentence
from .state import HOST
from .views import BattleView, PieceView, PlayerView, View


def show_view(view: View) -> Iterator[Block]:
    heading = f"Turn {view.turn}: {view.up}" if view.turn else "The deal"
    yield Text(f"Spirit Summoner · {'Game over' if view.phase == 'over' else heading}", "heading")
    if view.prompt:
        yield Text(view.prompt, "prompt")
    elif view.awaited:
        yield Text(f"{view.awaited}.")
    if view.battle:
        yield from _battle(view.battle)
    yield Lineup([*(_player(view, player) for player in view.players), _host(view)])
    alive = [player for player in view.players if player.hp]
    for player in alive:
        if player.name == view.you:
            blocks = [*_hand(view, player, "Your hand"), *_board(view, player, "Your board")]
            yield Panel("Your cards", blocks, yours=True)
    if view.host:
        yield Cards([_in_play(view, view.host, "host")], "The Host")
    for player in alive:
        if player.name != view.you:
            yield from _board(view, player, f"{player.name}'s board")
            if player.hand or player.due:
                hand = list(_hand(view, player, ""))
                yield Panel(f"{player.name}'s hand", hand, folded=True)
    decks = (f"{name.title()} {deck.size}" for name, deck in view.decks.items())
    yield Text(f"Cards left in the decks: {', '.join(decks)}", "quiet")


def _player(view: View, player: PlayerView) -> StatBlock:
    tags = [f"ward {player.ward}"] if player.ward else []
    about = [f"holds {counted(player.cards_in_hand, 'card')}"]
    if player.cards_due:
        about.append(f"{player.cards_due} more due")
    if player.order != "ask":
        about.append(f"standing order: {player.order}")
    known = player.seen and player.hand is None
    return StatBlock(
        player.name,
        [Meter("HP", player.hp, player.max_hp)],
        "neutral" if not view.you else "friend" if player.name == view.you else "foe",
        tags=[*tags, *player.effects],
        about=", ".join(about) if player.hp else "",
        notes=[f"Known to hold {listed(player.seen)}."] if known else [],
        up=player.name == view.up and view.phase == "turn",
        fallen=not player.hp,
    )


def _host(view: View) -> StatBlock:
    fallen = f"{view.hosts_fallen} of {view.hosts_to_win} fallen"
    if not view.host:
        return StatBlock(HOST, about=fallen, fallen=True)
    return StatBlock(
        HOST,
        [Meter("HP", view.host.hp, view.host.max_hp)],
        about=f"{view.host.name}, {fallen}",
        key=f"Host {view.hosts_fallen + 1}",
    )


def _hand(view: View, player: PlayerView, title: str) -> Iterator[Block]:
    cards = [_in_hand(view, name) for name in player.hand or ()]
    note = "arrives once the active slot is filled"
    cards += [_in_hand(view, name)._replace(state="plain", note=note) for name in player.due or ()]
    yield Cards(cards, title) if cards else Text(f"{title} is empty.")


def _in_hand(view: View, name: str) -> Card:
    card = drawn(view.cards[name])
    return card._replace(state="playable") if name in view.playable else card


def drawn(card: printed.Card) -> Card:
    """A card as it is printed."""
    stats: list[tuple[str, str | int]] = []
    if not card.is_item:
        stats += [("HP", card.hp), ("Attack", card.attack)]
    if card.uses:
        stats.append(("Uses", card.uses))
    lines = list(card.abilities.values())
    if card.becomes:
        lines.append(f"In the active slot it becomes {card.becomes}.")
    return Card(card.name, "\n".join(lines), card.kind, stats=stats)


def _board(view: View, player: PlayerView, title: str) -> Iterator[Block]:
    usable = view.usable if player.name == view.you else []
    slots = [(player.active, "active")] if player.active else []
    slots += [(piece, "assist") for piece in player.assists]
    slots += [(piece, "item") for piece in player.items]
    cards = [_in_play(view, piece, slot, usable=piece.name in usable) for piece, slot in slots]
    yield Cards(cards, title) if cards else Text(f"{title} is empty.")


def _in_play(view: View, piece: PieceView, slot: str, *, usable: bool = False) -> Card:
    """With just the abilities that work in its slot."""
    abilities = view.cards[piece.card].abilities
    if not (slot == "active" and piece.overdrive):
        abilities.pop("overdrive", None)
    if slot == "active":
        abilities.pop("use", None)
    stats: list[tuple[str, str | int]] = [] if slot == "item" else [("Attack", piece.attack)]
    if piece.ward:
        stats.append(("Ward", piece.ward))
    if piece.uses:
        stats.append(("Uses left", piece.uses))
    effects = [f"{tag}: {words}" if words else tag for tag, words in piece.effects.items()]
    # A character with no Overdrive still fights, so it is not drawn as spent.
    spent = piece.spent and slot != "active"
    return Card(
        piece.name,
        "\n".join([*abilities.values(), *effects]),
        slot,
        stats=stats,
        meters=[] if slot == "item" else [Meter("HP", piece.hp, piece.max_hp)],
        state="playable" if usable else "spent" if spent else "plain",
        note=piece.spent,
    )


def _battle(battle: BattleView) -> Iterator[Block]:
    blow = f"{battle.striker} strikes {battle.defender} for {battle.attack}"
    yield Text(sentence(f"{blow}, and has rolled {battle.roll}."), "strong")
    rows = [
        (name, f"{odds.chance:.0%}", f"{odds.expected_damage:.1f}")
        for name, odds in battle.defences.items()
    ]
    yield Grid(("Defence", "Chance", "Expected damage"), rows)
