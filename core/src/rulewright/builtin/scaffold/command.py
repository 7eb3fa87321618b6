from typing import Annotated

from typer import Argument

from rulewright import InputError, Report, Text
from rulewright.commands import Format, FormatOption, command_names, show

from .package import Kind, Package


def command(
    kind: Annotated[Kind, Argument(case_sensitive=False, help="What it holds.")],
    name: Annotated[str, Argument(metavar="NAME", help="Its folder, its package and its id.")],
    output: FormatOption = Format.TEXT,
) -> None:
    """Write a new plugin package, ready to install and test.

    Example: rulewright scaffold ruleset sky-pirates
    """
    package = Package(kind, name)
    if kind is Kind.RULESET and package.id in command_names():
        raise InputError(f'"{package.id}" is one of the commands. Choose another name.')
    files = [path.as_posix() for path in package.write()]
    use = package.id if kind is Kind.RULESET else f"RULESET --with {package.id}"
    lines = {
        "install": package.install_line(),
        "test": package.test_line(),
        "play": f"rulewright play {use}",
    }
    blocks = [
        Text(f"Wrote {name}. Its rules are in {name}/src/{package.module}/__init__.py"),
        Text("Install it beside this Rulewright, test it and play it:"),
        Text("\n".join(lines.values()), "code"),
    ]
    show(Report(blocks, {"id": package.id, "folder": name, "files": files, **lines}), output)
