"""Credits: buying, selling and handing over. The book has the meter, and no prices."""

from rulewright import Refused, Table, counted

from ..actions import Buy, Give, Sell, Shop, Stock
from ..events import say, tally
from ..gear import Armor, Thing, Weapon
from ..setup.catalogue import check_pieces
from ..setup.weight import check_weight
from ..sheets import Character
from ..state import State
from .attacks import absence
from .inventory import check_parting, part_with, trial

# What gear with no price is worth, in credits. They put a plain weapon near its listed price.
PER_DAMAGE = 3
PER_DEFENCE_PERCENT = 0.5
PER_MOD = 40


def prices(state: State) -> dict[str, int]:
    """What is for sale, and for how many credits."""
    if not state.prices:
        return state.catalogue.prices
    listed = state.catalogue.prices | state.prices
    return {name: n for name, n in listed.items() if n and name in state.catalogue.things}


def offer(state: State, thing: Thing) -> int:
    """What the shop pays for one."""
    name = thing if isinstance(thing, str) else thing.name
    worth = state.prices.get(name) or state.catalogue.prices.get(name) or _appraise(thing)
    return worth * state.rules.resale // 100


def check_buy(state: State, player: Character, action: Buy) -> None:
    _check_open(state)
    price = prices(state).get(action.thing)
    if price is None:
        raise Refused(f"{action.thing} is not for sale.", public=True)
    if (cost := price * action.count) > player.credits:
        raise Refused(
            f"{_several(action.count, action.thing)} would cost {counted(cost, 'credit')}, "
            f"and {player.name} has {player.credits}.",
            public=True,
        )
    after = trial(player)
    _deliver(state, after, action)
    check_weight(after, state.catalogue)


def buy(state: State, player: Character, action: Buy, table: Table) -> None:
    cost = prices(state)[action.thing] * action.count
    player.credits -= cost
    _deliver(state, player, action)
    _tell_deal(player, "buys", action, cost, table)


def check_sell(state: State, player: Character, action: Sell) -> None:
    _check_open(state)
    check_parting(state, player, action.thing, action.count)
    if not offer(state, part_with(trial(player), action.thing)):
        raise Refused(f"The shop would pay nothing for {action.thing}.", public=True)


def sell(state: State, player: Character, action: Sell, table: Table) -> None:
    paid = sum(offer(state, part_with(player, action.thing)) for _ in range(action.count))
    player.credits += paid
    _tell_deal(player, "sells", action, paid, table)


def check_hand_over(state: State, player: Character, action: Give) -> None:
    receiver = state.players[action.player]
    if action.level or action.quality:
        raise Refused("Only the GM gives a piece by level or quality.", public=True)
    if receiver is player:
        raise Refused(f"{player.name} cannot give to themselves.", public=True)
    if not receiver.present:
        raise Refused(f"{receiver.name} {absence(receiver)}.", public=True)
    if action.thing == "credits":
        if action.count > player.credits:
            has = counted(player.credits, "credit")
            raise Refused(f"{player.name} has {has}, not {action.count}.", public=True)
        return
    check_parting(state, player, action.thing, action.count)
    giver, taker = trial(player), trial(receiver)
    for _ in range(action.count):
        taker.pack.add(part_with(giver, action.thing))
    if state.battle and giver.armor is not player.armor:
        raise Refused("Armor is changed between fights.", public=True)
    check_weight(taker, state.catalogue)


def hand_over(state: State, player: Character, action: Give, table: Table) -> None:
    receiver = state.players[action.player]
    if action.thing == "credits":
        player.credits -= action.count
        receiver.credits += action.count
        gift = counted(action.count, "credit")
    else:
        for _ in range(action.count):
            receiver.pack.add(part_with(player, action.thing))
        gift = _several(action.count, action.thing)
    say(table, f"{player.name} gives {gift} to {receiver.name}.")


def stock(state: State, action: Stock, table: Table) -> None:
    state.prices[action.thing] = action.price
    if action.price:
        say(table, f"{action.thing} is for sale, at {counted(action.price, 'credit')}.")
    else:
        say(table, f"{action.thing} is no longer for sale.")


def shop(state: State, action: Shop, table: Table) -> None:
    state.shop_open = action.door == "open"
    say(table, f"The shop is {action.door}.")


def _appraise(thing: Thing) -> int:
    if isinstance(thing, Weapon):
        return PER_DAMAGE * thing.damage + PER_MOD * len(thing.mods)
    if isinstance(thing, Armor):
        return int(PER_DEFENCE_PERCENT * sum(thing.defence.values())) + PER_MOD * len(thing.mods)
    return 0


def _check_open(state: State) -> None:
    if not state.shop_open:
        raise Refused("The shop is closed.", public=True)


def _deliver(state: State, player: Character, action: Buy) -> None:
    if action.thing in state.catalogue.items:
        player.pack.add(action.thing, action.count)
        return
    check_pieces(action.count)
    for _ in range(action.count):
        player.pack.add(state.catalogue.thing(action.thing))


def _tell_deal(player: Character, does: str, deal: Buy | Sell, sum_: int, table: Table) -> None:
    goods, price = _several(deal.count, deal.thing), counted(sum_, "credit")
    tally(table, f"{player.name} {does} {goods} for {price}, and has {player.credits}.")


def _several(count: int, name: str) -> str:
    return f"{name} ×{count}" if count > 1 else name
