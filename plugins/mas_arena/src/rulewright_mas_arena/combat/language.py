"""The Arena's own words in the language of effects, and the columns that are written in it."""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated

from rulewright import dice, read_by
from rulewright.toolkit.effects import Entry, Language, Status, StatusWords, Verb

from .properties import PROPERTIES
from .short_forms import in_full

KINDS = ("primary", "secondary", "unique", "skill", "strong", "active")

_SENDING = "teleport|banish|send|push|shove|knock|blow|throw"
_DEEDS = (
    Verb(
        "push",
        "push|shove|knockback away|back?, knock|blow|throw back|away",
        "{who} {is} pushed to the next area",
        hostile=True,
    ),
    Verb("pull", "pull|drag area?", "{who} {is} pulled to {me}", hostile=True),
    Verb("join", "teleport|jump|leap|dash|blink area?", "{me} go{my_es} to {whom}", hostile=True),
    Verb("scatter", f"{_SENDING}|jump|blink random area", "{who} {is} sent to a random area"),
    Verb(
        "drift",
        f"{_SENDING} random? neighbouring|neighboring|adjacent area",
        "{who} {is} sent to a random neighbouring area",
        hostile=True,
    ),
    Verb(
        "send",
        "send|banish|teleport|throw",
        "{who} {is} sent to {name}",
        named="needed",
        names="area",
    ),
    Verb(
        "swap places",
        "swap|switch|trade place|area|position",
        "{me} swap{my_s} areas with {whom}",
        hostile=True,
    ),
    Verb(
        "restore ap",
        "skill? restore|gain|give|refund|recover|regain ap",
        "{who} regain{s} {amount} AP in each skill but the Strong Move",
        amount="needed",
    ),
    Verb(
        "restore all ap",
        "all|every|each skill restore|gain|refund|recover|regain ap",
        "{who} regain{s} {amount} AP in each skill, the Strong Move too",
        amount="needed",
    ),
    Verb(
        "drain ap",
        "drain|lose|remove ap",
        "{whose} last skill loses {amount} AP",
        amount="needed",
        hostile=True,
    ),
    Verb(
        "restore strong",
        "restore|refresh|recharge strong move?",
        "{whose} Strong Move is ready again",
    ),
    Verb(
        "challenge",
        "challenge|force duel?, start duel",
        "{me} begin{my_s} a duel with {whom}, who cannot escape",
        hostile=True,
    ),
    Verb(
        "ready overdrive", "restore|refresh|recharge overdrive", "{whose} Overdrive is ready again"
    ),
    Verb("end overdrive", "end|cancel overdrive", "{whose} Overdrive ends", hostile=True),
    Verb(
        "scan",
        "scan|scout|spy|inspect sheet?, see|read sheet",
        "{me} see{my_s} {whose} sheet",
        hostile=True,
    ),
    Verb("expose", "reveal property", "{whose} properties are made public", hostile=True),
)


def _stat(
    name: str, words: str, says: str, unit: str, *, hostile: bool = False, plans: bool = False
) -> Verb:
    return Verb(name, words, says, "stat", "needed", hostile=hostile, unit=unit, plans=plans)


_STATS = (
    _stat(
        "vp cost", "skill? vp? cost", "{whose} skills cost {change}", "VP", hostile=True, plans=True
    ),
    _stat(
        "action time",
        "action|skill|cast? take? time, action|skill take? second, action take",
        "{whose} skills take {change} time",
        "seconds",
        hostile=True,
        plans=True,
    ),
    _stat(
        "dodge chance", "dodge chance|rate?, evasion", "{whose} chance to dodge is {change}", "%"
    ),
    _stat("dodge units", "dodge unit", "{who} {has} {change} dodge unit{plural}", ""),
    _stat("block", "block strength|reduction|stop?", "{whose} block stops {change} of a hit", "%"),
    _stat(
        "vp recovery",
        "vp recovery|regen|regeneration",
        "{who} recover{s} {change} after each {round}",
        "VP",
    ),
    _stat("dp earned", "dp earned|gained", "{who} earn{s} {change} from each duel", "DP"),
    _stat(
        "overdrive upkeep",
        "overdrive upkeep|drain",
        "{whose} Overdrive costs {change} each {round}",
        "VP",
        hostile=True,
    ),
    _stat("duel length", "duel length, duel last round?", "{whose} duels last {change}", "turns"),
    Verb(
        "hits",
        "hit count",
        "{whose} attack hits {change} time{plural}",
        "stat",
        "needed",
        side="attack",
    ),
)

