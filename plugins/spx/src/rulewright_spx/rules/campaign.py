"""From one fight to the next: the start, the rewards, the loot and the rest."""

from rulewright import EVERYONE, GM, Heading, Message, Table, counted, listed
from rulewright.toolkit.effects import Load

from ..describe import describe_thing
from ..events import say
from ..gear import Gear, Pack, Thing
from ..setup import recruits
from ..setup.rows import FightRow
from ..setup.spawn import USUAL_PARTY, Spawner, names_in, tell_apart
from ..sheets import Character, Enemy
from ..state import CAMP, FIGHT, Battle, State
from . import scaling
from .effects import Effects
from .meters import heal, part_of, shift_energy
from .turns import by_quickness, open_on

ATTRIBUTE_POINTS = 5
TRAINING_POINTS = 1
CREDITS_PER_LEVEL = 5


def spawner(state: State, level: int | None, table: Table) -> Spawner:
    """With no level, it goes by how far the campaign has come."""
    return Spawner(state.catalogue, state.rules, table.pick, level or state.stage + 1)


def muster(state: State, plan: FightRow, table: Table, count: int | None = None) -> list[Enemy]:
    """The plan's enemies, or a spawned party."""
    size = scaling.party_size(state) if state.rules.scaling else None
    if names := names_in(plan.enemies, state.catalogue):
        foes = _recruit(state, names, plan.level)
        if size and plan.party and size != plan.party:
            ratio = size / plan.party
            health = ratio * sum(foe.max_health for foe in foes)
            if size == 1:
                health *= scaling.ALONE
            foes = _recruit(state, scaling.line_up(names, ratio, state.catalogue), plan.level)
            scaling.share_out(foes, health)
    else:
        foes = spawner(state, plan.level, table).party(count, against=size or USUAL_PARTY)
    tell_apart(foes, state.enemies | state.allies)
    state.enemies |= {foe.name: foe for foe in foes}
    return foes


def _recruit(state: State, names: list[str], level: int | None) -> list[Enemy]:
    rows = [state.catalogue.bestiary[name] for name in names]
    return [recruits.enemy(row, state.catalogue, state.rules, level) for row in rows]


def begin_fight(
    state: State, plan: FightRow, table: Table, *, of_campaign: bool, count: int | None = None
) -> None:
    table.end_turn(CAMP, state.fights)
    state.fights += 1
    state.loot, state.chest, state.beaten = Pack(), [], []
    for player in state.players.values():
        player.retreated = player.away
        player.load.used.clear()
    foes = muster(state, plan, table, count)
    order = by_quickness(state, [*(p for p in state.players.values() if p.fighting), *foes])
    state.battle = Battle(plan, of_campaign, [f.name for f in order], list(state.players))
    table.tell(Heading(plan.name), to=EVERYONE)
    table.turn(FIGHT, state.fights)
    if plan.story:
        say(table, plan.story)
    scene = Effects(state, table)
    scene.introduce(foes)
    for player in state.players.values():
        if player.fighting:
            scene.begin(player)
    say(table, f"The opening round: {', '.join(state.battle.opening)}.")


def carry_on(state: State, table: Table) -> None:
    """Plays on until a player must act, and ends the fight when one side is gone."""
    if state.battle:
        open_on(Effects(state, table))
        if not any(foe.fighting for foe in state.enemies.values()):
            _win(state, table)
        elif not any(player.fighting for player in state.players.values()):
            _lose(state, table)
    if all(player.dead for player in state.players.values()):
        state.winner = "enemy"


def make_camp(state: State, table: Table) -> None:
    """The fallen come round, effects end, and everyone rests."""
    table.end_turn(FIGHT, state.fights)
    state.battle, state.enemies, state.beaten = None, {}, list(state.enemies)
    state.allies, state.heeded = {}, None
    for player in state.players.values():
        # What the GM has inflicted for good, such as a curse, outlasts the fight.
        player.load = Load([h for h in player.load.held if h.by is None and h.left is None])
        player.cooldowns, player.extra = {}, {}
        player.cap_meters()
        player.shifted = player.retreated = player.moved = player.by_body = False
        player.ready = player.dead
        player.line_up()
        if not player.dead and not state.winner:
            rest(player, state.rules.rest, table)
    if not state.winner:
        table.turn(CAMP, state.fights)


def name_apart(state: State, piece: Gear) -> None:
    """Numbers a spawned piece whose name is in use, so that players can tell which they mean."""
    packs = [state.loot, Pack(state.chest), *(p.pack for p in state.players.values())]
    taken = {name for pack in packs for name in pack.names} | set(state.catalogue.things)
    taken |= {worn.name for player in state.players.values() for worn in player.worn}
    name, number = piece.name, 1
    while piece.name in taken:
        number += 1
        piece.name = f"{name} {number}"


def _win(state: State, table: Table) -> None:
    table.tell(Heading("The fight is won"), to=EVERYONE)
    _reward(state, table)
    if state.fight.of_campaign:
        state.stage += 1
    if state.fight.of_campaign and state.stage >= len(state.catalogue.fights):
        state.winner = "party"
    else:
        _scatter_loot(state, table)
    make_camp(state, table)


def _lose(state: State, table: Table) -> None:
    table.tell(Heading("The fight is lost"), to=EVERYONE)
    if state.fight.of_campaign:
        state.defeats += 1
        if (left := state.rules.defeats - state.defeats) > 0:
            say(table, f"The party may try again. {counted(left, 'more defeat')} will end it.")
        else:
            state.winner = "enemy"
    make_camp(state, table)


def _reward(state: State, table: Table) -> None:
    """Attributes; Skill points; Bosses. The knocked out are present, and the retreated are not."""
    foes = [foe for foe in state.enemies.values() if not foe.summoned]
    prizes = {
        "attribute point": ATTRIBUTE_POINTS + sum(foe.attribute_points for foe in foes),
        "training point": TRAINING_POINTS,
        "skill point": sum(foe.skill_points for foe in foes),
        "credit": CREDITS_PER_LEVEL * sum(foe.level for foe in foes),
    }
    present = [p for p in state.players.values() if p.present]
    for player in present:
        player.attribute_points += prizes["attribute point"]
        player.training_points += prizes["training point"]
        player.skill_points += prizes["skill point"]
        player.credits += prizes["credit"]
    if present:
        gains = listed([counted(count, prize) for prize, count in prizes.items() if count])
        each = " each" if len(present) > 1 else ""
        say(table, f"For {listed([p.name for p in present])}: {gains}{each}.")


def _scatter_loot(state: State, table: Table) -> None:
    """One find for each enemy. A chest holds a Legendary piece."""
    plan = state.fight.plan
    source = spawner(state, max(foe.level for foe in state.enemies.values()), table)
    state.loot = recruits.pack_of(plan.loot, state.catalogue)
    for _ in (foe for foe in state.enemies.values() if not foe.summoned):
        found: Thing = source.loot()
        if not isinstance(found, str):
            name_apart(state, found)
        state.loot.add(found)
    say(table, f"Loot: {listed(state.loot.names)}.")
    if plan.chest:
        piece = source.gear("Legendary")
        name_apart(state, piece)
        state.chest.append(piece)
        table.tell(
            Message(f"The locked chest holds {describe_thing(piece, state.catalogue)}"), to=GM
        )


def rest(player: Character, percent: int, table: Table) -> None:
    if player.health < player.max_health:
        amount = part_of(player, "health", percent) or (0 if player.health else 1)
        if amount:
            heal(player, amount, "rest", table)
        player.health = max(1, player.health)
    shift_energy(player, part_of(player, "energy", percent), "rest", table)
