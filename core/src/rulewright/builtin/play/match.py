"""One game among bots, told as it goes."""

from random import Random

from rulewright import (
    GM,
    Block,
    Game,
    Report,
    Seat,
    Text,
    Viewer,
    board,
    bot_names,
    find_bot,
    whats_next,
)
from rulewright.commands import Format, show

MOST_STEPS = 100_000
"""A game that bots have not finished by then is given up."""


class Match:
    def __init__(
        self, game: Game, viewer: Viewer, bot: str | None, seed: int | None, output: Format
    ) -> None:
        self.game, self.viewer, self.output = game, viewer, output
        self.bot = find_bot(game.ruleset, bot or bot_names(game.ruleset)[0])
        self.rng = Random(seed)
        self.step = 0
        """The viewer counts only the steps of which they saw something."""
        self.events: list[dict[str, object]] = []
        self.unshown: list[Block] = []
        self.take_in(is_start=True)

    def play(self) -> None:
        game = self.game
        if self.viewer:
            from .prompt import Prompt

            prompt = Prompt(game, self.viewer)
        acted: set[Seat] = set()
        for _ in range(MOST_STEPS):
            if not game.waiting_on:
                return
            # The bots go first, once each, so that the person sees all that there is to see.
            seat = min(
                map(game.seat, game.waiting_on), key=lambda s: (s in acted, s == self.viewer)
            )
            acted = acted | {seat} if self.viewer not in (None, seat) else set()
            if seat == self.viewer:
                self.flush()
                if (action := prompt.ask()) is None:
                    return
            else:
                _, action = game.check(seat, self.bot(game, seat, self.rng))
            game.act(seat, action)
            self.take_in()

    def take_in(self, *, is_start: bool = False) -> None:
        """Notes what the viewer saw of the last step."""
        game = self.game
        name = game.named(self.viewer)
        seen = [(news, text) for news in game.events if (text := news.text_for(name)) is not None]
        if not is_start and (seen or self.viewer == GM):
            self.step += 1
        for news, text in seen:
            self.events.append({"step": self.step, "kind": news.kind, "text": text})
            if not news.event.routine:
                plain = Text(text, "item" if news.public else "plain")
                self.unshown.append(game.named(news.event.block()) or plain)
        if is_start or game.opened_round or game.outcome:
            self.unshown += board(game, self.viewer)

    def flush(self) -> None:
        if self.unshown and self.output != Format.JSON:
            show(Report(self.unshown, {}), self.output)
        self.unshown = []

    def close(self) -> None:
        game = self.game
        ending = whats_next(game, None) if game.outcome else Text("The game is unfinished.")
        data = {
            "ruleset": game.rules.plugin.id,
            "step": self.step,
            "waiting_on": game.seems_waiting_on(self.viewer),
            "outcome": game.outcome and game.outcome._asdict(),
            "events": self.events,
        }
        show(Report([*self.unshown, ending], data), self.output)
