"""A post is read as in the Arena, once the lines with the Dungeon's own verbs are taken out."""

import re
from collections.abc import Iterator
from functools import lru_cache

import rulewright_mas_arena as arena
from rulewright import Action, Line, Names, Post, Remark, Style, Unclear, fold, parse_action

from .actions import Blackout, Blow, Pass, Revive, Roll, Sacrifice, Stats, Swap, Turn, Vote
from .notation.stats import read_stats, stats_among, written
from .state import State

LONGEST_LINE = 300
_KINDS = (Stats, Vote, Roll, Pass, Swap, Sacrifice, Blackout, Revive)
_VERBS = {kind.verb: kind.verb for kind in _KINDS if kind is not Pass}
# These begin ordinary talk too, so they count only in a line that reads to its end.
_LOOSE_VERBS = {
    loose: verb
    for verb, words in {
        "vote": "votes voting go",
        "roll": "rolls rolling",
        "pass": "pass passes",
        "swap": "swaps switch",
        "sacrifice": "sacrifices",
        "revive": "revives",
    }.items()
    for loose in words.split()
}
_near_verb = lru_cache(maxsize=4096)(Names(_VERBS).near)
_LEAD = re.compile(
    r"^\W*(?:\d[.)]\s+)?(?:action\s*:\s*)?(?:i(?:['’]ll|\s+will)?\s+|my\s+|let['’]?s\s+(?=go\b))?",
    re.I,
)
_SENTENCE = re.compile(
    r"(\w+)\W*(?:(?:for|with|using|my|places?|spots?)\s+)*(.*?)[\s.!)\]]*(?::\w+:\s*)*", re.I | re.S
)
_DICE = re.compile(r"\d*d\d+|\b\d+\b|\bcheck\b|[+()\[\]]", re.I)


def read_post(state: State, post: Post) -> list[Action | Remark]:
    reader = _Reader(state, post)
    lines = [line for line in post.lines if any(map(str.isalnum, line.text))]
    if state.phase == "stats" and (stats := stats_among(line.text for line in lines)):
        return [Stats(values=written(read_stats(stats)))]
    heading = lines[0] if lines and _is_heading(lines[0]) else None
    found = [(line, reader.own_action(line.text)) for line in lines if line is not heading]
    own = [action for _, action in found if action]
    if own:
        taken = [heading, *(line for line, action in found if action)]
        return [*own, *reader.as_in_the_arena([x for x in post.lines if x not in taken])]
    # A heading is flavour, unless it is an action and the lines under it have none.
    if heading and (action := reader.own_action(heading.text, loosely=bool(found))):
        return list(reader.as_in_the_arena([line for line, _ in found])) or [action]
    return list(reader.as_in_the_arena(list(post.lines)))


def _is_heading(line: Line) -> bool:
    return bool(line.bold) and not any(
        map(str.isalnum, re.sub(r":\w+:", "", line.without(Style.NOT_SAID | Style.BOLD)))
    )


class _Reader:
    def __init__(self, state: State, post: Post) -> None:
        self.state, self.post = state, post
        self.hero = state.players[post.seat]

    def own_action(self, line: str, *, loosely: bool = False) -> Action | None:
        """Raises if the line begins with a verb of the Dungeon's and cannot be read."""
        plain = re.sub(r"^black\s+out\b", "blackout", _LEAD.sub("", line), flags=re.I)
        if len(line) > LONGEST_LINE or not (first := re.match(r"\w+", plain)):
            return None
        word = first[0].lower()
        slip = None if word in _LOOSE_VERBS else _near_verb(word)
        verb = _VERBS.get(word) or _LOOSE_VERBS.get(word) or slip
        if verb is None or (verb == "pass" and self.state.fight):
            return None
        is_skill = any(fold(plain).startswith(fold(name)) for name in self.hero.skills)
        if is_skill or not (match := _SENTENCE.fullmatch(plain)):
            return None
        rest = match[2]
        try:
            action = self.parse(verb, rest)
        except Unclear as unclear:
            if loosely or word not in _VERBS or "i " in line[: -len(plain)].lower():
                return None
            raise Unclear(unclear.reason, public=True, line=line) from None
        if slip and word != slip:
            if loosely or not rest:
                return None
            raise Unclear(f'"{word}" is no verb. Is it "{verb}"?', public=True, line=line)
        return action

    def parse(self, verb: str, rest: str) -> Action:
        if "?" in rest or (not rest and "?" in self.post.lines[-1].text):
            raise Unclear("This reads as a question.")
        if verb == "stats":
            return Stats(values=written(read_stats(rest)))
        rest = _DICE.sub(" ", rest) if verb == "roll" else rest
        context = self.state, self.hero.id, self.post.roster.players
        try:
            return parse_action(f"{verb} {rest}", _KINDS, *context)
        except Unclear:
            first_sentence = re.split(r"[.!]\s", rest)[0]
            return parse_action(f"{verb} {first_sentence}", _KINDS, *context)

    def as_in_the_arena(self, lines: list[Line]) -> Iterator[Action | Remark]:
        post = self.post._replace(lines=tuple(lines))
        for item in arena.read_post(post, self.state, self.state.targets):
            if isinstance(item, arena.Plan):
                yield _turn(item)
            elif isinstance(item, arena.Reveal | Remark):
                yield item
            else:
                yield Remark(f"{self.hero.id} says that they are {item.verb}.")


def _turn(plan: arena.Plan) -> Turn:
    """Waits are dropped, since a fight has no timestamps."""
    blows = []
    for part in plan.parts:
        if part.action.verb in ("duel", "escape"):
            raise Unclear("The Dungeon has no duels, and no escape from a fight.", public=True)
        blows.append(Blow.model_validate({"active": part.active, "action": part.action}))
    first, then = [*blows, None, None][:2]
    return Turn(overdrive=plan.overdrive, first=first, then=then, spend=plan.spend)
