"""The GM's calculators, which need no game."""

from pathlib import Path
from random import Random
from typing import Annotated, cast

from rulewright import Block, Game, InputError, Names, Report, Text

from .describe import card, enemy_data, enemy_words, thing_data, thing_words
from .events import Reckoning
from .rules.hits import ATTRIBUTE_FOR, armor_term, attribute_term, chances, ranged_miss, spirit_cost
from .setup.rows import Options
from .setup.spawn import Spawner, tell_apart
from .vocabulary import HIGHEST, HIGHEST_LEVEL, MOD_COUNTS, AttackKind, Quality

MOST_SPAWNED = 100_000
_SPAWNS = {name: name for name in ("enemy", "party", "weapon", "armor", "loot")}


def damage(
    *,
    kind: Annotated[str, "melee, ranged, unarmed or spell."],
    base: Annotated[int, "The weapon's or the spell's damage."] = 0,
    attribute: Annotated[int, "Strength; aim, if ranged; spirit, for a spell."],
    armor: Annotated[int, "The target's percent against this damage type."] = 0,
    plain: Annotated[bool, "The spell is cast without spirit."] = False,
    half: Annotated[bool, "Bare hands do half strength, as with the option bare_hands."] = False,
) -> Report:
    """The damage of one hit, with its working.

    Example: rulewright spx damage --kind melee --base 35 --attribute 16
    """
    attack = cast(AttackKind, Names(list(ATTRIBUTE_FOR)).find(kind, "kind of attack"))
    _check_range(0, HIGHEST, base=base, attribute=attribute)
    _check_range(0, 100, armor=armor)
    if attack == "unarmed" and base:
        raise InputError("--base: bare hands have none. Leave it out, or use --kind melee.")
    if plain and attack != "spell":
        raise InputError("--plain is for --kind spell.")
    if half and attack != "unarmed":
        raise InputError("--half is for --kind unarmed.")
    share = "half" if half else "full"
    terms = [] if plain else [attribute_term(attack, attribute, bare_hands=share)]
    if armor:
        terms.append(armor_term(armor))
    hit = Reckoning(source=None, target="", base=base, terms=terms)
    hit.amount = hit.rounded(hit.exact())
    energy = spirit_cost(attribute) if attack == "spell" and not plain else 0
    cost = f", for {energy} more energy" if energy else ""
    words = f"{hit.amount} damage{cost}: {hit.working()}"
    data = {"damage": hit.amount, "extra_energy": energy, "working": hit.working()}
    return Report([Text(words)], data)


def hit(
    *,
    quickness: Annotated[int, "The attacker's."],
    dexterity: Annotated[int, "The defender's."],
    ranged: Annotated[bool, "The weapon is ranged, so dexterity cannot make it miss."] = False,
    miss: Annotated[int | None, "A ranged weapon's own percent to miss."] = None,
    training: Annotated[int, "Ranks of training with that kind of ranged weapon."] = 0,
) -> Report:
    """The chances of a miss and of a critical, in percent.

    Example: rulewright spx hit --quickness 30 --dexterity 18
    """
    _check_range(0, HIGHEST, quickness=quickness, dexterity=dexterity, training=training)
    _check_range(0, 100, miss=miss)
    if ranged or training or miss is not None:
        miss = ranged_miss(miss or 0, training, Options().specialisation)
    odds = chances(quickness, dexterity, miss)
    return Report([Text(f"{odds.miss}% miss, {odds.critical}% critical")], odds._asdict())


def spawn(
    what: Annotated[str, "enemy, party, weapon, armor or loot."],
    *,
    level: Annotated[int, "How strong."] = 1,
    quality: Annotated[str | None, "normal, exemplar or legendary; else by chance."] = None,
    count: Annotated[int | None, "How many; for a party, its size."] = None,
    seed: Annotated[int | None, "The same seed gives the same result."] = None,
    setup: Annotated[Path | None, "Draw on this setup's tables."] = None,
) -> Report:
    """Enemies as stat blocks, or items.

    Example: rulewright spx spawn party --level 3
    """
    what = Names(_SPAWNS | {"armour": "armor", "enemies": "enemy"}).find(what, "thing to spawn")
    _check_range(1, HIGHEST_LEVEL, level=level)
    _check_range(1, MOST_SPAWNED, count=count)
    grade = cast(Quality, Names(list(MOD_COUNTS)).find(quality, "quality")) if quality else None
    state = Game.new("spx", setup).state
    source = Spawner(state.catalogue, state.rules, Random(seed).choice, level)
    blocks: list[Block]
    if what in ("enemy", "party"):
        if grade:
            raise InputError("--quality is for items. An enemy has a --level.")
        foes = (
            source.party(count) if what == "party" else [source.enemy() for _ in range(count or 1)]
        )
        tell_apart(foes)
        spawned = [enemy_data(foe, source.catalogue) for foe in foes]
        blocks = [line for foe in spawned for line in card(enemy_words(foe))]
    else:
        make = getattr(source, what)
        spawned = [thing_data(make(grade), source.catalogue) for _ in range(count or 1)]
        blocks = [Text(thing_words(item), "item") for item in spawned]
    return Report(blocks, {"spawned": spawned})


def _check_range(least: int, most: int, **options: int | None) -> None:
    for name, value in options.items():
        if value is not None and not least <= value <= most:
            raise InputError(f"--{name} is from {least} to {most:,}, not {value}.")
