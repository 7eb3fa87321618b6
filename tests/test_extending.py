"""What a plugin can add besides rules, and the core without its own plugins."""

import json
import os
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pytest

import rulewright
from rulewright import Setup
from rulewright.plugins.discovery import installed, load
from rulewright.testing import run

PLUGIN = '''
import json
from rulewright import Report, Text
from rulewright.commands import Format, FormatOption, show
from rulewright.drawing import as_lines

def hello(name: str, output: FormatOption = Format.TEXT) -> None:
    """Greet somebody."""
    show(Report([Text(f"Hello, {name}")], {"name": name}), output)

class Shout:
    def render(self, report):
        return "|".join(line.text.upper() for line in as_lines(report.blocks))

class Json:
    def read(self, path):
        return json.loads(path.read_text())

    def write(self, template):
        return json.dumps(template.tables).encode()

class Title:
    def render(self, chronicle, stamp):
        return f"{chronicle.audience}\\n{stamp}".encode()

def first(game, seat, rng):
    return game.legal(seat)[0]
'''
ENTRIES = """
[rulewright.commands]
hello = extras:hello
new = extras:hello
lost = no_such_module:command
[rulewright.output_formats]
shout = extras:Shout
mute = extras:Json
[rulewright.setup_formats]
json = extras:Json
[rulewright.exports]
txt = extras:Title
[rulewright.bots]
first = extras:first
"""


@pytest.fixture
def extras(tmp_path, monkeypatch):
    about = tmp_path / "site/extras-1.0.dist-info"
    about.mkdir(parents=True)
    (about / "METADATA").write_text("Name: extras\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text(ENTRIES)
    module = ModuleType("extras")
    exec(PLUGIN, vars(module))
    monkeypatch.setitem(sys.modules, "extras", module)
    monkeypatch.syspath_prepend(about.parent)
    monkeypatch.chdir(tmp_path)
    installed.cache_clear()
    yield
    installed.cache_clear()
    load.cache_clear()


def test_a_plugin_adds_a_command_and_an_output_format(extras):
    assert run("hello", "Ana", "--format", "shout").out == "HELLO, ANA\n"
    assert "Greet somebody." in run("--help").out
    assert "Start a game" in run("new", "--help").out


def test_a_plugin_adds_a_setup_format_and_an_export(extras):
    run("template", "oh-hell", "setup.json")
    Path("setup.json").write_text(Path("setup.json").read_text().replace("Ana", "Zed"))
    assert "Zed" in run("new", "oh-hell", "my.game", "--setup", "setup.json").out
    for _ in range(2):
        run("export", "my.game", "my.txt")
    assert Path("my.txt").read_text().startswith("For everyone\n")


def test_a_plugin_adds_a_bot_for_any_ruleset(extras):
    # Taking the first free square each time gives X the diagonal 3, 5, 7.
    played = run("play", "tic-tac-toe", "--bot", "first", "--format", "json").json
    assert (played["outcome"], played["step"] <= 7) == ({"winners": ["X"]}, True)
    assert "takes no number" in run("play", "tic-tac-toe", "--bot", "first:3", code=2).err


def test_list_shows_what_a_package_adds_and_what_is_broken(extras):
    listed = run("list", "--format", "json").json
    assert {"id": "hello", "package": "extras", "version": "1.0", "summary": "Greet somebody."} in (
        listed["commands"]
    )
    assert [failure["id"] for failure in listed["failed"]] == ["lost", "mute"]
    assert "Added by extras 1.0" in run("list").out


def test_a_broken_plugin_stops_its_command_before_anything_is_saved(extras):
    assert "no_such_module" in run("lost", "--any", "words", code=2).err
    assert "`render`" in run("new", "oh-hell", "my.game", "--format", "mute", code=2).err
    assert "markdown" in run("new", "oh-hell", "my.game", "--format", "nope", code=2).err
    assert not Path("my.game").exists()


@pytest.mark.parametrize("module", ["commands", "drawing", "tables"])
def test_the_docs_have_every_name(module, root):
    docs = "".join((root / f"docs/{p}.md").read_text("utf-8") for p in ("extending", "reference"))
    names = import_module(f"rulewright.{module}").__all__
    assert [name for name in names if f"`{name}" not in docs] == []


def test_a_sheet_of_examples_is_written_and_passed_over(tmp_path, monkeypatch, caplog):
    from openpyxl import load_workbook

    grid = rulewright.Grid(("write", "means"), [("heal 5", "5 HP come back")], "effects")
    monkeypatch.setattr(Setup, "example_sheets", classmethod(lambda cls: [grid]))
    for name in ("setup.xlsx", "setup.toml"):
        run("template", "oh-hell", tmp_path / name)
        run("new", "oh-hell", tmp_path / f"{name}.game", "--setup", tmp_path / name)
    assert list(load_workbook(tmp_path / "setup.xlsx")["# effects"].values)[1] == grid.rows[0]
    assert "# heal 5 | 5 HP come back" in (tmp_path / "setup.toml").read_text("utf-8")
    assert not caplog.records


WITHOUT_BUILTIN = """
import json, sys
for library in ("jinja2", "joblib", "prompt_toolkit", "python_calamine", "xlsxwriter"):
    sys.modules[library] = None
import rulewright
from rulewright.testing import run

run("new", "tic-tac-toe", "my.game")
run("act", "my.game", "X", run("moves", "my.game", "--as", "X").out.splitlines()[0])
after_act = run("status", "my.game", "--format", "json").json["waiting_on"]
run("verify", "my.game")
run("undo", "my.game")
after_undo = run("status", "my.game", "--format", "json").json["waiting_on"]
run("--help")
print(json.dumps([rulewright.__file__, after_act, after_undo, run("play", "x", code=2).err]))
"""


def test_the_core_works_with_builtin_deleted(tmp_path):
    core = tmp_path / "rulewright"
    shutil.copytree(Path(rulewright.__file__).parent, core)
    shutil.rmtree(core / "builtin")
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_BUILTIN],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    file, after_act, after_undo, play = json.loads(done.stdout)
    assert (Path(file).parent, after_act, after_undo) == (core, ["O"], ["X"])
    assert "failed to load" in play
