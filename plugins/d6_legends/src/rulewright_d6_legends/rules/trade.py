"""Buying, selling, giving and paying (Credits)."""

from rulewright import GM, Seat, Table, Unclear

from ..actions import Buy, Give, Pay, Sell, Take
from ..events import announce, refused
from ..state import Offer, State
from .ledger import in_play, post
from .membership import check_not_fighting


def check_buy(state: State, seat: Seat, buy: Buy) -> None:
    _check_lacks(state, seat, buy.gear)
    if buy.from_:
        _check_can_part_with(state, buy.from_, buy.gear)
    price, credits = _asking_price(state, seat, buy), state.players[seat].credits
    if price > credits:
        costs = f"{buy.gear} costs {price:,} credits"
        raise refused(f"{costs}, and {seat} has {credits:,}.")


def buy_gear(state: State, seat: Seat, buy: Buy, table: Table) -> None:
    sheet, gear, price = state.players[seat], buy.gear, _asking_price(state, seat, buy)
    sheet.gear.append(gear)
    if seller := buy.from_:
        part_with(state, seller, gear)
        post(seat, sheet, "credits", -price, f"{gear} from {seller}", table)
        post(seller, state.players[seller], "credits", price, f"sale of {gear} to {seat}", table)
    else:
        sheet.paid[gear] = price
        post(seat, sheet, "credits", -price, gear, table)


def check_sell(state: State, seat: Seat, sell: Sell) -> None:
    _check_can_part_with(state, seat, sell.gear)
    if sell.to:
        _check_other(state, seat, sell.to)
        _check_lacks(state, sell.to, sell.gear)
        if not sell.for_:
            raise Unclear(f"Name a price. Write: sell {sell.gear} to {sell.to} for 500")
    elif state.catalogue.gear[sell.gear].price is None:
        raise refused(f"{sell.gear} has no price, so only a character can buy it.")
    elif sell.for_ not in (None, price := resale_price(state, sell.gear)):
        raise refused(f"{sell.gear} fetches {price:,} credits. To ask another price, name a buyer.")


def sell_gear(state: State, seat: Seat, sell: Sell, table: Table) -> None:
    """A sale to a character is only an offer, because it is the buyer who spends."""
    sheet, gear = state.players[seat], sell.gear
    if sell.to and sell.for_:
        sheet.offers[gear] = Offer(sell.to, sell.for_)
        offer = f"{seat} offers {gear} to {sell.to} for {sell.for_:,} credits."
        announce(f"{offer} To accept, write: buy {gear} from {seat}", table)
    else:
        part_with(state, seat, gear)
        post(seat, sheet, "credits", resale_price(state, gear), f"sale of {gear}", table)


def resale_price(state: State, gear: str) -> int:
    book = state.catalogue
    return book.worth([gear]) * book.options.resale // 100


def check_give(state: State, seat: Seat, give: Give) -> None:
    if not give.receiver or (give.name and give.to):
        raise Unclear(f"Name one character who gets it. Write: give NAME {give.gear}")
    _check_other(state, seat, give.receiver)
    _check_lacks(state, give.receiver, give.gear)
    if seat != GM:
        _check_can_part_with(state, seat, give.gear)


def give_gear(state: State, seat: Seat, give: Give, table: Table) -> None:
    assert give.receiver
    state.players[give.receiver].gear.append(give.gear)
    if seat == GM:
        announce(f"{give.receiver} gets {give.gear}.", table)
    else:
        part_with(state, seat, give.gear)
        announce(f"{seat} gives {give.gear} to {give.receiver}.", table)


def check_take(state: State, gm: Seat, take: Take) -> None:
    if not take.owner or (take.name and take.from_):
        raise Unclear(f"Name one character who loses it. Write: take NAME {take.gear}")
    _check_can_part_with(state, take.owner, take.gear)


def take_gear(state: State, gm: Seat, take: Take, table: Table) -> None:
    assert take.owner
    part_with(state, take.owner, take.gear)
    announce(f"{take.owner} loses {take.gear}.", table)


def part_with(state: State, seat: Seat, gear: str) -> None:
    """Gear that has left a character can no longer be refunded to them, or bought from them."""
    sheet = state.players[seat]
    sheet.gear.remove(gear)
    sheet.paid.pop(gear, None)
    sheet.offers.pop(gear, None)


def check_pay(state: State, seat: Seat, pay: Pay) -> None:
    if pay.why[:1].isdigit():
        raise Unclear("Write the amount as one number, with no space in it: pay NAME 1500")
    # Without the word `for`, a misspelt name would be taken for a bill, and the credits lost.
    is_bill = not pay.payee and pay.says_what_for
    if not (is_bill or pay.payee) or (pay.name and pay.to):
        forms = f'"pay NAME {pay.amount}", or "pay {pay.amount} for" and what it buys'
        raise Unclear(f"Say whom to pay, or what for. Write {forms}.")
    if pay.payee:
        _check_other(state, seat, pay.payee)
    if pay.amount > (credits := state.players[seat].credits):
        raise refused(f"{seat} has {credits:,} credits, and cannot pay {pay.amount:,}.")


def make_payment(state: State, seat: Seat, pay: Pay, table: Table) -> None:
    joint = " " if pay.says_what_for else ": "
    why = joint + pay.why if pay.why else ""
    if payee := pay.payee:
        post(seat, state.players[seat], "credits", -pay.amount, f"paid to {payee}{why}", table)
        post(payee, state.players[payee], "credits", pay.amount, f"paid by {seat}{why}", table)
    else:
        post(seat, state.players[seat], "credits", -pay.amount, f"paid{why}", table)


def _asking_price(state: State, buyer: Seat, buy: Buy) -> int:
    if not buy.from_:
        if (price := state.catalogue.gear[buy.gear].price) is None:
            raise refused(f"{buy.gear} is not for sale.")
        return price
    offer = state.players[buy.from_].offers.get(buy.gear)
    if not offer or offer.buyer != buyer:
        raise refused(f"{buy.from_} has not offered {buy.gear} to {buyer}.")
    return offer.price


def _check_other(state: State, seat: Seat, other: Seat) -> None:
    in_play(state, other)
    if other == seat:
        raise refused(f"{seat} must name somebody else.")


def _check_lacks(state: State, seat: Seat, gear: str) -> None:
    if gear in state.players[seat].gear:
        raise refused(f"{seat} already has {gear}.")


def _check_can_part_with(state: State, seat: Seat, gear: str) -> None:
    if gear not in state.players[seat].gear:
        raise refused(f"{seat} has no {gear}.")
    check_not_fighting(state, seat)
