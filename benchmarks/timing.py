"""What a whole command costs, in a process of its own."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

RULEWRIGHT = str(Path(sys.executable).with_name("rulewright"))


def keep_bytecode(folder: Path) -> None:
    """As on a user's machine, Python may keep its bytecode."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")


def cost(command: list[str], first: Callable[[], None] | None = None) -> tuple[int, float, float]:
    """The exit code, CPU seconds and peak MB. `first` runs in the new process."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, preexec_fn=first, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    code = os.waitstatus_to_exitcode(status)
    return code, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def measure(command: list[str]) -> tuple[float, float]:
    """CPU seconds and peak MB of a command that must succeed."""
    code, seconds, peak = cost(command)
    assert code == 0, command
    return seconds, peak


def command(*words: object) -> tuple[float, float]:
    """The same, for a command of this Rulewright."""
    return measure([RULEWRIGHT, *map(str, words)])
