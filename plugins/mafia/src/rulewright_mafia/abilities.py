"""The library that roles are built from. Each docstring is what the role's holder is told."""

from typing import ClassVar, TypeVar

from rulewright import Action, Seat, Table

from .state import State

PERSONALITIES = ("investigate", "protect", "shoot", "nothing")


class Ability(Action):
    at_night: ClassVar[bool] = True
    lethal: ClassVar[bool] = False
    secret = True
    joins_queue = True

    @classmethod
    def aimed_fields(cls) -> list[str]:
        """The fields that name a target."""
        return [name for name, field in cls.model_fields.items() if field.is_required()]

    @property
    def targets(self) -> tuple[Seat, ...]:
        return ()

    def resolve(self, state: State, actor: Seat, table: Table) -> None:
        """For a plugin's ability: what it does, after the kills, if nothing has stopped it."""


class Aimed(Ability):
    target: Seat

    @property
    def targets(self) -> tuple[Seat, ...]:
        return (self.target,)


class Investigation(Aimed):
    """Its user is told a result, or "no result" if it fails."""

    def finding(self, state: State) -> str:
        """For a plugin's investigation: the words that follow the target's name in the result."""
        raise NotImplementedError(f'the investigation "{self.verb}" has no `finding`')


class Attack(Aimed):
    lethal = True


class ByDay(Ability):
    at_night = False
    secret = False


class FactionKill(Attack):
    """It comes with a side, and not with a role."""

    by_: Seat | None = None
    """Who makes the kill, if it is not the member who sends it."""


class Kill(FactionKill):
    """Make your faction's one kill of the night. Any member may."""


class Maul(FactionKill):
    """Make your pack's one kill of the night. Any member may."""


PERSONAL: dict[str, type[Ability]] = {}
"""What a role may have, by verb."""
ABILITIES: dict[str, type[Ability]] = {Kill.verb: Kill, Maul.verb: Maul}

_Kind = TypeVar("_Kind", bound=type[Ability])


def ability(kind: _Kind) -> _Kind:
    """Adds an ability to the library, so that a role may list its verb."""
    known = ABILITIES.get(kind.verb)
    if known and (known.__module__, known.__name__) != (kind.__module__, kind.__name__):
        raise TypeError(f'Mafia has an ability "{kind.verb}" already. Give yours another verb.')
    PERSONAL[kind.verb] = ABILITIES[kind.verb] = kind
    return kind


@ability
class Investigate(Investigation):
    """Learn whether they are Mafia."""


@ability
class Inspect(Investigation):
    """Learn whether they have ever tried to kill."""


@ability
class Rolecop(Investigation):
    """Learn their role, but not their side. A player with no powers is Vanilla."""


@ability
class Track(Investigation):
    """Learn whom they visit tonight."""


@ability
class Watch(Investigation):
    """Learn who visits them tonight."""


@ability
class Befriend(Aimed):
    """They are told which side you are on."""


@ability
class Protect(Aimed):
    """Stop one kill on them."""


@ability
class Guard(Aimed):
    """Die in their place, if somebody comes to kill them."""


@ability
class Jail(Aimed):
    """Block them, and stop every kill on them."""


@ability
class Block(Aimed):
    """Stop whatever they do tonight."""


@ability
class Deflect(Aimed):
    """What is aimed at the first goes to the second."""

    onto: Seat

    @property
    def targets(self) -> tuple[Seat, ...]:
        return (self.target, self.onto)


@ability
class Commute(Ability):
    """Leave town for the night, so that whatever is aimed at you fails."""


@ability
class Frame(Aimed):
    """They appear to be Mafia tonight."""


@ability
class Clean(Aimed):
    """If they die tonight no role is shown, and you alone learn it."""


@ability
class Recruit(Aimed):
    """They join your side, if they are town."""


@ability
class Prime(Aimed):
    """Make them ready to burn."""


@ability
class Use(Aimed):
    """Spend one of investigate, protect, shoot and nothing on them, at random. Each comes once."""


@ability
class Aim(Ability):
    """Spend the night aiming. Tomorrow night your shot always works on Mafia, and 25% on others."""


@ability
class Ignite(Ability):
    """Kill all who are primed, through any protection."""

    lethal = True


@ability
class Shoot(Attack):
    """Kill them."""


@ability
class Stab(Attack):
    """Kill them."""


@ability
class Purge(Attack):
    """Kill them. If they survive it, they join your side."""


@ability
class Reveal(ByDay):
    """Show your role to all. From then on you have two votes."""


@ability
class Decree(ByDay, Aimed):
    """They are the day's execution, whatever the votes say."""


@ability
class Execute(ByDay, Aimed):
    """End the day with their execution, if they hold half the votes needed."""


@ability
class Assassinate(ByDay, Attack):
    """Kill them at once, even if you have just been condemned."""


@ability
class Avenge(ByDay, Attack):
    """When you have been condemned, kill them before night falls."""
