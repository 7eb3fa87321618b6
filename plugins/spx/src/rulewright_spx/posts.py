"""How a post names its action amid the story."""

import re
from collections.abc import Sequence
from typing import ClassVar, cast

from rulewright import Action, Found, Line, Refused, Unclear
from rulewright.toolkit.reading import Deed, Phrasebook, Slot

from .actions import COMBAT, Buy, Equip, Give, Raise, Sell, Use
from .state import State
from .vocabulary import ATTRIBUTE_SPELLINGS, Attribute

_ATTRIBUTE = f"(?:{'|'.join(ATTRIBUTE_SPELLINGS)})"
_RISE = re.compile(
    rf"\b({_ATTRIBUTE}):? (?:from )?(\d{{1,6}})? ?(?:-+>|→|(?:up )?to) ?(\d{{1,6}})", re.I | re.A
)
_JUST_ONE = re.compile(r"(?i)\b(?:x?1x?|one|an?|all)\b")
_ONE_POINT = re.compile(r"(?i)\b(?:1|one|a point)\b|^\W*raise \w+\W*$")
_NO_SPIRIT = (
    r"(?:without|no[nt]?|w/o|skip|don.?t)[ -](?:\w+ ){0,2}?spirit\b(?! dust)(?:[ -](?:bo|enh)\w+)?"
)


