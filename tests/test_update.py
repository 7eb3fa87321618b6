"""`update`: a changed setup in a running game."""

import openpyxl
import pytest

from rulewright.plugins.discovery import RULESETS, installed
from rulewright.testing import run


@pytest.fixture
def changed(arena, tmp_path):
    def write(old, new):
        path = tmp_path / "changed.toml"
        path.write_text(arena.setup.read_text("utf-8").replace(old, new), "utf-8")
        return path

    return write


def test_an_update_is_one_step_that_undo_takes_back(arena, changed):
    stronger = changed('"primary", damage = 60', '"primary", damage = 100')
    before = arena.json("status", "--as", "gm")
    change = "skills, Dani / Torrent, damage: 60 → 100"
    assert change in arena("update", stronger, "--dry-run", "--as", "gm").out
    for output in ("text", "json"):
        public = arena("update", stronger, "--dry-run", "--format", output)
        assert "Torrent" not in public.out
        assert change in public.err
    assert arena.json("status", "--as", "gm") == before
    arena("update", stronger)
    assert arena.json("update", stronger, "--as", "gm")["changes"] == []
    assert arena.json("status", "--as", "gm")["step"] == before["step"] + 1
    assert "100" not in arena("log").out
    arena("undo")
    assert arena.json("status", "--as", "gm") == before
    assert len(arena.json("update", stronger, "--as", "gm")["changes"]) == 1
    arena("act", "Dani", "torrent Dan")
    arena("act", "gm", "advance")
    assert arena.column("hp")["Dan"] == 300 - 130  # 100 × 1.3


def test_what_the_file_leaves_out_stays(new_arena, tmp_path):
    arena = new_arena("a.game", "--set", "penalties=7")
    (tmp_path / "options.csv").write_text("timezone,Asia/Tokyo")
    (change,) = arena.json("update", tmp_path / "options.csv", "--as", "gm")["changes"]
    assert (change["column"], change["old"], change["new"]) == ("timezone", "UTC", "Asia/Tokyo")
    assert '"Asia/Tokyo" → "UTC"' in arena("edit", "options.timezone", "UTC").err


def test_a_refused_update_changes_nothing(arena, changed):
    assert 'column "hp"' in arena("update", changed("hp = 300", 'hp = "lots"'), code=2).err
    arena("act", "gm", "alias", "Dan", "wave")
    before = arena.path.read_bytes()
    assert "already means Dan" in arena("update", changed("tidecaller", "wave"), code=1).err
    assert arena.path.read_bytes() == before


@pytest.mark.parametrize("ruleset", installed(RULESETS))
def test_a_new_alias_in_the_workbook_reaches_any_game(ruleset, tmp_path):
    setup, game = tmp_path / "setup.xlsx", tmp_path / "a.game"
    run("template", ruleset, setup)
    run("new", ruleset, game, "--setup", setup)
    assert "Nothing differs" in run("update", game, setup).out
    book = openpyxl.load_workbook(setup)
    for alias, forgotten in (("qwfp", "zxcv"), ("zxcv", "qwfp")):
        book["players"]["B2"] = alias
        book.save(setup)
        run("update", game, setup)
        run("status", game, "--as", alias)
        run("status", game, "--as", forgotten, code=2)
    run("verify", game)