_FLAGS = (
    Verb(
        "spread", "hit|affect|strike", "this skill hits {whom}", "flag", hostile=True, points=True
    ),
    Verb(
        "range",
        "any area, range|ranged|reach area?, long range",
        "{whose} attack can reach any area",
        "flag",
        side="attack",
    ),
    Verb(
        "leap",
        "move|jump|teleport|leap|dash|blink any area, move|jump|teleport anywhere",
        "{who} may move to any area",
        "flag",
    ),
    Verb(
        "imbue",
        "imbue, attack become|count property?",
        "{whose} attack counts as {name}",
        "flag",
        named="needed",
        among=PROPERTIES,
        side="attack",
    ),
    Verb(
        "neutral",
        "ignore property|resistance|immunity",
        "{whose} attack ignores resistances and immunities, but not weaknesses",
        "flag",
        side="attack",
    ),
    Verb(
        "become",
        "become|change property?",
        "{who} count{s} as {name} only",
        "flag",
        named="needed",
        among=PROPERTIES,
        plans=True,
    ),
    Verb(
        "add property",
        "add|gain property",
        "{who} count{s} as {name} too",
        "flag",
        named="needed",
        among=PROPERTIES,
    ),
    Verb(
        "delay",
        "delay action? second",
        "{whose} action is put off by {amount} seconds",
        "flag",
        "needed",
        hostile=True,
        once=True,
    ),
    Verb(
        "seal",
        "seal|disable|lock",
        "{who} cannot use {name}",
        "flag",
        named="needed",
        names="skill",
        hostile=True,
        plans=True,
    ),
    Verb(
        "unlock",
        "unlock|unseal skill?, gain|grant skill",
        "{who} may use {name}",
        "flag",
        named="needed",
        names="skill",
        plans=True,
    ),
    Verb(
        "copy",
        "copy|mimic|learn last? skill",
        "{me} may use {whose} last skill",
        "flag",
        hostile=True,
        plans=True,
        points=True,
    ),
    Verb(
        "second action",
        "act twice|again, second action",
        "{who} may take a second action",
        "flag",
        plans=True,
    ),
    Verb(
        "taunt",
        "taunt|taunted|provoke",
        "{whose} attacks go to {me}",
        "flag",
        hostile=True,
        plans=True,
    ),
    Verb(
        "wild",
        "attack go astray",
        "{whose} attacks go to somebody at random",
        "flag",
        hostile=True,
        plans=True,
    ),
    Verb("no ap", "no|0 ap cost|use, free ap", "{whose} skills use no AP", "flag", plans=True),
    Verb(
        "goes first", "go|act|strike|start first", "{who} take{s} the first turn of a duel", "flag"
    ),
    Verb(
        "cannot regen",
        "cannot regen|rest",
        "{who} cannot use Regen",
        "flag",
        hostile=True,
        plans=True,
    ),
    Verb(
        "cannot be moved",
        "cannot moved|pushed|pulled, immovable",
        "{who} cannot be moved by others",
        "flag",
    ),
    Verb(
        "cannot duel",
        "cannot duel|challenge",
        "{who} cannot duel",
        "flag",
        hostile=True,
        plans=True,
    ),
    Verb("cannot escape", "cannot escape", "{who} cannot escape", "flag", hostile=True, plans=True),
    Verb(
        "cannot overdrive",
        "cannot use|enter? overdrive",
        "{who} cannot declare Overdrive",
        "flag",
        hostile=True,
        plans=True,
    ),
    Verb(
        "cannot be challenged",
        "cannot challenged|duelled|dueled",
        "{who} cannot be challenged",
        "flag",
    ),
    Verb("require", "require", "this skill can be used", "flag"),
    Verb("locked", "locked", "this skill is locked until an effect unlocks it", "flag"),
    Verb("friendly-fire", "friendly fire", "this skill may be aimed at a dungeonmate", "flag"),
)

_SHORTHANDS = {
    "boost {who} {number}": "{who} deal +{number}% damage",
    "shield {who} {number}": "{who} take -{number}% damage from hits",
    "evade {who} {number}": "{who} dodge units +{number}",
    "cooldown of? {number} round?": 'seal self "this skill" for {number}',
    "{number} round? cooldown": 'seal self "this skill" for {number}',
    "hit|strike {number} times": "hit count = {number}",
    "hit|strike twice": "hit count = 2",
    "hit|strike {amount} times": "hit count = {amount}",
    "{amount} hit": "hit count = {amount}",
    "aoe": "hits all foes",
    "area attack|damage": "hits all foes",
    "extra|additional|second action": "act again",
    "act twice": "act again",
    "act twice each|per round": "act again",
    "ap cost is? 0": "no ap cost",
    "free": "-100% vp cost",
    "skill? cost no|0 vp": "-100% vp cost",
    "self destruct": "kill self",
}

