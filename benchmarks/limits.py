"""Each limit, just below and just above; and each command at ten times its usual input.

Every command runs in a process of its own, capped at 2 GB and 120 CPU seconds.
Run: uv run python benchmarks/limits.py [limits] [exports] [players] [steps] [posts]
"""

import itertools
import json
import os
import resource
import subprocess
import sys
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

from timing import RULEWRIGHT, cost, keep_bytecode

MB = 1_000_000
START = "2027-01-04T00:00"


def capped() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (2000 * MB, 2000 * MB))
    resource.setrlimit(resource.RLIMIT_CPU, (120, 120))


def measure(*words: object) -> tuple[int, float, float]:
    """The exit code, CPU seconds and peak MB."""
    if words[0] == "export":  # It would refuse to replace another game's.
        Path(str(words[2])).unlink(missing_ok=True)
    return cost([RULEWRIGHT, *map(str, words)], capped)


def row(label: str, *runs: tuple[int, float, float]) -> None:
    cells = (f"exit {code} {seconds:6.2f} s {peak:5.0f} MB" for code, seconds, peak in runs)
    print(f"{label:28}", "  |  ".join(cells), flush=True)


def name(number: int) -> str:
    return f"P{number:03}"


def setup(ruleset: str, players: int, padded_to: int = 0) -> Path:
    rows = [f'[[players]]\nname = "{name(n)}"\n' for n in range(players)]
    for n in range(players):
        if ruleset == "mafia":
            rows[n] += f'role = "{"mafioso" if n % 5 == 4 else "townie"}"\n'
        else:
            rows[n] += 'hp = 900\nvp = 90\nproperties = "Fire"\n'
            rows[n] += f'[[skills]]\nowner = "{name(n)}"\nname = "Poke"\nkind = "primary"\n'
            rows[n] += "damage = 1\n"
    text = "".join(rows)
    Path("setup.toml").write_text(text + ("#" * 99 + "\n") * ((padded_to - len(text)) // 100))
    return Path("setup.toml")


def new(ruleset: str, *options: object) -> tuple[int, float, float]:
    Path("a.game").unlink(missing_ok=True)
    return measure("new", ruleset, "a.game", "--seed", 1, "--at", START, *options)


def thread(posts: int, text: str, players: int = 9) -> Path:
    """In `text`, {} is the next player."""
    with Path("thread.txt").open("w") as file:
        for n in range(posts):
            time = datetime.fromisoformat(START) + timedelta(minutes=1 + n // 100)
            words = text.format(name((n + 1) % players))
            file.write(f"[{time:%Y-%m-%d %H:%M}] {name(n % players)}\n{words}\n\n")
    return Path("thread.txt")


def read(posts: int, text: str, ruleset: str = "mafia") -> tuple[int, float, float]:
    new(ruleset, "--setup", setup(ruleset, 9))
    return measure("read", "a.game", thread(posts, text))


def limits() -> None:
    print(f"\n{'Limit':28} just below, and just above")
    for label, write, most in [
        ("characters of dice", lambda n: "1+" * 499 + "1" * (n - 998), 1000),
        ("brackets", lambda n: "(" * n + "d6" + ")" * n, 32),
        ("dice", "{}d6".format, 10_000),
        ("sides", "d{}".format, 1_000_000),
    ]:
        row(label, *(measure("roll", write(n)) for n in (most, most + 1)))
    row("odds", measure("odds", "1000d100"), measure("odds", "10000d1000"))
    sizes = (10 * MB - 100, 10 * MB + 200)
    row("setup, MB", *(new("mafia", "--setup", setup("mafia", 9, size)) for size in sizes))
    row("players", *(new("mas-arena", "--setup", setup("mas-arena", n)) for n in (500, 501)))
    row("characters of a post", *(read(1, "**a** " * 16_666 + "a" * n) for n in (4, 5)))
    talk = "I have read it all again, and I am still not sure about any of you. " * 29
    row("thread, MB", *(read(posts, talk) for posts in (99_000, 101_000)))


def exported(kind: str, size: int) -> Path:
    """A Discord channel as CSV or JSON, in which one post in a hundred is a vote."""
    talk = "I have read it all again, and I am still not sure about any of you. " * 10
    with (path := Path(f"export.{kind}")).open("w") as file:
        file.write(
            '{"messages": [{"type": ""}' if kind == "json" else "AuthorID,Author,Date,Content"
        )
        for n in itertools.count():
            time = (datetime.fromisoformat(START) + timedelta(seconds=n + 1)).isoformat()
            text = talk if n % 100 else f"**Vote: {name((n + 1) % 9)}**"
            account, author = str(10**17 + n % 9), name(n % 9)
            message = {"id": n + 1, "timestamp": time, "content": text}
            if kind == "json":
                file.write(f",{json.dumps(message | {'author': {'id': account, 'name': author}})}")
            else:
                file.write(f'\n{account},{author},{time},"{text}"')
            if n % 100 == 0 and file.tell() > size:
                break
        file.write("]}" if kind == "json" else "")
    return path


def exports() -> None:
    print(f"\n{'Exports':28} 199 MB")
    for kind in ("csv", "json"):
        new("mafia", "--setup", setup("mafia", 9))
        row(kind, measure("read", "a.game", exported(kind, 199 * MB)))


def players() -> None:
    print(f"\n{'Players':28} 50, and 500")
    for ruleset, post in [
        ("mas-arena", "Poke {}"),
        ("mafia", "**Vote: {}**"),
        ("d6-legends", ""),
    ]:
        runs = []
        for count in (50, 500):
            given = ["--setup", setup(ruleset, count)] if post else ["--players", count]
            runs.append({"new": new(ruleset, *given)})
            status = subprocess.check_output([RULEWRIGHT, "status", "a.game", "--format", "json"])
            commands = {
                "moves": ["--as", json.loads(status)["waiting_on"][0]],
                **({"read": [thread(count, post, count)]} if post else {}),
                "act": ["gm", "advance"],
                "status": ["--as", "gm"],
                "outbox": [],
                "export": ["page.html", "--as", "gm"],
                "verify": [],
                "undo": [],
            }
            runs[-1] |= {c: measure(c, "a.game", *words) for c, words in commands.items()}
        for command in runs[0]:
            row(f"{ruleset} {command}", *(run[command] for run in runs))


def steps() -> None:
    print(f"\n{'Steps':28} 1,000, and 10,000")
    for count in ("1000", "10000"):
        maker = Path(__file__).with_name("startup.py")
        subprocess.run([sys.executable, maker, f"{count}.game", count], check=True)
    for command, *words in [
        ["status"],
        ["log", "--as", "gm"],
        ["outbox"],
        ["export", "page.html"],
        ["export", "book.xlsx"],
        ["verify"],
        ["edit", "Marrow.hp", "5"],
        ["undo"],
        ["undo", "900"],
    ]:
        runs = (measure(command, f"{count}.game", *words) for count in (1000, 10_000))
        row(" ".join([command, *words]), *runs)


def posts() -> None:
    print(f"\n{'Posts':28} 2,000, and 20,000")
    for ruleset, post in [("mas-arena", "Poke {}"), ("mafia", "**Vote: {}**")]:
        row(f"{ruleset}, actions", *(read(count, post, ruleset) for count in (2000, 20_000)))
        talk = "Well, {} would say that."
        row(f"{ruleset}, talk", *(read(count, talk, ruleset) for count in (2000, 20_000)))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (limits, exports, players, steps, posts)}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        keep_bytecode(Path(folder))
        new("mafia")
        for part in sys.argv[1:] or parts:
            parts[part]()
