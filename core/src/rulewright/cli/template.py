from pathlib import Path
from typing import Annotated

from typer import Argument

from ..blocks import Report, Text
from ..kernel.errors import InputError
from ..kernel.names import listed
from ..plugins.discovery import RULESETS, extension, extensions, load
from ..setup.template import Template, toml_template
from .options import Format, FormatOption, RulesetId
from .output import show
from .writing import write_file


def command(
    ruleset: RulesetId,
    file: Annotated[Path, Argument(metavar="FILE", help="The .xlsx or .toml file to write.")],
    output: FormatOption = Format.TEXT,
) -> None:
    """Write a commented setup that holds the shipped content.

    Example: rulewright template RULESET setup.xlsx
    """
    plugin = load(RULESETS, ruleset)
    ending = file.suffix.lower().removeprefix(".")
    if ending == "toml":
        content = toml_template(Template.of(plugin)).encode()
    elif _writes(ending):
        content = extension("setup_formats", ending).write(Template.of(plugin))
    else:
        endings = [f".{name}" for name in filter(_writes, extensions("setup_formats"))]
        raise InputError(f"{file}: end a template's name with {listed([*endings, '.toml'], 'or')}")
    write_file(file, content)
    done = f"Wrote {file}. Edit it, then run: rulewright new {plugin.id} my.game --setup {file}"
    show(Report([Text(done)], {"file": str(file)}), output)


def _writes(ending: str) -> bool:
    known = ending in extensions("setup_formats")
    return known and hasattr(extension("setup_formats", ending), "write")
