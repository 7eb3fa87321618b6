"""A role as hosts write it, such as `Town Odd-night Cop` or `Mafia JOAT (Ninja, Roleblocker)`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from rulewright import Names, Unclear, letters

from ..state import CULT, MAFIA, NEUTRAL, TOWN, WEREWOLVES, Modifier, RoleCard
from ..traits import MODIFIABLE, Trait
from .rows import RoleRow

PLAIN_ROLES = {
    TOWN: "townie",
    MAFIA: "mafioso",
    CULT: "cultist",
    WEREWOLVES: "werewolf",
    NEUTRAL: "survivor",
}
_SIDES = {
    **dict.fromkeys(("town", "townaligned", "village"), TOWN),
    **dict.fromkeys(("mafia", "mafiaaligned", "scum"), MAFIA),
    **dict.fromkeys(("neutral", "thirdparty", "selfaligned"), NEUTRAL),
    "cult": CULT,
}
_MODIFIERS: dict[str, dict[str, Any]] = {
    "odd": {"nights": "odd"},
    "even": {"nights": "even"},
    "nonconsecutive": {"consecutive": False},
    "indecisive": {"repeat_target": False},
    "novice": {"first_night": 2},
}
_NUMBERS = {"single": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_SHOTS = re.compile(rf"(\d{{1,3}}|{'|'.join(_NUMBERS)})(?:shots?|x)")
_ONE_NIGHT = re.compile(r"n(?:ight)?(\d{1,3})")
_BETWEEN_WORDS = re.compile(r"[\s_+/,&()]+")
_JACK = "jack_of_all_trades"


@dataclass
class _Part:
    """One role among the words, with the modifiers that are written before it."""

    role: RoleRow
    changes: dict[str, Any] = field(default_factory=dict)

    @property
    def is_backup(self) -> bool:
        return Trait.BACKUP in self.role.traits

    @property
    def is_plain(self) -> bool:
        has_powers = self.role.abilities or self.role.traits or self.role.develops
        return self.role.name in ("townie", "mafioso") and not has_powers

    def modifiers(self) -> dict[str, Modifier]:
        role = self.role
        powers = role.abilities or [trait.value for trait in role.traits if trait in MODIFIABLE]
        if self.changes and not powers:
            raise Unclear(f'"{role.name}" has no ability for shots or nights to limit.')
        own = Modifier(role.shots, role.nights, role.repeat_target is not False)
        return {power: replace(own, **self.changes) for power in powers}


class RoleBook:
    """A setup's roles. The card that it gives has `neutral` for a side, and is not yet dealt."""

    def __init__(self, roles: Sequence[RoleRow]) -> None:
        self.roles = {role.name: role for role in reversed(roles)}

    @cached_property
    def names(self) -> Names:
        aliases = {alias: role.name for role in self.roles.values() for alias in role.aliases}
        return Names(aliases | {name: name for name in self.roles})

    def card(self, written: str) -> RoleCard:
        """Raises `Unclear`."""
        if role := self._role(written):
            return _card_of(role)
        head, _, inside = written.partition("(")
        side, parts, words = self._read(head)
        if inside and parts and parts[-1].role.name == _JACK:
            card = _joined(parts, side, " ".join([*words, f"({inside}"]))
            return _with_trades(card, parts[-1], self._read(inside)[1])
        side, parts, words = self._read(written)
        powers = [part for part in parts if not part.is_plain or part.changes]
        side = side or next((part.role.side for part in parts if part.role.side != TOWN), None)
        if not powers:
            return self._plain_card(side or TOWN)
        if len(powers) == 1 and not powers[0].changes:
            return replace(_card_of(powers[0].role), side=side or TOWN)
        return _joined(powers, side, " ".join(words))

    def _plain_card(self, side: str) -> RoleCard:
        return _card_of(self.roles[self.names.find(PLAIN_ROLES[side], "role")])

    def _role(self, name: str) -> RoleRow | None:
        found = [name] if name in self.roles else self.names.exact(name)
        return self.roles[found[0]] if found else None

    def _read(self, written: str) -> tuple[str | None, list[_Part], list[str]]:
        """The side, the roles, and the words that say more than the side."""
        side, parts, words = None, list[_Part](), list[str]()
        changes: dict[str, Any] = {}
        for phrase in self._phrases(written):
            role = self._role(phrase)
            if role is None and letters(phrase) in _SIDES:
                side = _SIDES[letters(phrase)]
                continue
            if role is None:
                changes |= _modifier(letters(phrase))
            elif Trait.BACKUP in role.traits:
                parts.append(_Part(role))
            else:
                parts.append(_Part(role, changes))
                changes = {}
            if role is None or not parts[-1].is_plain:
                words.append(phrase[0].upper() + phrase[1:])
        if not parts and (changes or not side):
            raise Unclear(self.names.missing(written.strip(), "role"))
        if changes:
            parts[-1].changes |= changes
        return side, parts, words

    def _phrases(self, written: str) -> Iterator[str]:
        """Each is the longest run of words that is a role, a side or a modifier."""
        words = [word for word in _BETWEEN_WORDS.split(written) if letters(word)]
        while words:
            runs = (" ".join(words[:end]) for end in range(len(words), 0, -1))
            phrase = next(filter(self._is_known, runs), None)
            if phrase is None:
                rest = " ".join(words)
                slip = rest if self.names.near(rest) else words[0]
                raise Unclear(self.names.missing(slip, "role, a side or a modifier"))
            yield phrase
            del words[: len(phrase.split())]

    def _is_known(self, phrase: str) -> bool:
        return bool(self._role(phrase) or letters(phrase) in _SIDES or _modifier(letters(phrase)))