_TAGS = {name: Entry(name, name) for name in PROPERTIES} | {
    "Firearm": Entry("firearm|gun", "Firearm"),
    **{
        kind: Entry(f"{kind} move?", f"a {kind} move")
        for kind in ("primary", "secondary", "unique", "strong")
    },
    "blocking": Entry("blocking|blocked", "blocking"),
    "dodging": Entry("dodging", "dodging"),
    "guarding": Entry("guarding|defending", "blocking or dodging"),
    "attacking": Entry("attacking", "attacking"),
    "resting": Entry("resting|regenerating, using regen", "using Regen"),
    "acted": Entry("already? acted this round, already? acted", "has acted this {round}"),
    "first": Entry("first, act|hit|strike|attack first", "the first to act in this {round}"),
    "overdriven": Entry("in overdrive, overdrive", "in Overdrive"),
    "duelling": Entry("in duel, duel|duelling|dueling", "in a duel"),
    "moved": Entry("moved last round, moved", "new to the area"),
    "last ap": Entry("this|it? is? on? last ap|use, no ap left?", "on this skill's last AP"),
    "disturbed": Entry(
        "damaged|hit|hurt while|during casting|charging|cast, "
        "take damage while|during casting|charging|cast",
        "damaged while casting it",
    ),
    "creature": Entry("creature|summoned", "a creature"),
}

LANGUAGE = Language(
    round="chapter",
    meters={
        "hp": Entry("hp", "HP"),
        "vp": Entry("vp|mana", "VP"),
        "dp": Entry("dp", "DP"),
        "threshold": Entry("damage? threshold", "Damage Threshold"),
        "overdrive_vp": Entry("overdrive vp", "Overdrive VP"),
    },
    verbs=(*_DEEDS, *_STATS, *_FLAGS),
    triggers={
        "rests": Entry("use? regen|rest", "{who} use{s} Regen"),
        "overdrive starts": Entry(
            "overdrive start|begin, enter|entering|activate|activating overdrive",
            "{whose} Overdrive starts",
        ),
        "overdrive ends": Entry("overdrive end", "{whose} Overdrive ends"),
        "duel starts": Entry("duel start|begin, enter|start duel", "{who} begin{s} a duel"),
        "duel ends": Entry("duel end, duel", "{who} finish{es} a duel"),
        "intermission": Entry("intermission", "an Intermission comes"),
    },
    groups={
        "creatures": Entry("my|your creature|summon|minion|pet", "each of your creatures"),
        "master": Entry("my|its? master|owner|summoner", "its master"),
    },
    values={
        "wait": Entry("second waited, wait time?", "the seconds that {who} waited"),
        "fallen": Entry(
            "fallen|eliminated player|players?, players out", "the players who are out"
        ),
        "standing": Entry("player|players left|standing|alive|remaining", "the players still in"),
        "ap": Entry("ap", "this skill's AP before its use"),
        "distance": Entry("distance", "the steps between your area and the target's"),
    },
    tags=_TAGS,
    statuses=(
        Status("slow", "+3 seconds action time", 2, aliases=("slowed",)),
        Status("haste", "half action time", 2, aliases=("hasted",)),
        Status("confusion", "attacks go astray", 1, aliases=("confuse", "confused")),
    ),
    statuses_said={
        "slow": StatusWords("slowed"),
        "haste": StatusWords("hasted"),
        "confusion": StatusWords("confused"),
    },
    rewrite=in_full,
    shorthands=_SHORTHANDS,
    names_said={
        "last_skill": "{whose} last skill",
        "this_skill": "this skill",
        "random_skill": "a random skill",
    },
    without=("attack rolls", "initiative rolls"),
    of_the_skill=("spread", "require", "locked", "friendly-fire"),
)

IN_ROUNDS = replace(LANGUAGE, round="round")
"""The same, for a game whose fights have rounds and not chapters."""

Effects = Annotated[str, read_by(LANGUAGE.read)]
Amount = Annotated[str, read_by(LANGUAGE.amount)]
"""A number, dice or words, such as `30 + 2d10`, `target.hp / 10` or `20 + 40 per charge`."""

_MIDDLING = {
    "hp": 163,
    "max_hp": 293,
    "missing_hp": 130,
    "vp": 59,
    "max_vp": 101,
    "dp": 47,
    "damage": 45,
}


@lru_cache(maxsize=4096)
def usual(notation: int | str) -> float:
    """About what an amount comes to, between two middling fighters. It tells a heal from a hit."""
    if isinstance(notation, int):
        return notation
    expression, source = dice.parse(notation), dice.Seeded(0)
    values = {name: _MIDDLING.get(name.partition(".")[2], 1) for name in expression.names}
    return sum(dice.roll(expression, values, source).total for _ in range(16)) / 16
