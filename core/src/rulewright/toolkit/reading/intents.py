"""Something that a post's author may mean to do."""

from collections.abc import Sequence
from dataclasses import dataclass

from .clauses import Clause, Word
from .drafts import Draft
from .weights import Weight


@dataclass(eq=False)
class Intent:
    drafts: list[Draft]
    """One for each action that the words could be, the likeliest first."""
    clause: Clause
    weight: Weight
    text: str
    marked: bool = False
    story: bool = False
    firm: bool = False
    verbless: bool = False
    """No verb says which of the drafts it is."""
    doubt: str = ""
    doubt_is_secret: bool = False
    """The doubt suggests one of the author's own skills."""
    corrects: bool = False
    """It comes after `EDIT:` or `no, wait`."""
    replaces: bool = False
    """It comes with `instead` or `scratch that`."""
    earlier: Sequence[Word] = ()
    """The words of the post before its verb."""
    listed_after: Sequence["Intent"] = ()
    """Those whose verb it shares."""

    @property
    def draft(self) -> Draft:
        return self.drafts[0]

    @property
    def is_a_hint(self) -> bool:
        return self.weight is Weight.HINT

    @property
    def names(self) -> set[str]:
        return {value for mention in self.draft.mentions for value in mention.values}

    @property
    def line(self) -> str:
        return self.clause.row.source

    @property
    def has_its_own_line(self) -> bool:
        return len(self.line.split()) <= len(self.text.split()) + 2

    def shares_a_sentence(self, other: "Intent") -> bool:
        return self.clause.sentence is other.clause.sentence
