"""Reading a post, in which a bold line names the action amid the story."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from rulewright import Action, Line, Names, Post, Refused, Style, Unclear, parse_action

from .actions import COMBAT
from .choices import FISTS
from .rules.deeds import DEEDS
from .state import State

LONGEST = 300
"""Longer bold text is story."""

_VERBS = {kind.verb: kind.verb for kind in DEEDS} | {
    **dict.fromkeys("strike hit slash stab swing cut smash shoot punch kick".split(), "attack"),
    **dict.fromkeys("apply insert drink".split(), "use"),
    **dict.fromkeys("take grab".split(), "loot"),
    **dict.fromkeys("wield wear draw".split(), "equip"),
    **dict.fromkeys("flee escape run".split(), "retreat"),
    "wait": "pass",
    "leap": "jump",
    "upgrade": "learn",
}
_LABEL = re.compile(r"^\W*(?:(?:my\s+)?(?:action|skill|item|turn)\s*\d?\s*[:–—-])?\W*", re.I)
_TARGET = re.compile(r"\W*target\s*[:–—-](.+)", re.I)
_SUBJECT = re.compile(r"^(?:i(?:['’]ll|\s+will)?|s?he|they)\s+", re.I)
_THEN = re.compile(r"\s*(?:[;,.!]\s*(?:and\s+)?(?:then\s+)?|\s(?:and\s+then|and|then)\s+)", re.I)
_REWORDINGS = [
    (re.compile(pattern, re.I), plain)
    for pattern, plain in (
        (r"\s(?:my|his|her|their|an?)(?=\s)", ""),
        (r"^(retreat)\b.*\bhigh\b.*", r"\1 high"),
        (r"^(retreat) (?:away|off|for it)$", r"\1"),
        (r"^(attack .*) using ", r"\1 with "),
        (r"^(attack .*) \((?:with )?(.+)\)$", r"\1 with \2"),
        (r"^(stay) by .*|^(wipe) .*\bgel\b.*|^(shift) (?:in)?to .*", r"\1\2\3"),
        (r"^(move .*) row$", r"\1"),
        (r"^(raise .*) (?:by |\+)(\d+)$", r"\1 \2"),
        (r"\s*\(plain\)", " plain"),
    )
]


def read_post(state: State, post: Post) -> list[Action]:
    reader = _Reader(state, post)
    lines = [line for line in post.lines if line.text.strip()]
    actions = [action for line in lines for action in reader.in_bold(line)]
    count = sum(type(action) in COMBAT for action in actions)
    if reader.doubts and not count:
        raise reader.doubts[0]
    if not actions:
        return reader.unmarked(lines)
    if state.battle and count > 1:
        raise Refused(
            f"A post has one attack, skill or item, and this has {count}. Post one of them again.",
            public=True,
        )
    return actions


class _Reader:
    def __init__(self, state: State, post: Post) -> None:
        self.state, self.post = state, post
        player = state.players[post.seat]
        self.usable = Names([*player.skills, *player.pack.items])
        self.doubts: list[Unclear] = []
        """Bold such as "Take that!", which is story if the post has its action elsewhere."""

    @cached_property
    def enemies(self) -> Names:
        """Also `Hound 2` for Ash Hound 2, and `Hound` where only one is standing."""
        meanings = defaultdict(list)
        for name, foe in self.state.enemies.items():
            words = name.split()
            for ending in (words, words[:-1]) if foe.fighting and words[-1].isdigit() else (words,):
                for at in range(len(ending)):
                    meanings[" ".join(ending[at:])].append(name)
        short = {
            short: names[0]
            for short, names in meanings.items()
            if len(names) == 1 and not short.isdigit() and not self.post.roster.players.exact(short)
        }
        return Names(short | {name: name for name in self.state.enemies})

    def in_bold(self, line: Line) -> Iterator[Action]:
        """Bold counts where it opens a sentence. In the middle of one, it may be only stress."""
        spans = [span for span in line.spans if not span.style & Style.NOT_SAID]
        before = ""
        for number, span in enumerate(spans):
            lead = re.split(r"[.!?…\"”]\s", before[-LONGEST:])[-1]
            before += span.text
            if (
                span.style != Style.BOLD
                or len(span.text) > LONGEST
                or self.bare(f"{lead} x") != "x"
            ):
                continue
            rest = "".join(later.text for later in spans[number + 1 : number + 3])
            tail = re.split(r"[.!?,]", rest[:LONGEST])[0]
            if span.text.rstrip().endswith((".", "!")) or not any(map(str.isalnum, tail)):
                yield from self.action_or_story(span.text, line)
            else:
                # Only part is bold, as in "**Attack** the Ash Hound".
                whole = self.tried(span.text + tail, line)
                yield from whole or (
                    self.action_or_story(span.text, line) if " " in span.text.strip() else ()
                )

    def action_or_story(self, text: str, line: Line) -> list[Action]:
        """What begins with one of the rules' own words, or is nearly right, must be an action."""
        try:
            return self.actions(text, line)
        except Unclear as unclear:
            stem = _stem(self.bare(text))
            if _VERBS.get(stem, "") == stem or "Did you mean" in unclear.reason or self.aims(text):
                raise
            self.doubts.append(unclear)
            return []

    def aims(self, text: str) -> bool:
        """Whether it ends in an enemy's name, after other words."""
        words = self.bare(text).split()
        if self.enemies.starting(" ".join(words[words[:1] in (["The"], ["the"]) :])):
            return False
        endings = (" ".join(words[at:]) for at in range(1, len(words)))
        return any(len(ending) > 2 and self.enemies.starting(ending) for ending in endings)

    def unmarked(self, lines: list[Line]) -> list[Action]:
        """A post that is nothing but an action needs no bold. Amid story, one is put to the GM."""
        for line in lines:
            if len(lines) == 1 and not line.bold and (found := self.tried(line.text, line)):
                return found
            if any(self.tried(text, line) for text in (line.text, *line.bold)):
                raise Unclear(
                    "This may be an action. If so, put it in bold on a line of its own.",
                    public=True,
                    line=line.text,
                )
        for line in lines:
            if any(self.aims(text[:LONGEST]) for text in line.bold if "?" not in text):
                advice = "This names an enemy, but no action. Begin with attack, or with a skill."
                raise Unclear(advice, public=True, line=line.text)
        return []

    def tried(self, text: str, line: Line) -> list[Action]:
        try:
            return self.actions(text, line) if len(text) <= LONGEST else []
        except Unclear:
            return []

    def actions(self, text: str, line: Line) -> list[Action]:
        """Nothing, if the text does not begin like an action."""
        if text.rstrip().endswith("?"):
            return []
        orders: list[str] = []
        for part in _THEN.split(text):
            if order := self.order(part):
                orders.append(order)
            elif orders:
                orders[-1] += f" {part}"
            elif part.strip():
                self.check_slip(part, line)
                return []
        return [self.parse(order, line) for order in orders]

    def bare(self, text: str) -> str:
        """Without a label, and without "I" or the poster's name."""
        words = _SUBJECT.sub("", _LABEL.sub("", text)).split()
        for count in (3, 2, 1):
            name = " ".join(words[:count]).rstrip(":")
            if len(words) > count and self.post.roster.players.same(name) == self.post.seat:
                return " ".join(words[count:])
        return " ".join(words)

    def order(self, text: str) -> str | None:
        """The text as `act` would take it, if it begins with a verb, a skill or an item."""
        words = re.sub(r"(?::\w+:|[^\w)])+$", "", self.bare(text)).split()
        if any(self.usable.exact(" ".join(words[:count])) for count in range(1, 6)):
            return " ".join(["use", *words])
        if not (stem := _stem(" ".join(words))):
            return None
        return " ".join([_VERBS[stem], *words[1:], *["with", FISTS] * (stem in ("punch", "kick"))])

    def check_slip(self, text: str, line: Line) -> None:
        """A misspelt verb or skill before an enemy's name is not passed over as a title."""
        if not self.aims(text):
            return
        words = self.bare(text).split()
        known = Names([*_VERBS, *self.usable.values])
        for count in (1, 2, 3):
            if known.near(typed := " ".join(words[:count])):
                raise Unclear(known.missing(typed, "action"), public=True, line=line.text)

    def parse(self, order: str, line: Line) -> Action:
        for pattern, plain in _REWORDINGS:
            order = pattern.sub(plain, order.strip())
        post = self.post
        if weapon := self.state.players[post.seat].weapon:
            its_names = (
                "weapon",
                "blade",
                weapon.name,
                self.state.catalogue.kinds[weapon.kind].noun,
            )
            on_it = rf"^(use .+) (?:on|to|onto) (?:the )?(?:{'|'.join(map(re.escape, its_names))})$"
            order = re.sub(on_it, r"\1", order, flags=re.I)
        context = list(DEEDS), self.state, post.seat, post.roster.players, self.enemies
        try:
            return parse_action(order + self.target_for(order), *context)
        except Unclear as unclear:
            raise Unclear(unclear.reason, public=True, line=line.text) from None

    def target_for(self, order: str) -> str:
        """A bare attack, skill or item may have its target on a line of its own."""
        verb, _, rest = order.partition(" ")
        if order == "attack" or (verb in ("use", "cast") and self.usable.exact(rest)):
            for line in self.post.lines:
                if named := _TARGET.fullmatch(line.text):
                    return f" on {named[1]}"
        return ""


def _stem(text: str) -> str:
    """The verb that it begins with, if any."""
    first = text.partition(" ")[0].lower().rstrip(":")
    stems = (first, first.removesuffix("s"), first.removesuffix("es"))
    return next((stem for stem in stems if stem in _VERBS), "")
