"""Every command and calculator shows an example in its help."""

import re
import shlex

import pytest

from rulewright import Game
from rulewright.commands import command_names
from rulewright.plugins.discovery import RULESETS, installed
from rulewright.testing import run

TOOLS = [(r, tool.__name__) for r in installed(RULESETS) for tool in Game.new(r).ruleset.tools()]


def example_in(*words):
    found = re.search(r"Example: rulewright (.*?)\n\n", run(*words, "--help").out, re.S)
    return shlex.split(found[1])


@pytest.mark.parametrize("command", command_names())
def test_a_command_has_an_example(command):
    assert example_in(command)[0] == command


@pytest.mark.parametrize(("ruleset", "tool"), TOOLS)
def test_a_calculator_has_an_example_that_runs(ruleset, tool, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("template", ruleset, "setup.toml")
    example = example_in(ruleset, tool)
    assert example[1] == tool
    run(*example)
