"""What the kit can find wrong, and what to change for each."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum

from ..plugins.blame import blame

_MOST_SHOWN = 40


class Remedy(Enum):
    CHANCE = "Draw from the table: `table.roll`, `table.pick` or `table.shuffle`."
    CLOCK = "Use `table.now`, which is saved with the action."
    REPLAY = (
        "Keep all that changes in the state's declared fields, or in `table.memory`: nothing on "
        "the ruleset, a hook or a module. Take chance from the table, and never loop over a set."
    )
    SAVING = (
        "Declare the field as just what it holds, such as `dict[Seat, int]`, not `Any` or a "
        "parent class: the state is saved as JSON and loaded by its annotations."
    )
    MEMORY = "Keep only JSON values in `table.memory`: lists, not sets or tuples; texts as keys."
    READ_ONLY = "Change the state only in `apply`. In `guess`, change a `copy.deepcopy` of it."
    MOVES = "Make `moves` list only what `check` accepts. It is easiest if both ask one function."
    WORDS = "Give the action fields that can be told apart when typed: see `Pick` and `Bare`."
    STUCK = "Give that seat a move, if only a pass, or leave it out of `waiting_on`."
    NOBODY = (
        "When only `advance` is left, have `waiting_on` return `[GM]`, and `moves` give that seat "
        "`Advance()`. If the game has ended, have `outcome` say so."
    )
    UNLISTED = "Add its class to the ruleset's `actions`."
    MISSPELT = "Rename it. If it is a helper of your own, begin its name with an underscore."
    RETURN = "Return what the reference gives for that member."
    SHARED = "Start `guess` from `copy.deepcopy(state)`."
    ROUNDS = "Call `table.turn` with that kind as each round begins, the first included."
    ENDLESS = (
        "Make `outcome` name the winners at last, by a limit on rounds if need be. If random "
        "games do end, but later, pass a higher `most_steps`."
    )
    EVENT = "Give `table.tell` an Event. For plain words there is `Message`."
    BOT = "Return one of the moves that the bot is given."
    NO_GUESS = "Add `guess`, which deals again all that a seat cannot see."
    SHOWN = "Build it only from what that seat may know. If they may know it, keep it in `guess`."
    TOLD = (
        "Tell it only to those who may know, with `to=`. If it is no secret from then on, keep "
        "it in `guess`, or name its field in the check's `reveals`."
    )
    HIDDEN = (
        "Show only the effects in `load.known_to(viewer)`, and a secret `Passive` only to its "
        "bearer and the GM. Once all may know it, it is no longer `hidden` or `secret`."
    )
    REFUSAL = "Raise that `Refused` without `public=True`."
    ATTEMPT = "Do what an enemy does, and each part of a turn, through `table.attempt`."
    ROLL_KIND = "Use attack, defence, damage, healing, check, initiative or chance."
    BONUS = "If a low total is good, roll with `under=True`. Else make a higher total better."
    LAND = "Make `land` change the target of a plain `Damage`."
    FOLLOW_UP = "Make `follow_up` see to deaths, wins and whose turn it is."
    TURN = "End a turn once, with the kind, number and seat that it began with."
    LATE = "An action that cannot be carried out is for `check` to refuse."
    CRASH = "Mend the line that raised it, or what it was given. The traceback is above."


class Failure(AssertionError):
    """A fault that the kit found. `position(ruleset, *actions, seed=seed)` plays it again."""

    def __init__(self, fault: str, remedy: Remedy) -> None:
        super().__init__(fault, remedy)
        self.fault, self.remedy = fault, remedy
        self.seed = 0
        self.actions: Sequence[str] = ()

    def __str__(self) -> str:
        lines = [f"seed {self.seed}, step {len(self.actions)}: {self.fault}"]
        if len(self.actions) > _MOST_SHOWN:
            lines.append("The last of the actions that show it:")
        else:
            lines.append("The actions that show it:" if self.actions else "It shows at the start.")
        lines += [f"  {action}" for action in self.actions[-_MOST_SHOWN:]]
        return "\n".join([*lines, f"What to change: {self.remedy.value}"])


def need(condition: object, fault: str, remedy: Remedy) -> None:
    if not condition:
        raise Failure(fault, remedy)


@contextmanager
def crashes_as_failures() -> Iterator[None]:
    try:
        yield
    except Failure:
        raise
    except Exception as error:
        raise Failure(blame(error), Remedy.CRASH) from error
