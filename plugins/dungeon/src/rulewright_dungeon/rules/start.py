"""The party at the entrance."""

from rulewright import EVERYONE, Message, Seat, Table
from rulewright.toolkit.effects import statuses_in
from rulewright_mas_arena import describe, whole_sheet

from ..notation.abilities import ability_in
from ..notation.stats import read_stats
from ..setup.rows import CompanionRow
from ..setup.tables import Setup
from ..state import Companion, Hero, Limits, State
from .companions import lend_skills
from .journey import carry_on
from .order import draw_saved_values


def first_state(setup: Setup, table: Table) -> State:
    state = State(
        options=Limits(setup.options.retries, setup.options.written_for),
        floors=setup.map(),
        events=setup.scenes(),
        bestiary=setup.bestiary(),
        players={},
        statuses=statuses_in(setup.statuses),
        path=[setup.floors[0].name],
    )
    kits = setup.kits()
    dealt = zip(table.seats, setup.players, setup.party(), _deal(setup, table), strict=True)
    for seat, row, character, pet in dealt:
        name, stats = Seat(pet.name), read_stats(row.stats) if row.stats else {}
        hero = state.players[seat] = Hero(**character.sheet(seat), companion=name, stats=stats)
        companion = Companion(
            **pet.sheet(name, kits[name]), ability=pet.ability, owner=seat, keeper=seat
        )
        state.companions[name] = companion
        lend_skills(companion, hero)
        skills = "".join(
            f" {describe(companion, each).removesuffix('.')}." for each in companion.skills
        )
        words = [
            f"{seat} is joined by {name}.",
            pet.text,
            f"Ability: {ability_in(pet.ability).words()}.",
        ]
        table.tell(Message(" ".join(filter(None, words)) + skills), to=EVERYONE)
        table.tell(Message(whole_sheet(hero)), to=seat)
    draw_saved_values(state, table)
    carry_on(state, table)
    return state


def _deal(setup: Setup, table: Table) -> list[CompanionRow]:
    """For each player: the companion that their row names, or else one of the rest."""
    rows = {row.name: row for row in setup.companions}
    chosen = [player.companion for player in setup.players]
    rest = [name for name in rows if name not in chosen]
    table.shuffle(rest)
    return [rows[name or rest.pop()] for name in chosen]