def _modifier(word: str) -> dict[str, Any]:
    """The fields of a `Modifier` that a word sets. They are none if it is no modifier."""
    if shots := _SHOTS.fullmatch(word):
        return {"shots": _NUMBERS.get(shots[1]) or int(shots[1])}
    if night := _ONE_NIGHT.fullmatch(word):
        return {"first_night": int(night[1]), "last_night": int(night[1])}
    return _MODIFIERS.get(word.removesuffix("night").removesuffix("day"), {})


def _card_of(role: RoleRow) -> RoleCard:
    return RoleCard(
        role.name,
        role.side,
        goal=role.wins,
        abilities=list(dict.fromkeys(role.abilities)),
        traits=list(role.traits),
        develops=list(role.develops),
        shots=role.shots,
        nights=role.nights,
        repeat_target=role.repeat_target is not False,
        message=role.message or "",
        group=role.group or "",
    )


def _joined(parts: list[_Part], side: str | None, label: str) -> RoleCard:
    """One card with the powers of all the parts, each under its own modifiers."""
    main = next((part.role for part in parts if part.role.side != TOWN), parts[0].role)
    role = "+".join(part.role.name for part in parts)
    card = RoleCard(role, side or main.side, goal=main.wins, label=label)
    card.message = next((part.role.message for part in parts if part.role.message), "")
    card.group = next((part.role.group for part in parts if part.role.group), "")
    awaited = None
    if any(part.is_backup for part in parts):
        awaited = next((part for part in reversed(parts) if not part.is_backup), None)
    for part in parts:
        card.modifiers |= part.modifiers()
        if part is awaited:
            card.backs_up = part.role.name
        else:
            _add_powers(card, part.role)
    return card


def _with_trades(card: RoleCard, jack: _Part, trades: list[_Part]) -> RoleCard:
    """The roles in a jack-of-all-trades' brackets replace its own abilities, with one use each."""
    card.abilities = [verb for verb in card.abilities if verb not in jack.role.abilities]
    for trade in trades:
        trade.changes = {"shots": 1} | jack.changes | trade.changes
        card.modifiers |= trade.modifiers()
        _add_powers(card, trade.role)
    return card


def _add_powers(card: RoleCard, role: RoleRow) -> None:
    card.abilities += [verb for verb in role.abilities if verb not in card.abilities]
    card.traits += role.traits
    card.develops += role.develops
