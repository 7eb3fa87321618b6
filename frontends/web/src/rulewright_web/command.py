from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def serve(
    folder: Annotated[
        Path, Argument(metavar="[FOLDER]", help="Where the saves are.", show_default=False)
    ] = Path(),
    host: Annotated[
        str, Option(metavar="H", help="The address to listen on. 0.0.0.0 is your whole network.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 takes a free one.")] = 8000,
    url: Annotated[
        str | None,
        Option(metavar="ADDRESS", help="Where players reach it, if that is through a proxy."),
    ] = None,
) -> None:
    """Run the games in a folder on the web. It prints the GM's link.

    Example: rulewright serve games
    """
    from .server import run

    run(folder, host, port, url)
