"""Rolls by name from a sheet, against a difficulty or against somebody else's."""

from dataclasses import replace

from rulewright import EVERYONE, GM, Audience, Names, Refused, Seat, Table, Unclear

from ..actions import Medal, Named, Number, Opponent, Roll, RollCode, RollFor
from ..events import Opposed, Result, announce, refused
from ..sheets.codes import DIFFICULTIES, MOST_DICE, DieCode
from ..sheets.sheet import Sheet, code_for
from ..state import State
from .ledger import in_play, spelt_out

MEDAL = 15
PRIVATE = " (private)"
"""Ends the purpose of a private roll."""


def check_roll(state: State, seat: Seat, action: Roll | RollFor) -> None:
    roll = action.as_roll if isinstance(action, RollFor) else action
    if roll.for_ and seat != GM:
        raise Refused("Only the staff roll for somebody else.", public=not roll.private)
    try:
        for name in _rollers(state, seat, roll):
            _check_roll_by(state, name, roll)
    except Refused as refusal:
        if roll.private:
            refusal.public = False
        raise


def _check_roll_by(state: State, name: str, roll: Roll) -> None:
    _own_code(state, name, roll)
    if isinstance(roll.vs, Opponent):
        if roll.vs.name == name:
            raise refused(f"{name} cannot oppose their own roll.")
        _opposing_code(state, roll, roll.vs)
    if roll.medal:
        check_medal(state, Seat(name), Medal())


def make_roll(state: State, seat: Seat, action: Roll | RollFor, table: Table) -> None:
    """A private roll is told to whoever asked for it, and to the staff."""
    roll = action.as_roll if isinstance(action, RollFor) else action
    for name in _rollers(state, seat, roll):
        _roll_by(state, name, roll, table, to=seat if roll.private else EVERYONE)


def _rollers(state: State, seat: Seat, roll: Roll) -> list[str]:
    return spelt_out(state, roll.for_) if roll.for_ else [seat]


def _roll_by(state: State, name: str, roll: Roll, table: Table, *, to: Audience) -> None:
    if roll.medal:
        state.players[Seat(name)].medal_ready = True
    mark = PRIVATE if roll.private else ""
    purpose = "a check" if isinstance(roll, RollCode) else _purpose(state, name, roll.what)
    roller = None if name == GM else name
    own = table.roll(_own_code(state, name, roll), purpose + mark, kind="check", by=roller, to=to)
    match roll.vs:
        case Opponent(name=opponent, trait=trait):
            code = _opposing_code(state, roll, roll.vs)
            purpose = _purpose(state, opponent, trait or roll.what)
            other = table.roll(code, purpose + mark, kind="check", by=opponent, to=to)
            table.tell(Opposed(own, other), to=to)
        case Named(difficulty=difficulty):
            table.tell(Result(own, DIFFICULTIES[difficulty]), to=to)
        case Number(number=number):
            table.tell(Result(own, number), to=to)
        case None:
            table.tell(Result(own, None), to=to)


def check_medal(state: State, seat: Seat, medal: Medal) -> None:
    if seat not in state.players or not state.players[seat].medals:
        raise refused(f"{seat} has no medal to spend.")


def ready_medal(state: State, seat: Seat, medal: Medal, table: Table) -> None:
    state.players[seat].medal_ready = True
    announce(f"{seat} puts a medal on their next roll, for +{MEDAL}.", table)


def typed_code(state: State, word: str) -> DieCode:
    """A word that names no trait is a die code, or else a misspelling."""
    book = state.catalogue
    if not word[:1].isdigit():
        raise Unclear(Names(book.spellings).missing(word, "skill, attribute or die code"))
    return DieCode.read(word, book.options.wild_one)


def _own_code(state: State, name: str, roll: Roll) -> DieCode:
    if isinstance(roll, RollCode):
        code = typed_code(state, roll.what)
    elif name == GM:
        forms = f'Roll a die code, such as 4D+1, or write "roll NAME {roll.what}"'
        raise refused(f"The GM has no sheet. {forms}.")
    else:
        code = _sheet_code(state, name, roll.what)
    if not 0 < (count := code.count + roll.dice) <= MOST_DICE:
        problem = f"{code} with {roll.dice:+}D would be {count}D"
        raise refused(f"{problem}, and a roll has 1D to {MOST_DICE}D.")
    return replace(code, count=count, adds=(*code.adds, roll.plus))


def _opposing_code(state: State, roll: Roll, opponent: Opponent) -> DieCode:
    if isinstance(roll, RollCode) and not opponent.trait:
        raise Unclear(f'Say what {opponent.name} rolls, as in "vs {opponent.name} Perception".')
    return _sheet_code(state, opponent.name, opponent.trait or roll.what)


def _sheet_code(state: State, name: str, trait: str) -> DieCode:
    sheet = _sheet(state, name)
    if trait in state.catalogue.talents and trait not in sheet.talents:
        raise refused(f"{name} does not have the talent {trait}.")
    code = code_for(sheet, state.catalogue, trait)
    if not code.count:
        raise refused(f"{name} has no dice to roll for {trait}.")
    return code


def _sheet(state: State, name: str) -> Sheet:
    if fight := state.fight_of(name):
        return state.sheet_of(fight.fighters[name])
    return state.foes.get(name) or in_play(state, Seat(name))


def _purpose(state: State, name: str, trait: str) -> str:
    untrained = trait in state.catalogue.skills and trait not in _sheet(state, name).skills
    return f"{trait} (untrained)" if untrained else trait
