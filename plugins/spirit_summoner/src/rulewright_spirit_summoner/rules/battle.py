"""Doing battle (Handbook 6.3)."""

from functools import partial

from rulewright import EVERYONE, Seat, Table

from ..actions import Attack, Block, Dodge
from ..effects import Aim, Armour, Evade, Guard, Passive, Power
from ..events import Defended, Hit, Struck
from ..state import HOST, Battle, Body, Defence, Piece, Player, State
from .odds import DEFENCES, SIDES, Odds, best, needed, odds
from .targets import passives, words_for
from .triggers import set_off

DIE = f"1d{SIDES}"
ROLL_BONUSES: dict[str, type[Passive]] = {"attack": Aim, "block": Guard, "dodge": Evade}


def sides(state: State, battle: Battle) -> tuple[Body, Body]:
    """Who strikes now, and who defends."""
    striker, defender = state.at(battle.striker), state.at(battle.defender)
    assert striker and defender
    return striker, defender


def attack_of(body: Body) -> int:
    """A player has the attack of the active character and the assists together (Handbook 6.2)."""
    if isinstance(body, Player):
        return sum(map(attack_of, body.fighters))
    return body.attack + body.boost


def modifiers(state: State, striker: Body | None, defender: Body) -> list[tuple[int, str]]:
    """What cards add to damage, with their names. Outside a battle there is no striker."""
    found = []
    if striker:
        found += passives(state, striker, Power)
        for fighter in striker.fighters if isinstance(striker, Player) else ():
            found += passives(state, fighter, Power)
        for amount, name in passives(state, defender, Armour):
            found.append((-amount, name))
    return [*found, (-defender.ward, "ward")] if defender.ward else found


def choices(state: State, battle: Battle) -> dict[Defence, Odds]:
    """What each defence is worth against the roll on the table."""
    assert battle.roll is not None
    striker, defender = sides(state, battle)
    damage = max(0, attack_of(striker) + _total(modifiers(state, striker, defender)))
    return {
        d: odds(d, damage, battle.roll, _total(passives(state, defender, ROLL_BONUSES[d])))
        for d in DEFENCES
    }


def chooser(state: State, battle: Battle) -> Seat | None:
    """The player whom the battle waits for: a defender who has left no standing order."""
    seat = battle.defender.owner
    asked = battle.roll is not None and not battle.over
    return seat if asked and seat and state.players[seat].order == "ask" else None


def go_on(state: State, battle: Battle, table: Table) -> None:
    """The next part that needs nobody's choice. The Host always takes the best defence."""
    if battle.roll is not None:
        _defend_by_order(state, battle, table)
    elif not battle.strike_back:
        _strike(state, battle, table)
    else:
        striker, defender = sides(state, battle)
        target, card = words_for(defender)
        attack, strike = Attack(target=target, card=card), partial(_strike, state, battle, table)
        if not table.attempt(striker.owner or HOST, attack, strike):
            battle.over = True


def _defend_by_order(state: State, battle: Battle, table: Table) -> None:
    """If a house rule forbids the defence, the other is tried. With neither, the blow lands."""
    seat = battle.defender.owner
    order = state.players[seat].order if seat else "best"
    first = order if order == "block" or order == "dodge" else best(choices(state, battle))
    second: Defence = "dodge" if first == "block" else "block"
    for defence in (first, second):
        action = Block() if defence == "block" else Dodge()
        if table.attempt(seat or HOST, action, partial(defend, state, battle, defence, table)):
            return
    _land_blow(state, battle, table, blocked=False)
    _switch_roles(state, battle)


def defend(state: State, battle: Battle, defence: Defence, table: Table) -> None:
    """The defender rolls, the damage lands, and the roles are switched, once."""
    assert battle.roll is not None
    striker, defender = sides(state, battle)
    need = needed(defence, battle.roll)
    roll = table.roll(DIE, defence, kind="defence", by=defender.owner or HOST, to=EVERYONE)
    held = roll.total >= need
    table.tell(Defended(defender.title, defence, need, held), to=EVERYONE)
    if held:
        set_off(state, defender, "blocks" if defence == "block" else "dodges", striker)
    if not held or defence == "block":
        _land_blow(state, battle, table, blocked=held)
    _switch_roles(state, battle)


def _land_blow(state: State, battle: Battle, table: Table, *, blocked: bool) -> None:
    striker, defender = sides(state, battle)
    hit = Hit(
        source=striker.owner,
        target=defender.title,
        base=attack_of(striker),
        cause=striker.face if isinstance(striker, Piece) else "a whole board",
        body=defender,
        by=striker,
        in_battle=True,
        blocked=blocked,
    )
    table.damage(hit, to=EVERYONE)


def _switch_roles(state: State, battle: Battle) -> None:
    """There is one strike back, and a player with an empty board has nothing to strike with."""
    defender = state.at(battle.defender)
    if battle.strike_back or (isinstance(defender, Player) and not defender.fighters):
        battle.over = True
    battle.striker, battle.defender = battle.defender, battle.striker
    battle.roll, battle.strike_back = None, True


def _strike(state: State, battle: Battle, table: Table) -> None:
    """The attacker rolls first, and the defender chooses knowing that roll."""
    striker, defender = sides(state, battle)
    struck = Struck(striker.title, defender.title, attack_of(striker), battle.strike_back)
    table.tell(struck, to=EVERYONE)
    roller = striker.owner or HOST
    battle.roll = table.roll(DIE, "attack", kind="attack", by=roller, to=EVERYONE).total


def _total(parts: list[tuple[int, str]]) -> int:
    return sum(amount for amount, _ in parts)
