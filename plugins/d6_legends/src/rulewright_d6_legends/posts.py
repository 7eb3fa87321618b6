"""Reading a MUSH's commands: `+roll Dodge=15`, `+request Dodge`, `+attack Raider 1`."""

import re
from collections.abc import Callable, Sequence

from rulewright import Action, Names, Post, Remark, Unclear, parse_action

from .actions import Buy, Medal, Request, Roll, RollCode, Turn
from .rules.advancement import named_in
from .rules.rolls import typed_code
from .sheets.catalogue import Catalogue, without_marks
from .sheets.traits import ATTRIBUTES, RATING, SHORT_FORMS
from .state import State

_KINDS = (Roll, RollCode, Medal, Buy, Turn)
_VERBS = {
    **{verb: verb for verb in ("roll", "medal", "request", "buy", "attack", "use", "move", "pass")},
    **dict.fromkeys(("check", "dice"), "roll"),
    **dict.fromkeys(("req", "raise", "learn", "spend", "xp/spend", "xp/request"), "request"),
}
_COMMAND = re.compile(r"(\+?)([a-z]+)(?:/([a-z]+))?:?(?:\s+(.*))?", re.I)
_COMMENT = re.compile(r" (?:#|//|-- ).*")
_FROM = re.compile(rf"(?i) (?:from )?(?:{RATING}) ?(?:to|-+>|→|>) ?(?=(?:{RATING})$)")
_ASIDE = re.compile(r"(?i),? (?:\(\d+ ?xp\)|for \d+ ?xp|please)")
_ASKING = re.compile(r"(?i)^(?:please |i['’]d like to |and )*(?:raise|learn|buy) (?:my )?")
_PROSE = re.compile(r"(?i)[:(] ?(?:i\b(?!-)|because\b|(?:\S+ ){5}[a-z])")
_XP_JOB = re.compile(r"(?:xp|experience)\b.*|(?:spend|advance)\w*(?: xp)?", re.I)


def read_post(state: State, post: Post) -> list[Action | Remark]:
    """A line that begins with `+` is a command. Without it, it is one only if it reads as one."""
    found: list[Action | Remark] = []
    for line in post.lines:
        if not (match := _COMMAND.fullmatch(" ".join(line.text.split()))):
            continue
        try:
            actions = _command(state, post, *match.groups(""))
        except Unclear as unclear:
            if match[1]:
                raise Unclear(unclear.reason, line=line.text) from None
            actions = [Remark(f'"{match[0]}" was taken for talk. {unclear.reason}')]
        for action in actions:
            if isinstance(action, Turn) and found and isinstance(begun := found[-1], Turn):
                medal = begun.medal or action.medal
                found[-1] = Turn(deeds=begun.deeds + action.deeds, medal=medal)
            else:
                found.append(action)
    return found


def _command(
    state: State, post: Post, plus: str, word: str, switch: str, rest: str
) -> Sequence[Action | Remark]:
    """The MUSH's other commands, such as `+who`, hold nothing, and nor does talk."""
    word, switch = word.lower(), switch.lower()
    verb = _VERBS.get(f"{word}/{switch}") or _VERBS.get(word)
    if plus and not verb and (meant := Names(_VERBS).near(word)):
        raise Unclear(f'"+{word}" is not a command. Did you mean "+{meant}"?')
    if not verb or (verb != word and not plus):
        return []
    rest = _COMMENT.sub("", rest).strip().rstrip(".!")
    if verb == "request":
        return _requests(state, post, rest)
    words = f"{verb} {_PLAIN.get(verb, _plain_turn)(rest)}" + " medal" * (switch == "medal")
    foes = Names([name for fight in state.fights for name in fight.foes])
    action = parse_action(words, _KINDS, state, post.seat, post.roster.players, foes)
    if isinstance(action, RollCode):
        # It takes any word, so it has yet to be read.
        typed_code(state, action.what)
    return [action]


def _requests(state: State, post: Post, words: str) -> Sequence[Request | Remark]:
    """`+request Title=Text` files a job, which names the traits on one side or the other."""
    title, _, text = (part.strip() for part in words.partition("="))
    book = state.catalogue
    if text and _XP_JOB.fullmatch(title):
        title = text
    elif re.fullmatch(RATING, text):
        title = f"{title} {text}"
    elif text.endswith("?") or (text and not _mentions_a_trait(title, book)):
        return [Remark(f'A request for the staff, which spends no XP: "{words}"')]
    title = _ASIDE.sub("", title)
    # "Repair: Guns and Ammo" is one specialization.
    items = re.split("[,;]" if re.search("[:(]", title) else ",? and |[,;]", title)
    items = [_FROM.sub(" ", _ASKING.sub("", item.strip())) for item in items]
    for item in items:
        if _PROSE.search(item):
            raise Unclear(f'"{item}" would buy a specialization. Put a reason after "=".')
        named_in(item, state.players[post.seat], book)
    return [Request(what=item) for item in items]


def _mentions_a_trait(words: str, book: Catalogue) -> bool:
    return any(book.names.near(word) for word in (words, *re.findall(r"\w{3,}", words)[:20]))


def _plain_roll(words: str) -> str:
    words = re.sub(r"(?i)\s*(?:with (?:a )?|[+/])medal\b", " medal", words)
    own, *against = re.split(
        r"(?i)=| (?:vs\.?|versus|against|at) |/(?=\d+(?: |$))", words, maxsplit=1
    )
    own = re.sub(r" ?([+-]) ?(?=\d)", r"\1", without_marks(own))
    if not own[:1].isdigit():
        # A skill's roll has its attribute in it already.
        own = re.sub(rf"(?i)^(?:{'|'.join([*ATTRIBUTES, *SHORT_FORMS])}) ?\+ ?(?=[a-z])", "", own)
        own = re.sub(r"(?i)([+-]\d+)d6?\b", r" dice \1", own, count=1)
        own = re.sub(r"(?<!dice )([+-]\d+)\b", r" plus \1", own, count=1)
    return " vs ".join([own, *(other.replace("/", " ", 1) for other in against)])


def _plain_turn(words: str) -> str:
    return re.sub(
        r"(?i)(?:,? (?:and then|and|then)|[;,]) \+?(?=(?:attack|use|move)\b)", ", ", words
    )


_PLAIN: dict[str, Callable[[str], str]] = {
    "roll": _plain_roll,
    "attack": lambda words: _plain_turn(words).replace("=", " with "),
    "use": lambda words: _plain_turn(words).replace("=", " on "),
}
"""From a MUSH's punctuation to the words that `act` takes."""
