"""Raid Boss's members of `Ruleset`."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from random import Random

from rulewright import (
    EVERYONE,
    GM,
    Action,
    Advance,
    Block,
    Bot,
    Message,
    Seat,
    Table,
    Viewer,
    shipped_setup,
)
from rulewright.toolkit.effects import statuses_in

from ..actions import Plan
from ..chapter_rules import SHARED_ACTIONS, ChapterRules
from ..combat.hooks import CombatHooks
from ..combat.properties import CHART
from ..combat.wording import whole_sheet
from ..moves import plans_for
from ..rules.areas import RED
from ..rules.standing import take_stock
from ..setup.creatures import creatures_of
from ..state import CHAPTER, Player
from . import boss, setup
from .actions import Announce, Boss, Script
from .chapter import resolve_chapter
from .checks import check_announce, check_boss_action, check_mind, check_sides
from .drawing import show_raid
from .moves import gm_moves
from .state import BOSS, PARTY, Mind, Raid, Threat
from .views import RaidView, orders_of, raid_view


class RaidBoss(ChapterRules[Raid]):
    """MAS Raid Boss: the Arena's chapters, with all players on one side against a boss."""

    Setup = setup.Setup
    actions = (Advance, Boss, Announce, Script, *SHARED_ACTIONS)
    content = Path(__file__).parent.parent / "setup" / "raid.toml"
    hooks = (CombatHooks(CHART, CHAPTER), boss)
    rounds = (CHAPTER,)

    def start(self, setup: setup.Setup, table: Table) -> Raid:
        row = setup.chosen_boss().against(len(setup.players))
        mind = Mind(Seat(row.name), row.aim, row.limit, setup.phases_of(row))
        areas = [area.name for area in setup.areas]
        raid = Raid(setup.options.limits(), {}, areas, boss=mind)
        raid.statuses = statuses_in(setup.statuses)
        raid.creatures = creatures_of(setup.creatures, setup.skills)
        party = zip(table.seats, setup.party(), strict=True)
        sheets = [member.sheet(seat) for seat, member in party]
        for sheet in (*sheets, row.sheet(mind.name, setup.kits()[row.name])):
            raid.players[sheet["id"]] = Player(**sheet, area=areas[0], colour=RED)
        raid.open_all_skills()
        for player in raid.seated:
            table.tell(Message(whole_sheet(player)), to=player.id)
        table.tell(Message(f"{row.name} waits in {areas[0]}. {row.text}".rstrip()), to=EVERYONE)
        boss.announce_phase(raid, table)
        table.turn(CHAPTER, raid.chapter)
        return raid

    def moves(self, state: Raid, seat: Seat) -> Iterable[Action]:
        return gm_moves(state) if seat == GM else plans_for(state, seat)

    def check(self, state: Raid, seat: Seat, action: Action) -> None:
        match action:
            case Plan() if seat not in state.out:
                check_sides(state, seat, action.parts)
            case Boss(action=part):
                check_boss_action(state, part)
            case Announce(skill=skill):
                check_announce(state, skill)
        super().check(state, seat, action)

    def apply(self, state: Raid, seat: Seat, action: Action, table: Table) -> None:
        match action:
            case Advance():
                resolve_chapter(state, table)
            case Boss(action=part):
                state.boss.posted.append(part)
            case Announce(skill=skill, area=area):
                state.boss.posted_threat = Threat(skill, area)
            case Script():
                state.boss.posted, state.boss.posted_threat = [], None
            case _:
                super().apply(state, seat, action, table)
        if isinstance(action, Boss | Announce | Script):
            table.tell(orders_of(state), to=GM)

    def carry_on(self, state: Raid, table: Table) -> None:
        take_stock(state, table)

    def view(self, state: Raid, seat: Viewer) -> RaidView:
        return raid_view(state, seat)

    def outcome(self, state: Raid) -> list[str] | None:
        """The party wins even if its last member falls with the boss."""
        return [PARTY if state.boss.name in state.out else BOSS] if state.over else None

    def side(self, state: Raid, seat: Seat) -> str:
        return BOSS if seat == GM else PARTY

    def targets(self, state: Raid) -> dict[str, str]:
        boss = dict.fromkeys((state.boss.name, BOSS), state.boss.name)
        return boss | super().targets(state)

    def show(self, view: RaidView) -> list[Block]:
        return list(show_raid(view))

    def guess(self, state: Raid, seat: Viewer, rng: Random) -> Raid:
        from .guess import guess_raid

        return guess_raid(state, seat, rng, shipped_setup(RaidBoss))

    def bots(self) -> Mapping[str, Bot]:
        from .bots import raider

        return {"raider": raider}

    def revise(self, state: Raid, old: setup.Setup, new: setup.Setup, table: Table) -> None:
        from .revision import revise_raid

        revise_raid(state, old, new, table)
        state.heeded = None
        self.edited(state, table)

    def edited(self, state: Raid, table: Table) -> None:
        check_mind(state)
        super().edited(state, table)
