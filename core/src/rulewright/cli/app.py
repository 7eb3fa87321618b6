"""Finding the command that was typed, and turning errors into messages and exit codes."""

from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.main import get_command

from ..kernel.errors import InputError, Refused
from .output import NotShown, warn

COMMANDS = (
    *("list", "roll", "odds", "template", "new", "act", "read", "inbox", "rule", "status"),
    *("log", "outbox", "moves", "undo", "redo", "update", "edit", "export", "verify", "backup"),
)
"""The core's own, each a module of this package."""
# Their arguments may begin with a minus sign: `adjust Dan -10`, `roll -1+d6`.
_TAKE_WORDS = ("roll", "odds", "act", "edit", "rule")


def command_names() -> list[str]:
    """The core's commands, and those that plugins add."""
    from ..plugins.discovery import extensions

    return list(dict.fromkeys([*COMMANDS, *extensions("commands")]))


class _Commands(TyperGroup):
    """Imports a command only when it is run. Any other first word is a ruleset's id."""

    debug = False

    def list_commands(self, ctx: Any) -> list[str]:
        return command_names()

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in COMMANDS:
            function = import_module(f".{cmd_name}", __package__).command
            return _command(cmd_name, function, takes_words=cmd_name in _TAKE_WORDS)
        if cmd_name in command_names():
            return _plugin_command(cmd_name)
        from .tools import tools_group

        try:
            return tools_group(cmd_name, command_names())
        except InputError:
            if ctx.resilient_parsing:  # The shell is only completing the line.
                return None
            raise

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        self.debug = "--debug" in args
        return super().parse_args(ctx, [arg for arg in args if arg != "--debug"])

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except (typer.Exit, typer.Abort, typer.TyperException):
            raise
        except NotShown as error:
            if not isinstance(error.__cause__, BrokenPipeError):
                warn(f"Error: the result could not be printed: {error}. Nothing has changed.")
            raise typer.Exit(2) from None
        except Exception as error:
            if self.debug:
                raise
            warn(_message(error))
            raise typer.Exit(1 if isinstance(error, Refused) else 2) from None


def _command(name: str, function: Any, *, takes_words: bool = False) -> Any:
    single = typer.Typer(add_completion=False, rich_markup_mode=None)
    single.command(name, context_settings={"ignore_unknown_options": takes_words})(function)
    return get_command(single)


def _plugin_command(name: str) -> Any:
    """One that fails to load stands in the list of commands, and says why when it is run."""
    from ..plugins.discovery import extension

    try:
        return _command(name, extension("commands", name))
    except InputError as error:
        failure = error
    except Exception as error:
        failure = InputError(f'The command "{name}" has parameters that Typer cannot read: {error}')

    def broken(words: Annotated[list[str] | None, typer.Argument(hidden=True)] = None) -> None:
        """This command failed to load. Run it to see why."""
        raise failure

    return _command(name, broken, takes_words=True)


def _message(error: Exception) -> str:
    from ..dice import DiceError

    if isinstance(error, Refused):
        return f"Refused: {error}"
    if isinstance(error, InputError | DiceError):
        return f"Error: {error}"
    from ..plugins.blame import blame

    return (
        f"Error: a fault in Rulewright or a plugin: {blame(error)}\n"
        "The command was not carried out. Run it again with --debug for the traceback."
    )


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


@app.callback()
def rulewright() -> None:
    """Referee a game played by post.

    A ruleset's calculators are under its id: rulewright RULESET --help

    Add --debug to any command to see the traceback of an error.
    """
