"""Reading a MUSH's commands: `+roll Dodge=15`, `+request Dodge`, `+attack Raider 1`."""

import re
from collections.abc import Iterator, Sequence
from typing import ClassVar

from rulewright import Action, Found, Game, Line, Names, Post, Remark, Span, Unclear
from rulewright.toolkit.reading import Deed, Phrasebook, Slot, Unread

from .actions import Attack, Medal, Move, Pass, Pay, Request, Roll, RollCode, Turn, Use
from .rules.advancement import named_in
from .rules.rolls import typed_code
from .sheets.catalogue import without_marks
from .sheets.traits import ATTRIBUTES, RATING, SHORT_FORMS
from .state import State

_COMMAND = re.compile(r"\s*\+([a-z]+)(?:/([a-z]+))?:?(?:\s+(.*))?", re.I)
_OTHER_COMMANDS = {
    **dict.fromkeys(("check", "dice"), "roll"),
    **dict.fromkeys(("req", "raise", "learn", "spend", "xp/spend", "xp/request"), "request"),
    **dict.fromkeys(("request/cancel", "req/cancel", "xp/cancel"), "cancel"),
    **dict.fromkeys(("atk", "shoot", "fire", "hit"), "attack"),
    **dict.fromkeys(("vote/cancel", "vote/remove"), "unvote"),
}
_SWITCHES = {"": "", "medal": "medal", "away": "away", "private": "private", "priv": "private"}
_ONLY_LOOKING = ("list", "help", "status", "view", "info")
_NOT_OF_THE_GAME = """help who where finger sheet xp inv inventory info look glance view list time
    weather mail bb bbread bbpost bbscan job jobs myjobs myjob news events staff ooc ic meetme"""
_SPEECH = re.compile(r"\s*(?:(?:say|page|p|whisper|mutter|think) |\[\w+\] |\[[^\]]*\]\s*$)")
_A_SPOKEN_ORDER = re.compile(r"\s*(?:Request|Buy|Sell|Pay|Give|Vote|Cancel) [^.!]*[.!]")
_ADVICE = re.compile(r"[^+]*\w \+[a-z]")
"""A command in the middle of a sentence is only being spoken of."""
_CHECK = re.compile(r"(?i)\b((?:\w+ )?\w+)(?: (?:check|roll|test)\b|(?= vs\b))")
_DIFFICULTY = re.compile(r"(?i),? \(?((?:very )?(?:easy|moderate|difficult|heroic))\)?\W*$")
_COMMENT = re.compile(r" (?:#|//|-- ).*")
_EQUALS = {"vote": " for ", "sell": " to ", "buy": " from ", "pay": " ", "give": " "}
"""What `=` stands for in a command."""
_FROM = re.compile(rf"(?i) (?:from )?(?:{RATING}) ?(?:to|-+>|→|>) ?(?=(?:{RATING})$)")
_ASIDE = re.compile(
    r"(?i),? (?:\(\d+ ?xp\)|for \d+ ?xp|please|(?:by )?(?:one|1) pip|by (?:one|1)\b)"
)
_ASKING = re.compile(r"(?i)^(?:please |i['’]d like to |and )*(?:raise|learn|buy) (?:my )?")
_PROSE = re.compile(r"(?i)[:(] ?(?:i\b(?!-)|because\b|(?:\S+ ){5}[a-z])")
_XP_JOB = re.compile(
    r"(?i)(?:xp|experience)\b.*|(?:spend|advance|raise|attribute|skill)\w*(?: xp)?"
)
_AGAINST = re.compile(r"(?i)=| (?:vs\.?|versus|against|at|diff(?:iculty)?|dc) |/(?=\d+(?: |$))")
_ANOTHER_SUM = re.compile(
    r"(?i)^(?:hundred|thousand|million|grand|k|each)\b|(?:^|\band |, )(?!for )(?:[\w ]+ )?\d"
)
_IN_A_TURN: tuple[type[Attack | Use | Move | Pass], ...] = (Attack, Use, Move, Pass)


