"""The docs' commands and code run, and their links lead somewhere.

In a `sh` block, each line that begins with `rulewright` must succeed. A block with a title is
first saved as that file. The `python` blocks of a page run in order, as one script. A simulation
plays only a few games.
"""

import re
import shlex
import shutil
import sys
from pathlib import Path
from types import ModuleType

import pytest

from rulewright.testing import run

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("plugins/*/README.md")]
BLOCK = re.compile(r'^(`{3,})(\w*)(?: title="(.+?)")?\n(.*?)^\1$', re.M | re.S)

pytestmark = pytest.mark.parametrize("page", sorted(PAGES), ids=lambda p: str(p.relative_to(ROOT)))


def test_the_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples/arena", tmp_path / "examples/arena")
    monkeypatch.chdir(tmp_path)
    script = ModuleType("example")
    monkeypatch.setitem(sys.modules, "example", script)
    for _, language, title, text in BLOCK.findall(page.read_text("utf-8")):
        if title:
            Path(title).write_text(text, "utf-8")
        elif language == "python":
            exec(text, vars(script))
        elif language == "sh":
            for line in text.replace("\\\n", " ").splitlines():
                if command := re.match(r"(?:uv run )?rulewright (.*)", line):
                    words = re.sub(r"--games \d+", "--games 20", command[1])
                    run(*shlex.split(words, comments=True), stdin="")


def test_the_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text("utf-8"))
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []
