"""What must hold between the values of a state, after staff have edited one."""

from rulewright import Refused, Table, require_known
from rulewright.toolkit.references import check_marks

from ..rules.fights import follow_up
from ..rules.ledger import reconcile
from ..sheets.catalogue import Catalogue, foes_in
from ..sheets.codes import MOST_DICE
from ..sheets.effects import LANGUAGE, sorted_out
from ..sheets.sheet import Sheet
from ..sheets.traits import ATTRIBUTES, base_skill
from ..state import State


def follow_edit(state: State, table: Table) -> None:
    check_state(state)
    for seat, sheet in state.players.items():
        reconcile(seat, sheet, "edited by staff", table)
    follow_up(state, table)


def check_state(state: State) -> None:
    """Staff may overrule any limit, but every name must be one that the game knows."""
    check_marks(state)
    book = state.catalogue
    require_known(book.skills.values(), ATTRIBUTES, "attribute")
    require_known((v.weapon for v in book.vehicles.values()), book.weapons, "weapon")
    for name, talent in book.talents.items():
        require_known([talent.skill], [*ATTRIBUTES, *book.skills], "skill")
        book.prerequisites(name)
        sorted_out(talent.effects)
    require_known((w.skill for w in book.weapons.values()), book.attribute_of, "skill")
    for status in book.statuses.values():
        LANGUAGE.read(status.effect)
    for name, sheet in (*state.players.items(), *state.foes.items()):
        _check_sheet(name, sheet, book)
    for scene in state.mission:
        foes_in(scene.foes, state.foes)
    for fight in state.fights:
        require_known([fight.up], fight.fighters, "fighter")
        require_known(fight.fighters.keys() - fight.foes, state.active, "fighter")


def _check_sheet(name: str, sheet: Sheet, book: Catalogue) -> None:
    if set(sheet.attributes) != set(ATTRIBUTES) or max(map(sheet.dice, ATTRIBUTES)) > MOST_DICE:
        raise Refused(f"{name} needs the seven attributes, each of {MOST_DICE}D at most.")
    require_known(map(base_skill, sheet.specializations), book.skills, "skill")
