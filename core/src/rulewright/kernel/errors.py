"""The ways in which Rulewright says no."""

from collections.abc import Iterable


class Refused(Exception):
    """The rules do not allow this. Nothing has changed.

    The reason is for the acting seat and the GM, unless it is raised as `public`.
    """

    def __init__(self, reason: str, *, public: bool = False) -> None:
        super().__init__(reason)
        self.public = public

    @property
    def reason(self) -> str:
        return str(self.args[0])


class NotYet(Refused):
    """The action is only too early. A post that holds it waits for its author's next turn."""


class Unclear(Refused, ValueError):
    """Words that cannot be read as an action or a name. In a post, `line` is the line at fault.

    `guess` is what they may mean, as actions or their words, for the GM to accept.
    It is a ValueError too, so one raised while a setup is checked becomes a fault with its place.
    """

    def __init__(
        self, reason: str, *, public: bool = False, line: str = "", guess: Iterable[object] = ()
    ) -> None:
        super().__init__(reason, public=public)
        self.line = line
        self.guess = [str(action) for action in guess]


class InputError(Exception):
    """A wrong call or a bad file. The message names the cause, the place and the remedy."""
