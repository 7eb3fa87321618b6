"""Doing battle (Handbook 6.3)."""

from fractions import Fraction
from functools import partial

from rulewright import EVERYONE, Seat, Table
from rulewright.toolkit.effects import Modifier, changed
from rulewright.toolkit.moves import move

from ..actions import Attack, Block, Dodge
from ..events import Defended, Hit, Struck
from ..state import HOST, Battle, Body, Defence, Piece, Player, State
from .bans import is_banned
from .odds import DEFENCES, SIDES, Odds, best, needed, odds
from .stage import CardStage
from .targets import words_for
from .triggers import set_off

DIE = f"1d{SIDES}"
ROLL_BONUSES = {
    "attack": ("attack rolls", "rolls"),
    "block": ("block rolls", "defence rolls", "rolls"),
    "dodge": ("dodge rolls", "defence rolls", "rolls"),
}
"""The stats that add to each roll of a battle."""
_UNSTOPPABLE: dict[Defence, str] = {"block": "pierce", "dodge": "undodgeable"}


def sides(state: State, battle: Battle) -> tuple[Body, Body]:
    """Who strikes now, and who defends."""
    striker, defender = state.at(battle.striker), state.at(battle.defender)
    assert striker and defender
    return striker, defender


def attack_of(state: State, body: Body) -> int:
    """A player has the attack of the active character and the assists together (Handbook 6.2)."""
    if isinstance(body, Player):
        return sum(attack_of(state, fighter) for fighter in body.fighters)
    changes = CardStage(state).modifiers(body, "attack")
    return max(0, changed(body.attack, changes)) if changes else body.attack


def power_of_board(state: State, striker: Body) -> list[Modifier[Body]]:
    """A player strikes with all their characters, so what adds to their damage counts too."""
    fighters = striker.fighters if isinstance(striker, Player) else []
    found = [each for fighter in fighters for each in CardStage(state).modifiers(fighter, "dealt")]
    return [modifier for modifier in found if modifier.effect.how == "plus"]


def choices(state: State, battle: Battle) -> dict[Defence, Odds]:
    """What each defence is worth against the roll on the table."""
    assert battle.roll is not None
    stage, (striker, defender) = CardStage(state), sides(state, battle)
    changes = [*stage.modifiers(striker, "dealt"), *power_of_board(state, striker)]
    changes += stage.modifiers(defender, "taken")
    damage = attack_of(state, striker) - defender.ward
    damage = max(0, changed(damage, changes) if changes else damage)
    worth = {}
    for defence in DEFENCES:
        bonus = sum(each.amount for each in stage.modifiers(defender, *ROLL_BONUSES[defence]))
        worth[defence] = odds(defence, damage, battle.roll, bonus)
        if _is_hopeless(stage, striker, defender, defence):
            worth[defence] = Odds(Fraction(0), Fraction(damage))
    return worth


def _is_hopeless(stage: CardStage, striker: Body, defender: Body, defence: Defence) -> bool:
    return stage.has(defender, f"cannot {defence}") or stage.has(striker, _UNSTOPPABLE[defence])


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
        attack = move(Attack, target=target, card=card)
        strike = partial(_strike, state, battle, table)
        may_strike = not is_banned(state, "attack", striker)
        if not (may_strike and table.attempt(striker.owner or HOST, attack, strike)):
            battle.over = True


def _defend_by_order(state: State, battle: Battle, table: Table) -> None:
    """If a house rule forbids the defence, the other is tried. With neither, the blow lands."""
    seat = battle.defender.owner
    order = state.players[seat].order if seat else "best"
    first = order if order == "block" or order == "dodge" else best(choices(state, battle))
    second: Defence = "dodge" if first == "block" else "block"
    for defence in (first, second):
        action = move(Block if defence == "block" else Dodge)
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
    stage = CardStage(state, table)
    held = roll.total >= need and not _is_hopeless(stage, striker, defender, defence)
    table.tell(Defended(defender.title, defence, need, held), to=EVERYONE)
    if held:
        set_off(state, defender, "blocks" if defence == "block" else "dodges", striker)
    if not held or defence == "block":
        _land_blow(state, battle, table, blocked=held)
    if held:
        stage.fire(f"{defence}s", defender, striker)
    if held and defence == "dodge":
        stage.fire("misses", striker, defender)
    _switch_roles(state, battle)


def _land_blow(state: State, battle: Battle, table: Table, *, blocked: bool) -> None:
    striker, defender = sides(state, battle)
    hit = Hit(
        source=striker.owner,
        target=defender.title,
        base=attack_of(state, striker),
        cause=striker.face if isinstance(striker, Piece) else "a whole board",
        body=defender,
        by=striker,
        in_battle=True,
        blocked=blocked,
    )
    for piece in striker.fighters if isinstance(striker, Player) else [striker]:
        # A bonus to attack that is for so many attacks has now had one.
        for modifier in CardStage(state).modifiers(piece, "attack"):
            CardStage(state, table).use(modifier)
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
    struck = Struck(striker.title, defender.title, attack_of(state, striker), battle.strike_back)
    table.tell(struck, to=EVERYONE)
    roller = striker.owner or HOST
    battle.roll = table.roll(DIE, "attack", kind="attack", by=roller, to=EVERYONE).total
    CardStage(state, table).fire("acts", striker, defender)
