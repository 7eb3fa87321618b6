"""The `rulewright` command. Each module here is one command: it parses, calls and prints."""

import atexit
import gc
import io
import os
import sys


def main() -> None:
    # A command is mostly imports, which make no garbage. Looking for some, as they run and again
    # at exit, would take a tenth of its time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # Pydantic would search every installed package for plugins of its own, which we do not use.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from .app import app

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    app(prog_name="rulewright")
