"""Finding the words `vote` and `unvote` in a post, and how firmly each is meant."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from rulewright import Line, Span, Style

LONGEST_CALL = 160
_CONTEXT = 60
_NEAR = 40
_WORDS_IN_A_NAME = 3
_BOLD, _PLAIN = Style.BOLD, Style.PLAIN


def _any_of(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


# The word `vote`, piece by piece. `(?-i:...)` is where the case of a letter matters.
_STARTS = _any_of(r"(?<![^\W_])", "(?<=unvote)", r"(?-i:(?<=[a-z\d])(?=V(?i:ote):))")
"""At the start of a word, or glued on as in `unvotevote` and `SørenVote:`."""
_UN = _any_of("u[nm][- ]?", "nu", "in(?=vote)", "u")
_OTHER_PREFIX = _any_of("re", "hammer", "confirm", "random", "omgus") + "-?"
_VOTE = _any_of("v+o+t+e+(?: (?:change|switch)(?=:))?", "v o t e", "(?<=un)voting", "(?<=un)ote")
_SLIP = _any_of(*"veot voet vtoe ovte vot voe vte v[ip0]te vo[ry]t?e votw".split())
_BEFORE_A_COLON = _any_of("(?<!not )voting", "[bcf]?ote", r"(?<![^\s,;])v") + r"(?=\s*:)"
_ODD_LABEL = _any_of(*"voted votes hammer lynch eliminate elim".split()) + r"(?=\s*:)"
_ODD_START = "^" + _any_of("hammer", "lynch", "(?:i['’]?m |i am )?voting") + "(?= )"
_ENDS = _any_of(r"(?![^\W_])", "(?=vote)", "(?-i:(?<=[a-z])(?=[A-Z]))")
_WHOLE_WORD = _any_of(_VOTE, _SLIP, _BEFORE_A_COLON, f"(?P<odd>{_ODD_LABEL}|{_ODD_START})") + _ENDS
_GLUED_TO_A_NAME = "^vote(?=[a-z]{4})"
_COLON = r"\s*" + _any_of(":", ";(?<=vote;)", "-+>", "=", "→")
_KEYWORD = re.compile(
    f"{_STARTS}(?:(?P<un>{_UN})|{_OTHER_PREFIX})?"
    f"(?:{_WHOLE_WORD}|{_GLUED_TO_A_NAME})(?P<colon>{_COLON})?",
    re.I,
)
_ABSTAINS = re.compile(
    r"(?:^|(?<=[.,;!])|(?<=unvote))\s*(?:and |i )?abstain(?:ing)?(?=\s*(?:$|[.,;!]|\(\D))",
    re.I,
)
_NO_LYNCH = re.compile(r"\s*no[ -]?lynch[\s.!]*", re.I)
_LABEL = re.compile(r"(?<![^\W_])vote\s*:\W*$|(?:^|(?<=[.,;!] )|(?<=unvote ))vote $", re.I)
BROKEN_TAG = re.compile(
    r"\[/?(?:(?P<vote>v|vote)|(?P<unvote>uv|unvote)|b|bold)(?:/?\]|[= ]|$)", re.I
)
_LABELLED = re.compile(r"(?<![nu])ote\s*:")
_SENTENCE = re.compile(r"(?:^|[.,;!/&]|\bi |\band )\s?(?:(?:un)?vote\b|abstain\W?$)")
_LAST_SENTENCE = 50
_COMMAND = re.compile(r"\s*(?:##|/)\s?(?=(?:un)?vote\b)", re.I)
_NAMED = re.compile(r"(?<!n)vote\W+\w", re.I)
_CLAUSE_END = re.compile(r".*[.,;:!?/\\&+()\[\]—–…>*-]", re.S)
_WORDS = re.compile(r"[a-z]+")
_FILLERS = frozenset(
    """and so then now ok okay oh well also but anyway anyways thus therefore hence i hereby just
    alright fine yes yeah meh eh hammer confirm confirmed official officially final ebwop omgus
    random rvs pressure policy serious real still again instead actually obviously lol dice
    bandwagon wagon sheep change switch move die scum protest placeholder lurker""".split()
)
_OF_ANOTHER = frozenset(
    """not dont never cant wont didnt shouldnt wouldnt no nobody would id should could might may if
    why you your he his she her they their we who to a the that this said says wrote posted fake
    type write like""".split()
)
"""Just before `vote`, these make it something talked about."""
_TALK = _OF_ANOTHER | frozenset("will ill can do does did please lets must my when".split())
_JOINERS = frozenset("and so then therefore thus".split())
_INTENT = re.compile(r"\b(?:ill|i will|(?:im|i am) (?:going to|gonna)|i have to|my)(?: just)?$")
_DENIED = _any_of(r"\b(?<!why )(?<!guess )not", r"\bnever", r"\bdont", r"\bwont", "n['’]t")
_ABOUT_TO = _any_of(" (?:going|about|ready|want|planning) to", " gonna") + "?"
_SUPPOSED = _any_of(r"\bwould", r"\bif (?:i|you|we)", "i['’]d")
_QUOTED = r"(?<!\S)[\"“]"
_REPORTED = r"(?<!\bi )(?<!that )(?<!being )(?<!nuff )\b(?:wrote|said|says)[\s:\"“]*"
_PRETENDED = r"\b(?:pseudo|mental|imaginary|spiritual|fake)[ -]?"
_NEGATED = re.compile(
    _any_of(rf"{_DENIED}{_ABOUT_TO}\s*", rf"{_SUPPOSED}\s*", _QUOTED, _REPORTED, _PRETENDED) + "$",
    re.I,
)
_PUT_OFF = re.compile(r"\s*(?:tomorrow|later|next|if|unless|was|is what)\b", re.I)
_ADVISED = re.compile(
    r"(?<!\bi )\b(?:should|could|might|you|he|she|they|we|your|his|her|the"
    r"|(?:goes|went) on to|(?:proceeds|decides) to)\s*$",
    re.I,
)

Firmness = Literal["firm", "bare", "doubtful"]
"""`Vote: Bea`; `vote Bea`, which may be the start of a sentence; or reported, or in a sentence."""


class Passage(NamedTuple):
    """Some bold words, with the plain ones on each side."""

    before: str
    text: str
    after: str
    leads: bool
    """No plain words run straight into it."""
    below: Line | None = None
    """The next line, if this ends its own."""


class Call(NamedTuple):
    unvote: bool
    firmness: Firmness
    name: str
    """The words that follow."""
    text: str
    before: str = ""
    """The words before it, if it is the first in its passage."""


def bold_passages(lines: Sequence[Line]) -> list[Passage]:
    passages: list[Passage] = []
    ends_a_line = False
    for line in lines:
        if not line.spans:
            continue
        if ends_a_line:
            passages[-1], ends_a_line = passages[-1]._replace(below=line), False
        before, open_passage = "", False
        for text, style in _with_commands_in_bold(line):
            if style is _PLAIN:
                if open_passage:
                    passages[-1] = passages[-1]._replace(after=text[:LONGEST_CALL])
                before = text[-_CONTEXT:]
            elif style is not _BOLD:
                continue
            elif open_passage and _goes_on(passages[-1].text, before, text):
                first, before = passages[-1], ""
                passages[-1] = first._replace(text=f"{first.text}{first.after}{text}", after="")
            else:
                earlier = passages[-1].text[-_CONTEXT:] if open_passage else ""
                leads = not before.rstrip()[-1:].isalnum()
                passages.append(Passage(earlier + before, text, "", leads))
                before, open_passage = "", True
        ends_a_line |= open_passage and not before.strip()
    return passages


def _with_commands_in_bold(line: Line) -> Sequence[Span]:
    """On some sites `##Vote Bea` and `/vote Bea` are the vote, and need no bold."""
    text, style = line.spans[0]
    if style is _PLAIN and (mark := _COMMAND.match(text)):
        return [Span(line.text[mark.end() :], _BOLD)]
    return line.spans


def _goes_on(first: str, gap: str, second: str) -> bool:
    """`**Vote:** **Bea**` is one passage, and `**Vote: Bea** **Extend**` is two."""
    finished = len(first) >= LONGEST_CALL or _NAMED.search(first) or any(map(str.isalnum, gap))
    return not finished and not _KEYWORD.match(second.lstrip())


def calls_in(passages: Sequence[Passage]) -> Iterator[Call]:
    for before, text, after, _, below in passages:
        if (label := _LABEL.search(before)) and not _KEYWORD.match(text.lstrip()):
            # A plain `Vote:` before a bold name.
            lead = _CLAUSE_END.sub("", before[: label.start()])
            labelled = ":" in label[0] or not after.strip(" .!")
            if labelled and _OF_ANOTHER.isdisjoint(_words(lead)[-1:]):
                before, text = before[: label.start()], f"Vote: {text}"
        if _NO_LYNCH.fullmatch(text) and not any(map(str.isalnum, before + after)):
            text = "Vote: no lynch"
        for call in _calls(text, before):
            if not call.unvote and not call.name.strip(" :.-"):
                call = _with_name_beyond(call, after, below)
            elif call.firmness == "bare" and not call.unvote and _PUT_OFF.match(after):
                call = call._replace(firmness="doubtful")
            yield call


def _with_name_beyond(call: Call, after: str, below: Line | None) -> Call:
    """`**Vote:** Bea`, or a name on the next line: bold, or with nothing else."""
    if any(map(str.isalnum, after)):
        firmness = "firm" if call.firmness == "bare" and after.lstrip()[0] == ":" else call.firmness
        return Call(False, firmness, after.strip(" :-"), call.text + after)
    name = below.text[:LONGEST_CALL].strip() if below else ""
    if not below or not name or _KEYWORD.search(name):
        return call
    if not name.startswith(tuple(filter(None, map(str.strip, below.bold[:1])))):
        if call.firmness != "firm" or len(name.split()) > _WORDS_IN_A_NAME:
            return call
        call = call._replace(firmness="bare")
    return call._replace(name=name, text=f"{call.text} {name}")


def _calls(text: str, before: str) -> Iterator[Call]:
    if not before.strip() or before.rstrip()[-1] in ".,;:!":
        text = _ABSTAINS.sub(" Vote: abstain", text)
    keywords = list(_KEYWORD.finditer(text))
    start, last_was_unvote = 0, False
    for number, keyword in enumerate(keywords):
        end = keywords[number + 1].start() if number + 1 < len(keywords) else len(text)
        name = text[keyword.end() : min(end, keyword.end() + LONGEST_CALL)].strip()
        lead = text[max(start, keyword.start() - _CONTEXT) : keyword.start()]
        firmness = _firmness(lead, bool(keyword["colon"]), last_was_unvote)
        near = "" if number else (before + lead)[-_NEAR:]
        # A capital letter starts afresh: `I don't trust you Vote Bea`.
        advised = not keyword["colon"] and keyword[0].islower() and _ADVISED.search(near)
        if firmness and (keyword["odd"] or advised or _NEGATED.search(near)):
            firmness = "doubtful"
        doubled = not keyword["un"] and end < len(text) and not any(map(str.isalnum, name))
        if firmness and not doubled:
            shown = text[max(0, keyword.start() - _CONTEXT) : keyword.end() + LONGEST_CALL]
            yield Call(bool(keyword["un"]), firmness, name, shown, near)
        start, last_was_unvote = keyword.end(), bool(firmness and keyword["un"])


def _firmness(lead: str, colon: bool, after_unvote: bool) -> Firmness | None:
    """None for a sentence that only mentions voting."""
    clause = _CLAUSE_END.sub("", lead)
    words = _words(clause)
    if colon:
        owned = re.search(r"['’]s\s*$", clause)
        return "doubtful" if owned or _OF_ANOTHER.intersection(words[-1:]) else "firm"
    if _FILLERS.issuperset(words) or (after_unvote and _TALK.isdisjoint(words)):
        return "bare"
    if (words[-1] in _JOINERS and after_unvote) or (words[0] == "fos" and _TALK.isdisjoint(words)):
        return "bare"
    if _INTENT.search(" ".join(words)) or _TALK.isdisjoint(words):
        return "doubtful"
    return None


def plain_calls(lines: Sequence[str]) -> Iterator[Call]:
    """Votes that are not bold: `Vote: ...` anywhere, and a sentence that is only `vote ...`."""
    for line in lines:
        for call in _calls(BROKEN_TAG.sub(_as_meant, line), ""):
            if call.firmness != "doubtful":
                yield call


def _as_meant(tag: re.Match[str]) -> str:
    return f" {tag.lastgroup}: " if tag.lastgroup else " "


def _words(text: str) -> list[str]:
    return _WORDS.findall(text.lower().replace("'", "").replace("’", ""))


def may_hold_a_vote(text: str) -> bool:
    """A quick look at some words that are not bold, in lower case."""
    if "[" in text and BROKEN_TAG.search(text):
        return True
    if "ote" not in text and "abstain" not in text:
        return False
    last_words = text[-_LAST_SENTENCE:].strip()
    if ("vote" in last_words or "abstain" in last_words) and _SENTENCE.search(last_words):
        return True
    return bool((":" in text and _LABELLED.search(text)) or _COMMAND.match(text))
