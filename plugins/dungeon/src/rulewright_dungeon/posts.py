"""A post is read as in the Arena, with the Dungeon's own verbs and with no times."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

import rulewright_mas_arena as arena
from rulewright import Action, Line, Span
from rulewright.toolkit.reading import Slot

from .actions import Blow, Stats, Turn
from .notation.stats import read_stats, stats_among, written

_HURT = ("wounded", "hurt", "injured", "damaged", "weaker", "bleeding")


class Posts(arena.Posts):
    pieces = tuple(kind for kind in arena.Posts.pieces if kind.verb != "move")
    words: ClassVar[dict[str, str]] = arena.Posts.words | {
        "vote": """go, head, set off, make for, take, lets do, lets try, prefer, back,
            put me down for""",
        "roll": "check, try, test, attempt, have a go, has a go, give it a go",
        "pass": "leave it, leave it alone, walk on, walk past, walk away, keep walking, decline",
        "swap": "switch, trade, change places",
        "sacrifice": "give up, sac, let go",
        "blackout": "black out, pass out, faint",
        "revive": "res, rez, ress, resurrect, raise, bring back, wake, pick up",
    }
    unspoken = ("vote", "roll", "revive")
    rewordings: ClassVar[dict[str, str]] = arena.Posts.rewordings | {
        r"\b\d*d\d+\b": "",
        r"^\s*\+1 (?:for |to )?": "vote ",
        r"\b(?:no|skip\w* (?:my|the)) (?:revive|roll)\b|\bnot (?:touching|rolling) ?\w*": "I pass",
    }

    def kinds(self) -> list[type[Action]]:
        pieces = self.pieces if self.state.phase == "fight" else ()
        return [*self.game.rules.actions_for(self.seat), *pieces]

    def own_names(self) -> list[str]:
        companion = self.state.players[self.seat].companion
        return [companion] if companion else []

    def spellings(self, kind: type[Action], slot: Slot, names: dict[str, str]) -> dict[str, str]:
        """`The wounded hound` is the only one of the hounds that is hurt."""
        hurt = [name for name, foe in self.state.enemies.items() if foe.hp < foe.max_hp]
        for name in hurt if slot.name == "targets" else ():
            breed = name.rpartition(" ")[0]
            if breed in self.state.bestiary and sum(n.startswith(breed) for n in hurt) == 1:
                names = {f"{how} {breed.split()[-1]}": name for how in _HURT} | names
        return super().spellings(kind, slot, names)

    def lines(self) -> Iterator[Line]:
        texts = (line.text for line in self.post.lines)
        if self.state.phase == "stats" and (stats := stats_among(texts)):
            return iter([Line((Span(f"/stats {stats}"),))])
        return super().lines()

    def parse(self, kinds: Sequence[type[Action]], words: str) -> Sequence[Action]:
        if Stats in kinds:
            return [Stats(values=written(read_stats(words.removeprefix(Stats.verb))))]
        return super().parse(kinds, words)

    def plan(
        self, parts: list[arena.Part], *, overdrive: bool, move: str | None, spend: int
    ) -> Action:
        blows = [Blow.model_validate({"active": p.active, "action": p.action}) for p in parts]
        first, then = [*blows, None, None][:2]
        return Turn(overdrive=overdrive, first=first, then=then, spend=spend)
