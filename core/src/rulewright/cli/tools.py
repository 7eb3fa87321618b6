"""A ruleset's calculators as commands.

A calculator is a plain function that returns a Report. Its positional parameters are arguments,
its keyword-only ones are options, and a text in `Annotated` is the help for one.
"""

from collections.abc import Callable, Sequence
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any, get_args, get_origin

import typer
from typer.main import get_group

from ..blocks import Report
from ..kernel.errors import InputError, Unclear
from ..kernel.names import Names
from ..plugins.discovery import RULESETS, installed, load, plugin_id
from .options import Format, FormatOption
from .output import show


def tools_group(name: str, commands: Sequence[str]) -> Any:
    if plugin_id(name) not in installed(RULESETS) and (guess := Names(commands).near(name)):
        raise InputError(f'There is no command "{name}". Did you mean "{guess}"?')
    try:
        plugin = load(RULESETS, name)
    except InputError as error:
        raise InputError(f'There is no command "{name}" (see --help). {error}') from error
    group = typer.Typer(help=plugin.summary, no_args_is_help=True, rich_markup_mode=None)
    for tool in plugin.loaded.tools():
        group.command()(_as_command(tool))
    return get_group(group)


def _as_command(tool: Callable[..., Report]) -> Callable[..., None]:
    @wraps(tool)
    def command(*, output: Format, **arguments: Any) -> None:
        try:
            report = tool(**arguments)
        except Unclear as unclear:
            raise InputError(unclear.reason) from unclear
        show(report, output)
        if not report.ok:
            raise typer.Exit(1)

    parameters = [_for_typer(p) for p in signature(tool, eval_str=True).parameters.values()]
    parameters.append(
        Parameter("output", Parameter.KEYWORD_ONLY, default=Format.TEXT, annotation=FormatOption)
    )
    command.__signature__ = signature(tool).replace(parameters=parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


def _for_typer(parameter: Parameter) -> Parameter:
    annotation = parameter.annotation
    kind, text = get_args(annotation) if get_origin(annotation) is Annotated else (annotation, "")
    if parameter.kind is Parameter.KEYWORD_ONLY:
        mark = typer.Option(f"--{parameter.name.strip('_').replace('_', '-')}", help=text)
    else:
        mark = typer.Argument(help=text)
    return parameter.replace(annotation=Annotated[kind, mark])