class Posts(Phrasebook[State]):
    words: ClassVar[dict[str, str]] = {
        "attack with fists": "punch, kick, headbutt",
        "loot": "take, grab, pick up, claim, pocket, dibs, call dibs, snag, nab, scoop up",
        "use": """apply, insert, drink, swallow, eat, take, down, chug, gulp, quaff, crack, crush,
            heal, patch up, coat, smear, rub, spread, sprinkle, pour, throw, toss, lob, hurl,
            feed, give, slather, send, fling""",
        "attack": "throw, maul, rush, send, put an arrow, let fly",
        "equip": "wield, wear, put on, switch to, swap to, go back to, strap on",
        "give": "hand, hand over, pass, lend, pay",
        "drop": "leave, put down, discard",
        "wipe": "clean off, wipe off",
        "shift": "transform, shapeshift, change form, wolf out, go wolf, revert",
        "move back": "fall back, step back, back up, back off, drop back, pull back, back away",
        "move front": "move up, move forward, step up, step forward, advance",
        "move": "go, step, drop, head, get, slip, shift, run, switch, retreat",
        "move across": "cross, cross over",
        "retreat": "flee, escape, run, run away, run for it, withdraw, bail, disengage",
        "rejoin": "come back, return, get back in",
        "jump": "leap, vault",
        "pass": "wait, hold, hold my action",
        "raise": """put, add, increase, boost, bump, dump, spend, invest, level, up, sink, stick,
            allocate""",
        "learn": "upgrade, rank up, level, level up, raise, train, unlock, buy",
        "train": "trade in, trade, convert, cash in, exchange",
        "ready": "ready up, good to go, all set, all done, done here, im done",
    }
    unspoken = ("raise", "loot", "learn")
    rewordings: ClassVar[dict[str, str]] = {
        rf"\(?\b{_NO_SPIRIT}\)?|\b(?:un(?:boost|enhanc)ed|base version)\b": " plain",
        r"\b(?:jump|leap|climb)(s?|ing)(?: up)? (?:on)?to (?:the )?high\b": r"retreat\1 to high",
        r"\bready (?:for (?:the )?next \w+|to go|to move on|when \w+ (?:are|is))": "ready",
        r"^(\W*(?:I )?)draw\b": r"\1equip",
        r"^(\W*)(\w+(?: \w+)?) back in hand\b": r"\1equip \2",
        r"\bpick(s?) (?=[\w ]{1,40} (?:out of|from) )": r"loot\1 ",
        r"\bgo(?:es|ing)? were\b": "shift to were",
        r"\b(wip\w+) (?:off )?(?:the |my )?(?:\w+ )?gel\b": r"\1",
        r"\bskill point(?::|,?(?: \w+){0,4}? (?:in|into|on|for|to upgrade)) ": ", learn ",
        r"\bunarmed\b|\bbare-?handed\b": "fists",
        r"(?<=\d )quick\b|\bquick(?= \+?\d| by\b)": "quickness",
        # Commas, for `str 3 dex 2` and `3 in str 2 in dex`.
        rf"\b({_ATTRIBUTE} \+?\d+) (?={_ATTRIBUTE} \+?\d)": r"\1, ",
        rf"(\d (?:\w+ ){{0,2}}{_ATTRIBUTE}) (?=\+?\d)": r"\1, ",
        r"\b(?:were|wolf|human|normal) ?(?:wolf )?form\b": "form",
    }

    def reworded(self, line: Line) -> Line:
        spans = super().reworded(line).spans
        return Line(tuple(s._replace(text=_RISE.sub(self._as_points, s.text)) for s in spans))

    def _as_points(self, rise: re.Match[str]) -> str:
        """`Aim 13 -> 18` is five points, and so is `aim to 18` on a sheet that has 13."""
        attribute = cast(Attribute, ATTRIBUTE_SPELLINGS[rise[1].lower()])
        now = self.state.players[self.seat].attributes[attribute]
        return f"{rise[1]} {int(rise[3]) - int(rise[2] or now):+}"

    def spellings(self, kind: type[Action], slot: Slot, names: dict[str, str]) -> dict[str, str]:
        """`The hound` is the only one that still stands."""
        standing = [name for name, foe in self.state.enemies.items() if foe.fighting]
        if slot.name not in ("target", "over"):
            return names
        for name in standing:
            unnumbered = name.rstrip("0123456789 ")
            if unnumbered != name and sum(other.startswith(unnumbered) for other in standing) == 1:
                last_word = unnumbered.split()[-1]
                names = {unnumbered: name, last_word: name} | names
        return names

    def assemble(self, deeds: Sequence[Deed]) -> list[Found]:
        actions = [deed.action for deed in deeds]
        # To attack with a weapon is to take it in hand.
        wielded = [getattr(action, "with_", None) for action in actions]
        actions = [a for a in actions if not (isinstance(a, Equip) and a.gear in wielded)]
        self._check_gifts(actions)
        self._check_points(deeds)
        for deed in deeds:
            _check_the_count(deed)
        count = sum(type(action) in COMBAT for action in actions)
        if self.state.battle and count > 1:
            reason = f"A post has one attack, skill or item, and this has {count}."
            raise Refused(f"{reason} Post one of them again.", public=True)
        return list(actions)

    def _check_gifts(self, actions: Sequence[Action]) -> None:
        """In a fight, to give somebody a capsule is as often to use it on them."""
        items = self.state.catalogue.items if self.state.battle else ()
        guess = [
            Use(what=a.thing, target=a.player) if isinstance(a, Give) and a.thing in items else a
            for a in actions
        ]
        if guess != list(actions):
            raise Unclear("It may be a gift, or a use of the item.", public=True, guess=guess)

    def _check_points(self, deeds: Sequence[Deed]) -> None:
        """`Raise aim` is one point, as for `act`. `Points into aim` does not say how many."""
        raises = [(d.action, d.text) for d in deeds if isinstance(d.action, Raise)]
        free = self.state.players[self.seat].attribute_points - sum(a.points for a, _ in raises)
        vague = [a for a, text in raises if a.points == 1 and not _ONE_POINT.search(text)]
        if vague and free > 0 and not any("each" in text for _, text in raises):
            whole = Raise(attribute=vague[0].attribute, points=free + 1)
            guess = [whole if deed.action is vague[0] else deed.action for deed in deeds]
            raise Unclear(
                "It does not say how many points.", public=True, guess=() if vague[1:] else guess
            )


def _check_the_count(deed: Deed) -> None:
    """`Give Bo my credits` is not one credit."""
    action = deed.action
    if not isinstance(action, Buy | Sell | Give) or action.count > 1:
        return
    plural = (
        "credits|gold" if action.thing == "credits" else re.escape(f"{action.thing.split()[-1]}s")
    )
    if re.search(rf"(?i)\b(?:{plural})\b", deed.text) and not _JUST_ONE.search(deed.text):
        raise Unclear("It does not say how many.", public=True)
