"""The GM's own hand. A ruleset lists these actions, and passes them to the two functions."""

from typing import Annotated, Any

from ...kernel.action import Action, Bare, FreeText, Target
from ...kernel.errors import Refused, Unclear
from ...kernel.names import Names
from .cast import Cast
from .grammar.vocabulary import KINDS
from .grammar.words import name_key
from .load import Held
from .stage import Stage

GM_CAUSE = "The GM's hand"


class Inflict(Action):
    """Give a status or any other effect: `inflict Bob poison for 3`."""

    by = "gm"
    target: Target
    effect: FreeText


class Cure(Action):
    """End a status or another lasting effect; with no name, all the harmful ones."""

    by = "gm"
    target: Target
    status: Annotated[FreeText, Bare()] = ""


def check_order(stage: Stage[Any], order: Inflict | Cure) -> None:
    """For `Ruleset.check`."""
    body = stage.find(order.target)
    if body is None or stage.value(body, "hp") <= 0:
        raise Refused(f"{order.target} is not in the fight.")
    if isinstance(order, Inflict):
        for effect in stage.language.read(_cell(stage, order.effect)).effects:
            if misuse := stage.language.misuse(effect, stage.statuses()):
                raise Unclear(misuse)
    elif not _to_cure(stage, body, order.status):
        names = ", ".join(dict.fromkeys(held.name for held in stage.load(body).held)) or "nothing"
        raise Refused(f"{order.target} has no {order.status or 'harmful effect'}, but {names}.")


def apply_order(stage: Stage[Any], order: Inflict | Cure) -> None:
    """For `Ruleset.apply`. Somebody may have fallen by it."""
    body = stage.find(order.target)
    if isinstance(order, Inflict):
        stage.run(Cast(GM_CAUSE, body, body, None, _cell(stage, order.effect)), [body])
        for held in stage.load(body).held:
            # The GM acts between rounds, so the round that is open counts.
            held.fresh = held.fresh and not (held.by is None and held.kind != "delay")
        return
    for held in _to_cure(stage, body, order.status):
        stage.lift(body, held)
        if held.kind != "status":
            stage.announce(body, held, f"{order.target} is rid of {held.name}.")


def _cell(stage: Stage[Any], typed: str) -> str:
    """The words are a status, or else a whole cell."""
    language = stage.language
    try:
        effect = language.read(f"inflict {typed}").effects[0]
        if effect.verb.name == "inflict" and stage.status(effect.name):
            return f"inflict {typed}"
    except Unclear:
        pass
    try:
        language.read(typed)
    except Unclear as unclear:
        known = Names([*stage.statuses(), *language.all_statuses])
        if guess := known.near(typed.split()[0]):
            raise Unclear(
                f'"{typed.split()[0]}" is not a status. Did you mean "{guess}"?'
            ) from None
        raise Unclear(unclear.reason.partition(" A status of your own")[0]) from None
    return typed


def _to_cure(stage: Stage[Any], body: Any, typed: str) -> list[Held]:
    key = "everything" if typed.lower() == "all" else name_key(typed) or "debuff"
    if key in KINDS:
        return stage.held_of_kind(body, key)
    status = stage.status(typed)
    keys = {key, name_key(status.name) if status else key}
    return [held for held in stage.load(body).held if name_key(held.name) in keys]
