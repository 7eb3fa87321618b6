"""What the game shows. No sheet is secret, but only a player's own is drawn in full."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from rulewright import Seat, Viewer, counted

from .rules.arms import (
    attack_code,
    average_damage,
    defense_against,
    protection,
    ready_talents,
    weapons_of,
)
from .rules.health import health
from .rules.stage import FightStage
from .sheets import sheet as sheets
from .sheets.catalogue import Catalogue
from .sheets.codes import DieCode, as_code
from .sheets.effects import LANGUAGE, in_words
from .sheets.rows import TALENT_ATTRIBUTES, TalentRow, WeaponRow
from .sheets.traits import Trait
from .state import ACCOUNTS, Fight, Fighter, State


@dataclass(slots=True)
class PossessionView:
    """A talent or a piece of gear, in plain words."""

    name: str
    kind: str
    text: str
    roll: str = ""
    state: Literal["plain", "playable", "spent"] = "plain"
    note: str = ""


@dataclass(slots=True, kw_only=True)
class SheetView:
    name: str
    species: str
    attributes: dict[str, str]
    skills: dict[str, int]
    specializations: dict[str, int]
    talents: dict[str, int | None]
    """A combat or tech talent has no level."""
    rolls: dict[str, str]
    gear: list[str]
    ranged_defense: int
    melee_defense: int
    brawling_defense: int
    vehicle_defense: int
    starship_defense: int
    damage_resistance: int
    melee_damage: int
    initiative: int
    hit_points: int
    move: int
    wage_dice: int
    talent_limits: dict[str, int]
    hp: int
    """The hit points that are left."""
    xp: int = 0
    credits: int = 0
    medals: int = 0
    paragon: int = 0
    renegade: int = 0
    possessions: list[PossessionView] = field(default_factory=list)
    """Only on the viewer's own sheet, as are the notes."""
    notes: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Means:
    """A weapon or a talent, with its average effect."""

    roll: str
    skill: str
    damage: float
    healing: float = 0


@dataclass(slots=True)
class FighterView:
    name: str
    side: int
    hp: int
    hit_points: int
    position: int
    vehicle: str | None
    hull: int
    defenses: dict[str, int]
    """Against each kind of attack."""
    resistance: int
    notes: list[str]
    is_foe: bool
    full_hull: int


@dataclass(slots=True)
class FightView:
    number: int
    title: str
    round: int
    up: str
    fighters: list[FighterView]
    means: dict[str, Means]
    """Those of whoever is up."""


@dataclass(slots=True)
class View:
    you: Seat | None
    players: list[SheetView]
    retired: list[Seat]
    fights: list[FightView]
    scenes: int
    scenes_won: int
    last_payday: date | None
    prompt: str | None
    """What the viewer must do now."""


def view_of(state: State, viewer: Viewer) -> View:
    players = []
    for seat, sheet in state.active.items():
        players.append(shown := sheet_view(seat, sheet, state.catalogue, sheet))
        shown.hp = health(state, seat)
        if seat == viewer:
            shown.possessions = possessions(sheet, state.catalogue)
            shown.notes = _own_notes(state, seat)
            if fight := state.fight_of(seat):
                _mark_usable(state, fight, fight.fighters[seat], shown.possessions)
    return View(
        viewer if viewer in state.players else None,
        players,
        [seat for seat, sheet in state.players.items() if sheet.retired],
        [_fight_view(state, fight) for fight in state.fights],
        len(state.mission),
        state.scenes_won,
        state.last_payday,
        _prompt(state, viewer),
    )


def _prompt(state: State, viewer: Viewer) -> str | None:
    for fight in state.fights:
        if fight.up == viewer:
            return f"It is your turn in {fight.title}: attack, use a talent, move or pass."
    return None


def _own_notes(state: State, seat: Seat) -> list[str]:
    notes = ["A medal is on your next roll."] if state.players[seat].medal_ready else []
    for seller, sheet in state.active.items():
        for gear, offer in sheet.offers.items():
            if seat in (seller, offer.buyer):
                notes.append(
                    f"{seller} offers {gear} to {offer.buyer} for {offer.price:,} credits."
                )
    return notes


def possessions(sheet: sheets.Sheet, book: Catalogue) -> list[PossessionView]:
    found = []
    for name in sheet.talents:
        talent = book.talents[name]
        roll = str(sheets.code_for(sheet, book, name)) if talent.aim else ""
        found.append(PossessionView(name, f"{talent.kind} talent", _talent_text(talent), roll))
    for name in sheet.gear:
        if weapon := book.weapons.get(name):
            roll = str(attack_code(sheet, book, weapon))
            found.append(PossessionView(name, "weapon", _weapon_text(sheet, weapon), roll))
        elif armour := book.armour.get(name):
            text = f"Adds {armour.resistance} to Damage Resistance."
            found.append(PossessionView(name, "armour", text))
        else:
            craft = book.vehicles[name]
            text = f"Hull {craft.hull}, Damage Resistance {craft.resistance}, moves {craft.move} m."
            armed = f" It carries a {craft.weapon}." if craft.weapon else ""
            found.append(PossessionView(name, craft.kind, text + armed))
    return found


