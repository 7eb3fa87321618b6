"""A person's turn in `play --as`."""

import sys
from collections.abc import Callable, Iterable

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from rulewright import Action, Block, Game, Refused, Report, Seat, Text, board, fold, verb_help
from rulewright.commands import Format, show, warn
from rulewright.drawing import safe

_HINT = "Type an action (Tab completes), or: moves, help, sheet, quit"


class Prompt(Completer):
    def __init__(self, game: Game, seat: Seat) -> None:
        self.game, self.seat = game, seat
        self.session: PromptSession[str] | None = None
        if sys.stdin.isatty():
            self.session = PromptSession(completer=self, bottom_toolbar=_HINT)
        self.pages: dict[str, Callable[[], list[Block]]] = {
            "moves": lambda: [Text("\n".join(self.moves()), "code")],
            "help": lambda: [*verb_help(game, seat), Text(_HINT, "quiet")],
            "sheet": lambda: board(game, seat),
        }

    def ask(self) -> Action | None:
        """An action that has passed its check, or None if the person leaves."""
        label = safe(self.game.named(f"{self.seat}> "))
        while True:
            try:
                text = (self.session.prompt(label) if self.session else input(label)).strip()
            except (EOFError, KeyboardInterrupt):
                return None
            word = {"?": "help", "": "moves", "status": "sheet"}.get(text.lower(), text.lower())
            if word in ("quit", "exit"):
                return None
            if page := self.pages.get(word):
                show(Report(page(), {}), Format.TEXT)
                continue
            try:
                return self.game.check(self.seat, text)[1]
            except Refused as refusal:
                warn(refusal.reason)

    def moves(self) -> list[str]:
        return [safe(str(move)) for move in self.game.moves(self.seat)]

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterable[Completion]:
        typed = document.text_before_cursor
        verbs = [kind.verb for kind in self.game.rules.actions_for(self.seat) if kind.verb]
        for choice in dict.fromkeys([*self.moves(), *verbs, *self.pages, "quit"]):
            # A verb that may be left out need not be typed to be found.
            if any(
                fold(form).startswith(fold(typed)) for form in (choice, choice.partition(" ")[2])
            ):
                yield Completion(choice, -len(typed))
