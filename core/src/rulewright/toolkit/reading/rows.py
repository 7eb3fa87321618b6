"""The layout of a post: which lines are the author's own, and which are set off as actions."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ...kernel.names import letters
from ...kernel.post import Line, Style
from . import english
from .vocabulary import Vocabulary

_BULLET = re.compile(r"\s*(?:[-*•–]|\d{1,2}[.):])\s+")
_COMMAND = re.compile(r"\s*(?:[+/!]|##)(?=[^\W\d])")
_NOT_NOW = frozenset({"not", "last"})
"""`Not attacking:` and `Last turn:` label no action."""
_LABEL = re.compile(r"\W*(\w[\w /()'’]{0,30}?)\s*(?::(?!\d)|\s[-–—]\s)")
_ENDS_IN_A_COUNT = re.compile(r": *\+?\d *$")
_EMOJI = re.compile(r"(?<!\w):[a-z_]{2,30}:")
_DIALOGUE = re.compile(r"[\"“][^\"“”]*(?:[\"”]|$)")
_LONGEST_QUOTED_NAME = 4


@dataclass(eq=False)
class Row:
    """One line of a post."""

    number: int
    source: str
    text: str
    """The same, with spaces in place of all that is not to be read."""
    bold: list[bool]
    """For each letter of the text."""
    after_gap: bool = False
    bulleted: bool = False
    indented: bool = False
    command: bool = False
    """It begins as a chat command does: `+roll`, `/vote`."""
    labelled: bool = False
    heading: bool = False
    under_heading: bool = False
    listing: bool = False
    """It is part of a list of things, such as an inventory."""
    used: bool = False

    @property
    def marked(self) -> bool:
        return self.command or self.labelled or self.under_heading

    def blank(self, start: int, end: int, mark: str = "") -> None:
        self.text = self.text[:start] + mark.ljust(end - start) + self.text[end:]


def rows_of(lines: Iterable[Line], hidden: Style, vocabulary: Vocabulary) -> list[Row]:
    rows = list(_rows(list(lines), hidden, vocabulary))
    in_a_list, table = False, []
    for row in rows:
        label = _take_label(row, vocabulary)
        names, name = vocabulary.everything, " ".join(label)
        is_a_count = _ENDS_IN_A_COUNT.search(row.text)
        if row.bulleted and name and (names.exact(name) or names.short(name)) and not is_a_count:
            table.append(row)  # - Foyer: Ana, Bo
        in_a_list = in_a_list and not (row.after_gap or row.marked)
        row.listing = row.listing or in_a_list
        if _opens_a_list(row, label):
            in_a_list = row.listing = True
    for row in table if len(table) > 2 else ():
        row.listing = True
    if vocabulary.book.headed and len(rows) > 1 and _is_all_bold(rows[0]):
        rows[0].heading = not rows[0].labelled
        for row in rows[1:]:
            if row.after_gap and row is not rows[1]:
                break
            row.under_heading = not row.after_gap
    return rows


def _rows(lines: list[Line], hidden: Style, vocabulary: Vocabulary) -> Iterator[Row]:
    after_gap = False
    for number, line in enumerate(lines):
        spans = [span for span in line.spans if not span.style & hidden]
        text = "".join(span.text for span in spans)
        if not any(map(str.isalnum, text)):
            after_gap = after_gap or not line.without(Style.PLAIN).strip()
            continue
        bold = [bool(span.style & Style.BOLD) for span in spans for _ in span.text]
        row = Row(number, text.strip(), text, bold, after_gap, indented=text[0].isspace())
        _clear(row)
        yield row
        after_gap = False
        if vocabulary.book.headed and _is_all_bold(row):
            # Under a heading, a code block is a way to keep the indents.
            hidden &= ~Style.CODE


def _clear(row: Row) -> None:
    """Blanks out the bullet, the emoji and the dialogue."""
    if bullet := _BULLET.match(row.text):
        row.bulleted = True
        row.blank(*bullet.span())
    row.command = bool(_COMMAND.match(row.text))
    for emoji in _EMOJI.finditer(row.text):
        row.blank(*emoji.span())
    for speech in _DIALOGUE.finditer(row.text):
        if not row.command and not _is_a_quoted_name(row.text[: speech.start()], speech[0]):
            row.blank(*speech.span(), mark=".")


def _is_a_quoted_name(before: str, quoted: str) -> bool:
    """`I cast "Flame Arc" on Bo`."""
    lead = "".join(map(letters, before.split()[-1:]))
    is_short = len(quoted.split()) <= _LONGEST_QUOTED_NAME and not re.search("[.,!?]", quoted)
    return is_short and (lead in english.CARRIERS | english.PREPOSITIONS or lead.startswith("play"))


def _take_label(row: Row, vocabulary: Vocabulary) -> list[str]:
    """Marks a row by its label, and gives the label's words."""
    label = _LABEL.match(row.text)
    if not label or row.command:
        return []
    words = [letters(word) for word in label[1].split()]
    value = [letters(word) for word in row.text[label.end() :].split()]
    is_verb = any(not phrase.more for phrase in vocabulary.phrases.get(words[-1], ()))
    is_the_author = vocabulary.book.seat in vocabulary.players.exact(label[1])
    if len(words) > 3:
        return words
    if " ".join(value) in english.LEFT_BLANK and value[0] not in vocabulary.phrases:
        row.blank(0, len(row.text))
        row.used = True
    elif vocabulary.book.post.private and is_the_author:
        row.blank(*label.span())
    elif words[-1] in ("target", "targets"):
        row.labelled = True
    elif is_verb and not (words[-1] in ("attack", "move") and _begins_with_verb(value, vocabulary)):
        row.labelled = ":" in label[0] or _is_short(value)
        row.blank(label.end(1), label.end())
    elif (is_verb or english.ACTION_LABELS.intersection(words)) and _NOT_NOW.isdisjoint(words):
        row.labelled = True
        row.blank(*label.span())
    else:
        row.listing = ":" in label[0] and not english.LIST_LABELS.isdisjoint(words)
        return words
    return []


def _begins_with_verb(words: list[str], vocabulary: Vocabulary) -> bool:
    return bool(words) and words[0] in vocabulary.phrases and words[0] not in ("back", "away")


def _is_short(words: list[str]) -> bool:
    return len(words) <= _LONGEST_QUOTED_NAME


def _opens_a_list(row: Row, label: list[str]) -> bool:
    """`Inventory:`, or `Suggestions for this round:`, with the things on the lines below."""
    words = [letters(word) for word in row.text.split()]
    if label[:1] in (["claim"], ["claims"]):
        return True
    is_title = row.text.rstrip().endswith(":") or len(words) == 1
    return is_title and not row.marked and not english.LIST_LABELS.isdisjoint(words)


def _is_all_bold(row: Row) -> bool:
    return all(bold for letter, bold in zip(row.text, row.bold, strict=True) if letter.isalnum())