def _talent_text(talent: TalentRow) -> str:
    text = in_words(talent.effects)
    if not talent.aim:
        return text
    rest = counted(talent.cooldown, "round")
    return f"{text} It reaches {talent.range} m, and then rests for {rest}."


def _average(talent: TalentRow, verb: str) -> float:
    """Near enough for a bot to choose by. An amount that depends on the fight counts as none."""
    total = 0.0
    for effect in LANGUAGE.read(talent.does.used).effects:
        if effect.verb.name == verb and effect.amount and not effect.amount.names:
            expression = LANGUAGE.read_dice(effect.amount.notation)
            if isinstance(expression, DieCode):
                total += expression.rough_average
            else:
                total += effect.amount.number or 0
    return total


def _weapon_text(sheet: sheets.Sheet, weapon: WeaponRow) -> str:
    parts = [weapon.damage] if weapon.damage else []
    if weapon.is_close:
        parts.append(str(sheets.melee_damage(sheet)))
    return f"Deals {' + '.join(parts) or 'no'} damage, within {weapon.reach} m."


def _mark_usable(
    state: State, fight: Fight, fighter: Fighter, things: list[PossessionView]
) -> None:
    usable = [weapon.name for weapon in weapons_of(state, fighter)]
    usable += [talent.name for talent in ready_talents(state, fighter, fight.round)]
    for thing in things:
        if (ready := fighter.ready_in.get(thing.name, 0)) > fight.round:
            thing.state, thing.note = "spent", f"ready in round {ready}"
        elif thing.name in usable and fight.up == fighter.name:
            thing.state = "playable"


def sheet_view(name: str, sheet: sheets.Sheet, book: Catalogue, balances: object) -> SheetView:
    """`balances` has a field for each account: it is a character, or a row."""
    raised = [talent for talent in sheet.talents if book.has_levels(Trait("talent", talent))]
    talents = {
        talent: level if talent in raised else None for talent, level in sheet.talents.items()
    }
    rolled = [*sheet.skills, *sheet.specializations, *(each for each in raised if talents[each])]
    return SheetView(
        name=name,
        species=sheet.species,
        attributes={attribute: as_code(pips) for attribute, pips in sheet.attributes.items()},
        skills=dict(sheet.skills),
        specializations=dict(sheet.specializations),
        talents=talents,
        rolls={trait: str(sheets.code_for(sheet, book, trait)) for trait in rolled},
        gear=list(sheet.gear),
        ranged_defense=sheets.defense(sheet, "Ranged"),
        melee_defense=sheets.defense(sheet, "Melee"),
        brawling_defense=sheets.defense(sheet, "Brawling"),
        vehicle_defense=sheets.defense(sheet, "Vehicle"),
        starship_defense=sheets.defense(sheet, "Starship"),
        damage_resistance=sheets.damage_resistance(sheet, book),
        melee_damage=sheets.melee_damage(sheet),
        initiative=sheets.initiative(sheet, book),
        hit_points=sheets.hit_points(sheet, book),
        hp=sheets.hit_points(sheet, book),
        move=sheets.MOVE,
        wage_dice=sheets.wage_dice(sheet),
        talent_limits={kind: sheets.talent_limit(sheet, kind) for kind in TALENT_ATTRIBUTES},
        **{str(account): getattr(balances, account) for account in ACCOUNTS},
    )


def _fight_view(state: State, fight: Fight) -> FightView:
    book, up = state.catalogue, fight.fighters[fight.up]
    sheet = state.sheet_of(up)
    means = {
        w.name: Means(str(attack_code(sheet, book, w)), w.skill, average_damage(sheet, w))
        for w in weapons_of(state, up)
    }
    for talent in (book.talents[name] for name in sheet.talents if book.talents[name].aim):
        damage, healing = _average(talent, "hurt"), _average(talent, "heal")
        roll = str(sheets.code_for(sheet, book, talent.name))
        means[talent.name] = Means(roll, talent.skill or "Ranged", damage, healing)
    fighters = [_fighter_view(state, fight, fighter) for fighter in fight.fighters.values()]
    return FightView(fight.number, fight.title, fight.round, fight.up, fighters, means)


def _fighter_view(state: State, fight: Fight, fighter: Fighter) -> FighterView:
    stage = FightStage(state)
    notes = [stage.tag_of(held) for held in fighter.load.held]
    notes += [f"{name.replace('_', ' ')} {count}" for name, count in fighter.load.counters.items()]
    notes += [f"{t} in round {n}" for t, n in fighter.ready_in.items() if n > fight.round]
    changes = stage.modifiers(fighter, "defense")
    shields = stage.modifiers(fighter, "resistance")
    return FighterView(
        fighter.name,
        fighter.side,
        fighter.hp,
        sheets.hit_points(state.sheet_of(fighter), state.catalogue),
        fighter.position,
        fighter.vehicle,
        fighter.hull,
        {
            k: defense_against(state, fighter, k, changes)[1]
            for k in ("Ranged", "Melee", "Brawling")
        },
        sum(amount for amount, _ in protection(state, fighter, shields)),
        notes,
        is_foe=bool(fighter.foe),
        full_hull=state.catalogue.vehicles[fighter.vehicle].hull if fighter.vehicle else 0,
    )
