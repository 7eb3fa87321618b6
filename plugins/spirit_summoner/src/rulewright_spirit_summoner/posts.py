"""How players write a turn, as in `I play Wick Moth, then attack Bo's Cinder Fox.`"""

import re
from collections.abc import Sequence
from typing import ClassVar

from rulewright import Action, Found, Line, Names
from rulewright.toolkit.reading import Deed, Phrasebook, Slot

from .actions import Switch
from .state import HOST, State

_A_SLOT = r"(?:an? |my |the )?(?:active|assist|item)(?: slot| character)?\b"
_INTO = re.compile(r"\b(\w{3,30}) ?(?:-+>|→| into | vs | on (?=[A-Z]))")
_CARD_ACTS = re.compile(r"([\w' ]{1,40}?) (?:hit|ping|zap|heal|ward|buff|target|shoot)s (?=\w)")


class Posts(Phrasebook[State]):
    words: ClassVar[dict[str, str]] = {
        "discard": "drop, lose, let go, scrap, cut, mill",
        "play": """summon, equip, drop, lead, lead with, open with, start with, go with, pick,
            choose, put, put down, put out, lay down, bring out, bring in, send out, send in,
            deploy, assists, items, slam, throw down, starter, opener, place, slot, bench,
            down, open""",
        "promote": "move up, bring up, bump up, send up, step up",
        "switch": "swap, rotate, tag in, sub in, bring in",
        "use": "activate, ping, fire off, trigger",
        "tap": "use, activate, pop, crack, drink",
        "overdrive": "od, ult",
        "attack": "battle, fight, go face, send at",
        "block": "take the block, tank it",
        "order": "standing order, standing orders, always, auto, default",
    }
    unspoken = ("discard", "play", "use", "tap", "promote")
    rewordings: ClassVar[dict[str, str]] = {
        r"\b(?:a )?(?:ward|heal|buff|shield) (?=on\b)": "",
        rf"\b(?:as|is|to|in|into) {_A_SLOT}": "down",
        r"\b(?:comes? in|joins in|in(?=,)|joins the \w+|hits the (?:board|field|table))\b": "down",
        r"\bonto the (?:board|field|table)\b": "down",
        r"\bfrom now on,? (?:\w+ ){0,2}(block|dodge|best)\b": r"order \1",
        r"^(?:assist|item)s?(?=:)": "play",
        r"\b(us\w+) (?:his|her|its) (?:active|ability|effect)\b": r"\1 it",
        r"\b(?:ping|zap)\w* ([\w' ]{1,40}) with it\b": r"use it on \1",
        r"(?<=[,.] )(?:ping|zap) (?![\w' ]{1,40} with )": "use it on ",
        r"\b((?:us|activat)\w+ [\w ]{1,40})['’]s (?:active|ability|effect)\b": r"\1",
        r"\b(block|dodge) (?:everything|every time|from now on|by default)\b": r"order \1",
    }

    def own_names(self) -> list[str]:
        active = self.state.players[self.seat].active
        return [active.name] if active else []

    def reworded(self, line: Line) -> Line:
        """`Wick Moth hits the Ox` is a use of the Moth, and `Widow into Ox` is the battle."""
        spans = super().reworded(line).spans
        for pattern, plain in ((_INTO, self._as_a_battle), (_CARD_ACTS, self._as_use)):
            spans = tuple(span._replace(text=pattern.sub(plain, span.text)) for span in spans)
        return Line(spans)

    def _as_a_battle(self, words: re.Match[str]) -> str:
        return f"{words[1]} attacks " if Names(self.own_names()).short(words[1]) else words[0]

    def _as_use(self, words: re.Match[str]) -> str:
        player = self.state.players[self.seat]
        names = [piece.name for piece in (*player.assists, *player.items)]
        names += [held.name for held in player.hand]
        *lead, last = words[1].split() or [""]
        for name in Names(names).short(last):
            lead = [word for word in lead if word.lower() not in name.lower().split()]
            return " ".join([*lead, "use", name, "on "])
        return words[0]

    def spellings(self, kind: type[Action], slot: Slot, names: dict[str, str]) -> dict[str, str]:
        if kind is Switch:
            # Of two cards, the one that is not in the active slot comes in.
            return {short: name for short, name in names.items() if name not in self.own_names()}
        if slot.name == "target" and self.state.host:
            return names | {self.state.host.name: HOST}
        if slot.name == "card":
            in_play = {p.name for player in self.state.players.values() for p in player.board}
            if self.state.host and self.state.host.name not in in_play:
                return {
                    short: name for short, name in names.items() if name != self.state.host.name
                }
        return names

    def assemble(self, deeds: Sequence[Deed]) -> list[Found]:
        return [self._with_owner(deed.action) for deed in deeds]

    def _with_owner(self, action: Action) -> Action:
        """The report names a card's owner, though the post need not."""
        fields = dict(action)
        if "target" not in fields or fields["target"] or not fields["card"]:
            return action
        owners = [seat for seat, side in self.state.players.items() if side.piece(fields["card"])]
        return type(action)(**fields | {"target": owners[0]}) if len(owners) == 1 else action