class Posts(Phrasebook[State]):
    words: ClassVar[dict[str, str]] = {
        "request": "raise, learn",
        "move": "advance, close, close in, rush, approach, run",
        "move away": "back away, back off, fall back, retreat, run from, run away, get away",
        "attack": "go in, open up, put a burst, put a round, squeeze off, gun down, spray",
        "use": "put up, raise, throw up, slap, apply",
        "pay": "transfer, wire, hand, send",
        "pass": "hold fire, hold my fire, hold action",
    }
    optional = ("use",)
    rewordings: ClassVar[dict[str, str]] = {
        r"^\s*(?:[:;]|@emit |pose )": "",
        r"\b(?:spend|put) (?:some |my |\d+ )?xp (?:on|into|to raise|to learn)\b": ". I request",
        r"\[[^\[\]]*\bHP\b[^\[\]]*\]": "",
        r"^/me ": "",
        r"\bcharge(s?)(?: across the \w+)?(?: at)?(?= [\w ]{1,30},? and )": r"rush\1",
        r"%[rt]": " ",
        r'^\s*<OOC> [^"]{1,40} says, "(.*)"\s*$': r"\1",
        r"^\s*\+?ooc\b:? ?": "",
    }

    def __init__(self, game: Game, post: Post) -> None:
        super().__init__(game, post)
        self.jobs: tuple[Remark, ...] = ()
        # On a turn in a fight, `mech` is a foe and not the attribute Mechanical.
        self.unspoken = () if self.seat in game.ruleset.waiting_on(self.state) else ("roll",)

    def lines(self) -> Iterator[Line]:
        for line in super().lines():
            if command := _COMMAND.fullmatch(" ".join(line.text.split())):
                yield Line((Span(self._command(*command.groups(""))),))
            elif not any(talk.match(line.text) for talk in (_SPEECH, _A_SPOKEN_ORDER, _ADVICE)):
                yield line

    def reworded(self, line: Line) -> Line:
        """`Dodge check` and `Dodge vs 15` are rolls."""
        line = super().reworded(line)
        if re.search(r"(?i)\+|\broll\w* \w", line.text):
            return line
        return Line(tuple(s._replace(text=_CHECK.sub(self._as_a_roll, s.text)) for s in line.spans))

    def _as_a_roll(self, check: re.Match[str]) -> str:
        *lead, last = check[1].split()
        if self.state.catalogue.names.exact(check[1]):
            return f". roll {check[1]}"
        return (
            " ".join([*lead, ". roll", last])
            if self.state.catalogue.names.exact(last)
            else check[0]
        )

    def spellings(self, kind: type[Action], slot: Slot, names: dict[str, str]) -> dict[str, str]:
        """Talents have everyday names, so outside a command only the author's own count."""
        is_a_command = any("+" in line.text for line in self.post.lines)
        if slot.name != "talent" or is_a_command:
            return names
        return {name: name for name in self.state.players[self.seat].talents}

    def _command(self, word: str, switch: str, rest: str) -> str:
        """The MUSH's own commands, such as `+who`, hold nothing."""
        word, switch = word.lower(), switch.lower()
        if f"{word}/{switch}" in _OTHER_COMMANDS:
            word, switch = f"{word}/{switch}", ""
        verb = _OTHER_COMMANDS.get(word, word)
        verbs = Names([k.verb for k in self.kinds() if k.verb] + [k.verb for k in _IN_A_TURN])
        if not verbs.near(verb) and Names(list(self.state.catalogue.talents)).exact(word):
            return f"+use {word} {rest}"
        if (
            switch in _ONLY_LOOKING
            or verb in _NOT_OF_THE_GAME.split()
            or not (rest or verbs.near(verb))
        ):
            return ""
        if not verbs.near(verb):
            raise Unclear(f'"+{word}" is not a command of this game.', public=True)
        if switch not in _SWITCHES:
            raise Unclear(f'"+{word}" has no switch "/{switch}".', public=True)
        rest = _COMMENT.sub("", rest).rstrip(".!").replace("=", _EQUALS.get(verb, "="), 1)
        if verb == Request.verb and self._is_a_job(rest):
            self.jobs += (Remark(f'A request for the staff, which spends no XP: "{rest}"'),)
            return ""
        return f"+{verb} {rest} {_SWITCHES[switch]}"

    def _is_a_job(self, words: str) -> bool:
        """`+request Title=Text` files a job, which may have nothing to do with XP."""
        title, _, text = (part.strip() for part in words.partition("="))
        if not text or _XP_JOB.fullmatch(title) or re.fullmatch(RATING, text):
            return False
        candidates = (title, *re.findall(r"\w{3,}", title)[:20])
        names = self.state.catalogue.names
        has_a_trait = any(map(names.exact, re.findall(r"\b[A-Z]\w+", text)[:20]))
        return text.endswith("?") or not (has_a_trait or any(map(names.near, candidates)))

    def parse(self, kinds: Sequence[type[Action]], words: str) -> Sequence[Action]:
        verb, _, rest = words.partition(" ")
        if verb == Request.verb:
            return [Request(what=item) for item in self._traits(rest)]
        [action] = super().parse(kinds, f"roll {_plain_roll(rest)}" if Roll in kinds else words)
        if isinstance(action, RollCode):
            # It takes any word, so it has yet to be read.
            typed_code(self.state, action.what)
        if isinstance(action, Pay) and _ANOTHER_SUM.search(action.why):
            raise Unclear(f'"{action.why}" may change the sum, or be another payment.')
        return [action]

    def _traits(self, words: str) -> Iterator[str]:
        title, _, text = (part.strip() for part in words.partition("="))
        if text and _XP_JOB.fullmatch(title):
            title = text
        elif re.fullmatch(RATING, text):
            title = f"{title} {text}"
        title = _ASIDE.sub("", title).removeprefix("my ")
        # "Repair: Guns and Ammo" is one specialization.
        for item in re.split("[,;]" if re.search("[:(]", title) else ",? and |[,;]", title):
            trait = _FROM.sub(" ", _ASKING.sub("", item.strip()))
            if _PROSE.search(trait):
                raise Unclear(f'"{trait}" would buy a specialization. Put a reason after "=".')
            named_in(trait, self.state.players[self.seat], self.state.catalogue)
            yield trait

    def assemble(self, deeds: Sequence[Deed]) -> list[Found]:
        """All that is done in a fight is one turn. A pose rolls and spends nothing."""
        turn = tuple(deed.action for deed in deeds if isinstance(deed.action, _IN_A_TURN))
        others = [deed.action for deed in deeds if not isinstance(deed.action, _IN_A_TURN)]
        if any(deed.in_story and deed.action in others for deed in deeds):
            raise Unclear("This is only in a pose.", public=True, guess=others)
        if [type(action) for action in others] == [Roll, Medal]:
            return [others[0].model_copy(update={"medal": True})]
        if not turn:
            return list(others)
        unspent = [action for action in others if not isinstance(action, Medal)]
        return [*unspent, Turn(deeds=turn, medal=unspent != others)]

    def finish(self, found: list[Found], unread: Sequence[Unread]) -> list[Found]:
        return [*found, *self.jobs]


def _plain_roll(words: str) -> str:
    """From a MUSH's punctuation to the words that `act` takes."""
    words = re.sub(r"(?i)\s*(?:(?:with|using|spending) (?:a )?|[+/])medal\b", " medal", words)
    if not _AGAINST.search(words):
        words = _DIFFICULTY.sub(r" vs \1", words)
    own, *against = _AGAINST.split(re.sub(r"(?i)^(?:for|my|an?) ", "", words), maxsplit=1)
    own = re.sub(r" ?([+-]) ?(?=\d)", r"\1", without_marks(own))
    if not own[:1].isdigit():
        # A skill's roll has its attribute in it already.
        own = re.sub(rf"(?i)^(?:{'|'.join([*ATTRIBUTES, *SHORT_FORMS])}) ?\+ ?(?=[a-z])", "", own)
        own = re.sub(r"(?i)([+-]\d+)d6?\b", r" dice \1", own, count=1)
        own = re.sub(r"(?<!dice )([+-]\d+)\b", r" plus \1", own, count=1)
    return " vs ".join([own, *(other.replace("/", " ", 1) for other in against)])
