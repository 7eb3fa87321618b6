"""The layout of a post (Handbook 2.7): a bold heading, the action's lines, and then claims."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from rulewright import Action, Line, Names, Post, Refused, Remark, Seat, Style, Unclear, fold

from .combat.battlefield import Battlefield
from .combat.means import no_such_skill
from .drafting import DEEDS, actions_in
from .phrases import MORE, Phrase, Scan, Scanner, says_something

LONGEST_LINE = 300
"""A longer line is prose."""
_BULLET = re.compile(r"^\s*(?:[-*•>]|\d[.):])\s+")
_LABEL = re.compile(
    r"^\W*(?:(?:(?:first|second|1st|2nd)\s+)?(?:action|active|skill|attack)(?:\s*\d)?\s*:"
    r"|(?:and\s+)?then\b|use\b)\s*",
    re.I,
)
_FIRST_PERSON = re.compile(r"^\W*i(?:['’]ll|['’]m|\s+will|\s+am)?\s+(?:going\s+to\s+)?", re.I)
_THIRD_PERSON = re.compile(r"\W*(.+?)\s+(?:uses|casts)\s+", re.I)
_LEFT_BLANK = re.compile(
    r"[\w ]+:\W*(?:none|n/?a|no|stay\w*)?\W*|\W*(?:no mo?ve\w*|stay\w*)\W*", re.I
)
_FIELD = re.compile(r"\W*(?:action|active|skill)\s*:", re.I)
_AIMED = re.compile(r"->|→|[(\[]\s*\d|\d.*@")
_TO = re.compile(r"^\W*(?:to\s+)?(?:the\s+)?", re.I)
_CLAIM = re.compile(r"\W*claims?\s*:", re.I)
_AWAY = re.compile(
    r"^\W*(?:sorry\W+)?(?:(?:i(?:['’]ll be| will be|['’]?m| am)(?: going to be)? )(?:away|v/?la)"
    r"|v/?la|i (?:can['’]?t|cannot|won['’]?t be able to) post(?: an action)?)"
    r"(?=[.!]*\s*$| (?:until|till?|for|this|next|today|tonight|tomorrow)\b)",
    re.I,
)
_BACK = re.compile(r"back\W*$|back[.!]", re.I)
_NAME_WORD = re.compile(r"[^\W_][\w'’]*")
_TARGET_MARK = re.compile(r"\s*(?:@|->|→|targets?\b)", re.I)


class Row(NamedTuple):
    text: str
    after_gap: bool


def read_post(
    post: Post,
    field: Battlefield,
    others: Mapping[str, str],
    areas: Sequence[str] = (),
    *,
    timed: bool = False,
    away: bool = False,
) -> list[Action | Remark]:
    """`others` can be targets besides the players. Where nothing is `timed`, no time is wrong."""
    fighter = field.sheet_of(post.seat)
    assert fighter is not None
    names = tuple(fighter.skills), post.roster.players, tuple(others.items()), tuple(areas)
    reader = _reader_for(fighter.id, *names)
    heading, rows = reader.split_heading(post.lines)
    phrases, claims = reader.read(heading, rows)
    phrases = [phrase for phrase in phrases if away or phrase.kind != "back"]
    if not phrases:
        hint = f"{post.seat} may mean an action, but with no bold heading it was not taken: "
        return [Remark(hint + row.text) for row in rows[:1] if reader.sounds_like_action(row.text)]
    remarks = [Remark(f"{post.seat} claims: {' '.join(claims)}")] * bool(claims)
    return [*actions_in(phrases, field, fighter, timed=timed), *remarks]


@lru_cache(maxsize=512)
def _reader_for(
    seat: Seat,
    skills: tuple[str, ...],
    players: Names,
    others: tuple[tuple[str, str], ...],
    areas: tuple[str, ...],
) -> "_Reader":
    targets = Names(dict(others) | dict(players.spellings))
    return _Reader(seat, Names(skills), targets, Names(areas), players)


class _Reader:
    def __init__(
        self, seat: Seat, skills: Names, targets: Names, areas: Names, players: Names
    ) -> None:
        self.seat, self.skills, self.players = seat, skills, players
        self.scanner = Scanner(seat, skills, targets, areas)
        # Most lines are talk, and talk begins with the same words again and again.
        self.near_verb = lru_cache(maxsize=4096)(self.scanner.verbs.near)
        self.near_skill = lru_cache(maxsize=4096)(self._near_skill)
        self.skill_with = {
            fold(word): name for name in skills.values[::-1] for word in name.split()
        }

    def split_heading(self, lines: Sequence[Line]) -> tuple[str | None, list[Row]]:
        said = next((n for n, line in enumerate(lines) if _has_words(line.text)), None)
        if said is None:
            return None, []
        first = lines[said]
        if not first.bold:
            return None, list(_rows(lines, Style.NOT_SAID))
        plain = first.without(Style.NOT_SAID | Style.BOLD)
        if not _has_words(re.sub(r":\w+:", "", plain)):
            # Under a heading, a code block is a way to keep the indents.
            body = lines[said + 1 :]
            rows = list(_rows(body, Style.NOT_SAID & ~Style.CODE))
            if not rows and any(
                _has_words(line.without(Style.QUOTE | Style.STRUCK)) for line in body
            ):
                raise Unclear("The action is hidden in a spoiler.", public=True, line=first.text)
            return first.text, rows
        rows = list(_rows(lines, Style.NOT_SAID))
        runs_on = first.text.lstrip().startswith(first.bold[0].lstrip())
        if runs_on and not self.reads(first.text) and self.scanner.head(plain):
            rows[0] = Row(plain, False)
        return None, rows

    def read(self, heading: str | None, rows: list[Row]) -> tuple[list[Phrase], list[str]]:
        """A heading is flavour, unless it is an action and the lines under it have none."""
        if heading is None:
            return self.read_rows(rows, headed=False)
        first = self.scanner.scan(rows[0].text).phrases[:1] if rows else []
        goes_on = not rows or rows[0].after_gap or any(p.kind in (MORE, "move") for p in first)
        has_action = any(self.reads(row.text, DEEDS) for row in rows)
        is_action = self.scanner.head(heading) and (self.reads(heading, DEEDS) or not rows)
        if is_action and goes_on and not has_action:
            rows = [Row(heading, False), *rows]
        return self.read_rows(rows, headed=True)

    def read_rows(self, rows: list[Row], *, headed: bool) -> tuple[list[Phrase], list[str]]:
        phrases: list[Phrase] = []
        others: list[Row] = []
        claiming = False
        for row in rows:
            claiming |= bool(_CLAIM.match(row.text))
            if _LEFT_BLANK.fullmatch(row.text[:LONGEST_LINE]) and not self.reads(row.text):
                continue
            scan = None if claiming else self.read_row(row, phrases, headed)
            if scan is None:
                others.append(row)
            else:
                phrases += scan.phrases
                others += [Row(scan.rest, True)] * bool(scan.rest)
        if headed and not any(phrase.kind in DEEDS for phrase in phrases):
            for row in others:
                if not (phrases and row.after_gap) and not _CLAIM.match(row.text):
                    raise self.not_an_action(row.text)
        return phrases, [_CLAIM.sub("", row.text).strip() for row in others if phrases]

    def read_row(self, row: Row, before: list[Phrase], headed: bool) -> Scan | None:
        """The row's phrases, or None if it is talk. Raises if it is a faulty action."""
        if len(row.text) > LONGEST_LINE:
            return None
        acted = any(phrase.kind in DEEDS for phrase in before)
        in_place = headed and not acted
        text, labels = _LABEL.subn("", _BULLET.sub("", _AWAY.sub("away", row.text)))
        if acted and not row.after_gap and self.scanner.areas.exact(_TO.sub("", text)):
            text = f"move {text}"
        text = self.without_subject(text) if in_place else text
        head = self.scanner.head(text)
        back = _BACK.search(text)
        said = _FIRST_PERSON.sub("", text) if in_place or back else text
        scan = self.scanner.scan(said) if head or headed or before or back else Scan([])
        kind = scan.phrases[0].kind if scan.phrases else None
        if kind == MORE or (kind is None and _TARGET_MARK.match(text)):
            return self.read_more(row, scan, before)
        if kind and not scan.problem and (head or headed or before or kind == "back"):
            return scan
        # After the action and a gap come claims, which may begin with any word.
        meant = head and not (acted and row.after_gap and head != "overdrive")
        if meant or (kind == "move" and (head or (before and " to " in text))):
            raise Unclear(scan.problem, public=True, line=row.text)
        self.check_verb(row, text, in_place)
        if labels and (headed or _FIELD.match(row.text)):
            return self.read_skill(row, text, in_place=True, surely=lambda rest: True)
        among_actions = headed and not (acted and row.after_gap)
        return self.read_skill(
            row, text, in_place, surely=lambda rest: among_actions and bool(_AIMED.search(rest))
        )

    def without_subject(self, text: str) -> str:
        """In `Dan uses Slash`, Dan must be the author, or a companion who lends that skill."""
        if not (match := _THIRD_PERSON.match(text)):
            return text
        rest, named = text[match.end() :], self.scanner.players.exact(match[1])
        lends = named and not self.players.exact(match[1])
        own = named == [self.seat] or (lends and self.scanner.head(rest) in self.skills.values)
        return rest if own else text

    def sounds_like_action(self, text: str) -> bool:
        """Such as `I'll dodge this round`, which with no heading may as well be talk."""
        said = self.without_subject(_FIRST_PERSON.sub("", text[:LONGEST_LINE]))
        return said != text and bool(self.scanner.head(said)) and self.reads(said, DEEDS)

    def read_more(self, row: Row, scan: Scan, before: list[Phrase]) -> Scan | None:
        """A line of targets or a time belongs to the action above it."""
        if not before:
            return None
        waiting = before[-1].kind in ("skill", "duel") and not before[-1].targets
        if scan.problem and waiting and not row.after_gap and _TARGET_MARK.match(row.text):
            raise Unclear(scan.problem, public=True, line=row.text)
        return None if scan.problem or (row.after_gap and not waiting) else scan

    def check_verb(self, row: Row, text: str, in_place: bool) -> None:
        """Raises if the line would be an action, but for a slip in its verb."""
        word, _, rest = text.strip().partition(" ")
        verb = self.near_verb(word)
        if verb and (in_place or says_something(rest)) and self.reads(f"{verb} {rest}"):
            raise Unclear(f'"{word}" is no verb. Is it "{verb}"?', public=True, line=row.text)

    def read_skill(
        self, row: Row, text: str, in_place: bool, surely: Callable[[str], bool]
    ) -> Scan | None:
        """A line that begins with no known name: a skill cut short, misspelt or not one's own.

        `surely` says, from what follows the name, whether it can only be meant as a skill.
        """
        for name, rest in _cuts(text):
            starts = self.skills.starting(name) if in_place and len(name) > 2 else []
            skill = starts[0] if starts else self.near_skill(name)
            slip = skill and (in_place or says_something(rest))
            if not (slip or surely(rest)) or not self.aims(rest):
                continue
            if len(starts) == 1:
                return self.scanner.scan(f"{skill} {rest}")
            if slip:
                raise Unclear(f'"{name}" is not a skill. Is it "{skill}"?', line=row.text)
            raise no_such_skill(self.seat)
        return None

    def _near_skill(self, name: str) -> str | None:
        return self.skill_with.get(fold(name)) or self.skills.near(name)

    def not_an_action(self, text: str) -> Refused:
        for name, rest in _cuts(_LABEL.sub("", _BULLET.sub("", text))):
            if self.aims(rest) and (_has_words(rest) or (name.istitle() and len(name.split()) < 4)):
                return no_such_skill(self.seat)
        return Unclear("This stands in the action's place, and is none.", public=True, line=text)

    def aims(self, rest: str) -> bool:
        """Whether this could follow the name of a skill: times and targets, to its end."""
        scan = self.scanner.scan(rest)
        return not scan.problem and not scan.rest

    def reads(self, text: str, kinds: Sequence[str] | None = None) -> bool:
        if len(text) > LONGEST_LINE:
            return False
        scan = self.scanner.scan(_BULLET.sub("", text))
        found = [phrase.kind for phrase in scan.phrases if phrase.kind != MORE]
        return not scan.problem and any(kinds is None or kind in kinds for kind in found)


def _cuts(text: str) -> Iterator[tuple[str, str]]:
    """Ways to read a line as a name of a few words, and the rest."""
    words = list(islice(_NAME_WORD.finditer(text, 0, LONGEST_LINE), 4))
    return ((text[words[0].start() : word.end()], text[word.end() :]) for word in words)


def _rows(lines: Sequence[Line], hidden: Style) -> Iterator[Row]:
    after_gap = False
    for line in lines:
        text = line.without(hidden)
        if _has_words(text) or "@" in text:
            yield Row(text, after_gap)
            after_gap = False
        elif not line.without(Style.PLAIN).strip():
            after_gap = True


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))
