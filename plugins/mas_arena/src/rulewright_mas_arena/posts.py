"""The layout of a post (Handbook 2.7): a bold heading, the action's lines, and then claims."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar, TypeVar

from rulewright import Action, Found, Line, Pick, Refused, Remark, Seat, Span, Target, Unclear
from rulewright.toolkit.reading import Deed, Phrasebook, Slot, Unread

from .actions import Away, Back, Challenge, Escape, Part, Plan
from .combat.actions import Active, Block, Dodge, Nothing, Regen, Reveal, Use
from .combat.choices import targets_of
from .combat.means import no_such_skill
from .combat.sheets import Fighter
from .rules.timeline import seconds
from .timestamps import ONLY_A_LENGTH, Timestamp, timestamp_in

_Kind = TypeVar("_Kind", bound=Action)
_DEEDS = (Use, Block, Dodge, Regen, Nothing, Challenge, Escape)
_LIKE_A_SKILL = re.compile(r"\W*(?:then |\w+: )?(?:[A-Z][\w'’]*\W*){1,4}(?:$|\d|(?:on|at) )")
_AIMED = re.compile(r"->|→|.@|[(\[]\s*\d")
_A_FEW_WORDS = re.compile(r"\w+(?: \w+){0,3}")
_CLAIM = re.compile(r"\W*claims?\s*:", re.I)


class Wait(Action):
    seconds: int


class Overdrive(Action):
    pass


class Spend(Action):
    vp: int


class Move(Action):
    area: Annotated[str, Pick("area", lambda state, seat: state.areas)]


class Attack(Action):
    """It does not say with which skill."""

    target: Target


class Posts(Phrasebook[Any]):
    headed = True
    pieces: ClassVar[Sequence[type[Action]]] = (Wait, Overdrive, Spend, Move, Attack)
    words: ClassVar[dict[str, str]] = {
        "use": "heal, patch up, drop, throw, open with, go with",
        "block": "raise my guard, turtle",
        "regen": """regenerate, rest, rest up, recover, recharge, meditate, catch my breath,
            get my breath back""",
        "nothing": "do nothing, pass, skip, skip my turn, sit out, no action, nothing from me",
        "duel": "duel target, challenge, call out",
        "escape": "duel escape, escape duel, escape duels, avoid duels, decline",
        "wait": "delay",
        "overdrive": "od",
        "move": """movement, go, head, walk, run, leave, travel, relocate, retreat, flee, set off,
            make my way, wander, slip, hurry, make for, leg it, stride,
            march, depart, get out, off to""",
        "reveal": "publicify, publicificate, publicification",
        "away": """v la, vla, be away, cant post, cannot post, wont be able to post,
            wont be posting, wont be around, be offline, be gone, on holiday, on vacation,
            loa, be out for, no post from me""",
    }
    unspoken: Sequence[str] = ("move",)
    notices = ("away",)
    rewordings: ClassVar[dict[str, str]] = {
        r"\bto a duel\b": "",
        r"\btarget\(s\)": "target",
        r"\b(?:hold(?:s|ing)?(?: off| it)?|pauses?|after) (?:for )?(?=\d+ ?s)": "wait ",
        r"\b(?:count|give)(s?) (?:out |off |it )?(\w+) (?:\w+ )?seconds\b": r"wait\1 \2 seconds",
        r"(?<!to )\bduel me\b": "duel you",
        r"\bw(\d\d?)s?\b": r"wait \1",
        r"\b(?:at the|after a) (\d+)[ -]?s(?:ec|econd)? (?:mark|delay|wait)\b": r", wait \1,",
        r"\b(\d+) ?s(?:ecs|econds)? in\b(?! \w)": r", wait \1,",
        r"\bget ([\w ]{1,40}) (?:publicif\w+|revealed)": r"reveal \1",
        r"\b(\d+) overdrive vp\b": r"\1",
        r"^\W*(?:no move(?:ment)?|stay(?:ing)?(?: put| here)?)\W*$": "",
    }

    @property
    def fighter(self) -> Fighter:
        fighter: Fighter = self.state.sheet_of(self.seat)
        return fighter

    def kinds(self) -> list[type[Action]]:
        return [k for k in super().kinds() if k is not Back or self.state.players[self.seat].away]

    def spellings(self, kind: type[Action], slot: Slot, names: dict[str, str]) -> dict[str, str]:
        return names | {"property": "properties"} if kind is Reveal else names

    def lines(self) -> Iterator[Line]:
        """Under the heading, a length by itself is the wait. `Foyer -> Hall` is a move."""
        said = 0
        for line in super().lines():
            start, arrow, end = line.text.replace("→", "->").partition("->")
            if said == 1 and ONLY_A_LENGTH.fullmatch(line.text):
                yield Line((Span("wait "), *line.spans))
            elif arrow and start.strip() in getattr(self.state, "areas", ()):
                yield Line((Span(f"move {end}"),))
            else:
                yield line
            said += bool(line.text.strip())

    def assemble(self, deeds: Sequence[Deed]) -> list[Found]:
        deeds = self._with_skills(deeds)
        moves, spends = _of(Move, deeds), _of(Spend, deeds)
        if len(set(moves)) > 1:
            raise Refused("A chapter has one move.", public=True)
        notes: list[Remark] = []
        plan = self.plan(
            list(self._parts(deeds, notes)),
            overdrive=bool(_of(Overdrive, deeds)),
            move=moves[0].area if moves else None,
            spend=spends[0].vp if spends else 0,
        )
        others = [d.action for d in deeds if not isinstance(d.action, (*_DEEDS, *self.pieces))]
        plans = [plan] if str(plan) else []
        # A plan ends an absence, so `away` comes after it.
        return [*sorted([*others, *plans], key=lambda action: isinstance(action, Away)), *notes]

    def plan(self, parts: list[Part], *, overdrive: bool, move: str | None, spend: int) -> Action:
        first, then = [*parts, None, None][:2]
        return Plan(overdrive=overdrive, first=first, then=then, move=move, spend=spend)

    def _with_skills(self, deeds: Sequence[Deed]) -> list[Deed]:
        """`I swing at Bo` lends its target to a skill. By itself it may be the primary attack."""
        attacks = _of(Attack, deeds)
        deeds = [deed for deed in deeds if not isinstance(deed.action, Attack)]
        if attacks and not any(isinstance(deed.action, _DEEDS) for deed in deeds):
            skills = [name for name, s in self.fighter.skills.items() if s.kind == "primary"]
            guess = [Use(skill=skill, targets=(Seat(attacks[0].target),)) for skill in skills[:1]]
            raise Unclear("This does not say with which skill.", guess=guess)
        return [deed._replace(action=self._aimed(deed.action, attacks)) for deed in deeds]

    def _aimed(self, action: Action, attacks: Sequence[Attack]) -> Action:
        if not isinstance(action, Use):
            return action
        if action.targets == (self.seat,) and not self.fighter.skills[action.skill].aimed:
            return Use(skill=action.skill)
        if action.targets:
            return action
        if attacks and self.fighter.skills[action.skill].hostile:
            return Use(skill=action.skill, targets=(Seat(attacks[0].target),))
        return Use(skill=action.skill, targets=targets_of(self.state, self.fighter, action))

    def _parts(self, deeds: Sequence[Deed], notes: list[Remark]) -> Iterator[Part]:
        """A wait or an active belongs to the action after it, or else to the last."""
        actions = [d for d in deeds if isinstance(d.action, _DEEDS) and not self._is_active(d)]
        extras = [deed for deed in deeds if isinstance(deed.action, Wait) or self._is_active(deed)]
        if extras and not actions:
            guess = [f"active {use.skill} nothing" for use in _of(Use, extras)[:1]]
            raise Unclear("There is no action in this post.", public=True, guess=guess)
        if len(actions) > 2:
            raise Refused("A chapter has one action, or two in Overdrive.", public=True)
        first_at = deeds.index(actions[0]) if len(actions) > 1 else len(deeds)
        before = [extra for extra in extras if deeds.index(extra) < first_at]
        clock = 0
        for deed, own in zip(actions, (before, extras[len(before) :]), strict=False):
            part = self._part(deed, own, clock, notes)
            clock += part.wait + seconds(self.fighter, part.action)
            yield part

    def _is_active(self, deed: Deed) -> bool:
        use = deed.action
        return isinstance(use, Use) and self.fighter.skills[use.skill].kind == "active"

    def _part(self, deed: Deed, extras: list[Deed], clock: int, notes: list[Remark]) -> Part:
        """`clock` is when the action before it ends. The sheet's times win over the post's."""
        waits = [extra for extra in extras if isinstance(extra.action, Wait)]
        actives = [Active(**dict(use)) for use in _of(Use, extras)]
        if len(waits) > 1 or len(actives) > 1:
            raise Refused("An action has one wait and one active at most.")
        action, (start, length) = self._timed(deed)
        wait = max(0, (start or 0) - clock)
        if waits:
            wait = timestamp_in(waits[0].text).length or _of(Wait, waits)[0].seconds
        part = Part.model_validate(
            {"wait": wait, "active": actives[0] if actives else None, "action": action}
        )
        begins, takes = clock + wait, seconds(self.fighter, part.action)
        name = f"{self.seat}'s {action.skill if isinstance(action, Use) else action.verb}"
        if length not in (None, takes) and (start is not None or length != begins + takes):
            notes.append(Remark(f"{name} takes {takes} seconds by the sheet, not {length}.", True))
        if start and start != begins:
            notes.append(Remark(f"{name} starts at {begins} seconds, not {start}.", True))
        return part

    def _timed(self, deed: Deed) -> tuple[Action, Timestamp]:
        action, text = deed.action, deed.text
        if isinstance(action, Block | Dodge):
            action = type(action)()
        if self.state.phase != "free" or isinstance(action, Regen | Nothing):
            return action, Timestamp()
        text = text.lower()
        for name in (*self.fighter.skills, *self.post.roster.players.spellings):
            if name[-1].isdigit():  # The number in a name is no time.
                text = text.replace(name.lower(), "")
        start, length = timestamp_in(text)
        if isinstance(action, Challenge | Escape):
            # These take no time, so a time beside them says when.
            return action, Timestamp(length if start is None else start)
        may_choose = isinstance(action, Block | Dodge) and self.state.options.longest_guard
        if may_choose and length not in (None, seconds(self.fighter, action)):
            action = type(action).model_validate({"seconds": length})
        return action, Timestamp(start, length)

    def finish(self, found: list[Found], unread: Sequence[Unread]) -> list[Found]:
        """A skill that is not the author's is refused in the same words, whoever has it."""
        refusals = [item for item in found if isinstance(item, Refused)]
        has_acted = any(getattr(item, "first", True) for item in found if item not in refusals)
        for text, in_place in unread:
            is_aimed = _AIMED.search(text) or re.match(r"then |active:", text, re.I)
            if in_place and _LIKE_A_SKILL.match(text) and (is_aimed or not has_acted):
                return [no_such_skill(self.seat)]
            is_an_order = found or is_aimed or _A_FEW_WORDS.fullmatch(text)
            if in_place and is_an_order and not has_acted and not refusals:
                reason = "This stands in the action's place, and is none."
                return [Unclear(reason, public=True, line=text)]
        claims = " ".join(_CLAIM.sub("", text).strip() for text, _ in unread)
        return [*found, Remark(f"{self.seat} claims: {claims}")] if has_acted and claims else found


def _of(kind: type[_Kind], deeds: Sequence[Deed]) -> list[_Kind]:
    return [deed.action for deed in deeds if isinstance(deed.action, kind)]
