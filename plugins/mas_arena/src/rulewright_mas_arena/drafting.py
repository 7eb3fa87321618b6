"""From the phrases of a post to its actions."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulewright import Action, Refused, Remark, Seat, Unclear

from .actions import Away, Back, Challenge, Escape, Part, Plan
from .combat.actions import Active, Block, Deed, Dodge, Nothing, Regen, Reveal, Use
from .combat.battlefield import Battlefield
from .combat.sheets import Fighter
from .phrases import ALL, MORE, Phrase
from .rules.timeline import seconds

_PLAIN: dict[str, Deed | Escape] = {
    action.verb: action for action in (Block(), Dodge(), Regen(), Nothing(), Escape())
}
DEEDS = ("skill", "duel", *_PLAIN)
"""The kinds of phrase that can take up an action."""


@dataclass
class _Draft:
    """The phrases of one `Part`."""

    wait: Phrase | None = None
    active: Phrase | None = None
    action: Phrase | None = None


def actions_in(
    phrases: list[Phrase], field: Battlefield, player: Fighter, *, timed: bool
) -> Iterator[Action | Remark]:
    phrases = _joined(phrases)
    for phrase in phrases:
        if phrase.kind == "skill" and ALL in phrase.targets:
            hostile = player.skills[phrase.name].hostile
            everyone = field.foes(player.id) if hostile else [player.id, *field.friends(player.id)]
            phrase.targets = list(everyone)
    only = {kind: [p for p in phrases if p.kind == kind] for kind in ("move", "reveal", "spend")}
    kinds = {phrase.kind for phrase in phrases}
    for phrase in (*only["move"], *only["reveal"]):
        if not phrase.name:
            raise Unclear(f"{phrase.kind.capitalize()} what, or where? Name it.", public=True)
    if len({phrase.name for phrase in only["move"]}) > 1:
        raise Refused("A chapter has one move.", public=True)
    parts: list[Part] = []
    clock = 0
    for draft in _drafts(phrases, player):
        part, remarks = _part(draft, player, clock)
        parts.append(part)
        clock += part.wait + seconds(player, part.action)
        if timed:
            yield from remarks
    yield from [Back()] * ("back" in kinds)
    yield from (Reveal(part=phrase.name) for phrase in only["reveal"])
    plan = Plan(
        overdrive="overdrive" in kinds,
        first=parts[0] if parts else None,
        then=parts[1] if parts[1:] else None,
        move=next((phrase.name for phrase in only["move"]), None),
        spend=next((phrase.seconds or 0 for phrase in only["spend"]), 0),
    )
    yield from [plan] * bool(str(plan))
    yield from [Away()] * ("away" in kinds)


def _joined(phrases: list[Phrase]) -> list[Phrase]:
    """Gives each line of targets or times to the phrase above it."""
    joined: list[Phrase] = []
    for phrase in phrases:
        if phrase.kind != MORE:
            joined.append(phrase)
        elif joined:
            joined[-1].targets += phrase.targets
            joined[-1].start = joined[-1].start if phrase.start is None else phrase.start
            joined[-1].seconds = joined[-1].seconds if phrase.seconds is None else phrase.seconds
    return joined


def _drafts(phrases: list[Phrase], player: Fighter) -> list[_Draft]:
    """A wait or an active belongs to the action after it, or else to the last."""
    drafts = [_Draft()]
    for phrase in phrases:
        is_active = phrase.kind == "skill" and player.skills[phrase.name].kind == "active"
        role = "active" if is_active else "action" if phrase.kind in DEEDS else phrase.kind
        if role in ("wait", "active", "action"):
            _give(drafts[-1], role, phrase)
            drafts += [_Draft()] * (role == "action")
    left_over = drafts.pop()
    for role in ("wait", "active"):
        if phrase_left := getattr(left_over, role):
            if not drafts:
                raise Unclear("There is no action in this post.", public=True)
            _give(drafts[-1], role, phrase_left)
    if len(drafts) > 2:
        raise Refused("A chapter has one action, or two in Overdrive.", public=True)
    return drafts


def _give(draft: _Draft, role: str, phrase: Phrase) -> None:
    if getattr(draft, role):
        raise Refused(f"An action has one {role} at most.", public=role == "wait")
    setattr(draft, role, phrase)


def _part(draft: _Draft, player: Fighter, clock: int) -> tuple[Part, list[Remark]]:
    """`clock` is when the action before it ends. The sheet's times win over the post's."""
    assert draft.action is not None
    phrase, action = draft.action, _action(draft.action)
    start, length = phrase.start, phrase.seconds
    if isinstance(action, Challenge | Escape):
        # These take no time, so a time beside them says when.
        start, length = length if start is None else start, None
    elif isinstance(action, Regen | Nothing):
        start = length = None
    if draft.wait and draft.wait.seconds is None:
        raise Unclear("A wait needs its seconds.", public=True)
    wait = (draft.wait.seconds or 0) if draft.wait else max(0, (start or 0) - clock)
    begins, takes, name = clock + wait, seconds(player, action), phrase.name or phrase.kind
    notes = []
    if length not in (None, takes) and (start is not None or length != begins + takes):
        notes.append(f"{player.id}'s {name} takes {takes} seconds by the sheet, not {length}.")
    if start and start != begins:
        notes.append(f"{player.id}'s {name} starts at {begins} seconds, not {start}.")
    active = draft.active and Active(skill=draft.active.name, targets=_seats(draft.active))
    part = Part(wait=wait, active=active, action=action)
    return part, [Remark(note, to_author=True) for note in notes]


def _action(phrase: Phrase) -> Deed | Challenge | Escape:
    if phrase.kind == "skill":
        return Use(skill=phrase.name, targets=_seats(phrase))
    if phrase.kind != "duel":
        return _PLAIN[phrase.kind]
    if len(_seats(phrase)) != 1:
        raise Unclear("A duel names one player.", public=True)
    return Challenge(target=_seats(phrase)[0])


def _seats(phrase: Phrase) -> tuple[Seat, ...]:
    return tuple(map(Seat, dict.fromkeys(name for name in phrase.targets if name != ALL)))
