"""Companions, second lives and blacking out (Handbook 4.1)."""

from math import ceil

from rulewright import EVERYONE, Message, Table
from rulewright_mas_arena import Fighter, FightStage, finish

from ..events import BlackedOut, Defeated, Fell
from ..state import Companion, Fight, Hero, State


def lend_skills(companion: Companion, hero: Hero) -> None:
    hero.skills |= companion.skills
    hero.ap |= companion.ap


def take_back_skills(companion: Companion, hero: Hero) -> None:
    for name in companion.skills:
        hero.skills.pop(name, None)
        if name in hero.ap:
            companion.ap[name] = hero.ap.pop(name)


def bring_back(fighter: Fighter, share: int) -> None:
    """With their full HP divided by `share`, rounded up. `take_stock` does the rest."""
    fighter.hp = ceil(fighter.max_hp / share)


def sacrifice(state: State, hero: Hero, table: Table) -> None:
    state.companions[hero.companion].hp = 0
    state.falling.remove(hero.id)
    bring_back(hero, 2)
    words = f"{hero.id} sacrifices {hero.companion} for a second life, at {hero.hp} HP."
    table.tell(Message(words), to=EVERYONE)


def black_out(state: State, hero: Hero, table: Table) -> None:
    """Each companion in their care goes to another player, at random."""
    hero.blacked_out = True
    state.falling = [seat for seat in state.falling if seat != hero.id]
    table.tell(BlackedOut(hero.id), to=EVERYONE)
    keepers = [other for other in state.party if other.hp] or state.party
    for companion in state.followers:
        if companion.keeper == hero.id and keepers:
            companion.keeper = table.pick(keepers, by=companion.id).id
            table.tell(Message(f"{companion.keeper} protects {companion.id}."), to=EVERYONE)


def take_stock(state: State, table: Table) -> None:
    """Follows up every HP that has come to 0, or has left it."""
    enemies = list(state.enemies.values())
    ours = [*state.players.values(), *state.companions.values(), *state.allies.values()]
    finish([*ours, *enemies], table)
    _set_off_falls(state, table)
    if state.fight and state.fight.allies:
        _dismiss_allies(state, state.fight, table)
    for enemy in enemies:
        if not enemy.hp:
            del state.enemies[enemy.id]
            assert state.fight
            state.fight.defeated.append(enemy.id)
            table.tell(Defeated(enemy.id), to=EVERYONE)
    for companion in state.companions.values():
        is_down = not companion.hp
        if is_down != companion.lost:
            _lost_or_found(companion, state.players[companion.owner], table)
    for hero in state.players.values():
        if hero.hp and (hero.blacked_out or hero.id in state.falling):
            _wake(state, hero, table)
        elif hero.hp or hero.blacked_out:
            continue
        elif state.companion_of(hero) is None:
            black_out(state, hero, table)
        elif hero.id not in state.falling:
            state.falling.append(hero.id)
            table.tell(Fell(hero.id, hero.companion), to=EVERYONE)


def _dismiss_allies(state: State, fight: Fight, table: Table) -> None:
    """Those who have fallen, lost their master or served their time."""
    for name, ally in list(fight.allies.items()):
        master = state.fighter(ally.master)
        is_due = ally.until is not None and ally.until < fight.round
        if is_due or not (ally.hp and master and master.hp):
            del fight.allies[name]
            table.tell(Message(f"{name} is gone."), to=EVERYONE)


def _set_off_falls(state: State, table: Table) -> None:
    """An effect may have somebody rise again, and what a fall sets off may fell another."""
    fallen = set(state.falling)
    while down := [each for each in state.standing if each.hp <= 0 and each.id not in fallen]:
        for fighter in down:
            fighter.hp = 0
            if FightStage(state, table).falls(fighter):
                fallen.add(fighter.id)


def _lost_or_found(companion: Companion, owner: Hero, table: Table) -> None:
    companion.lost, companion.keeper = not companion.hp, owner.id
    if companion.lost:
        take_back_skills(companion, owner)
        table.tell(Message(f"{owner.id} has lost {companion.id}."), to=EVERYONE)
    else:
        lend_skills(companion, owner)
        words = f"{companion.id} is back with {owner.id}, at {companion.hp} HP."
        table.tell(Message(words), to=EVERYONE)


def _wake(state: State, hero: Hero, table: Table) -> None:
    hero.blacked_out = False
    state.falling = [seat for seat in state.falling if seat != hero.id]
    state.companions[hero.companion].keeper = hero.id
    table.tell(Message(f"{hero.id} wakes, at {hero.hp} HP."), to=EVERYONE)
