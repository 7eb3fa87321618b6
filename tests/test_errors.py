"""Bad input gets a short error with the place and the remedy, and nothing is lost."""

import pytest

from rulewright.testing import run

SETUP = """\
[[players]]
name = "Ann"
hp = 100
vp = 50
properties = ["Fire"]

[[players]]
name = "Zoë"
hp = 100
vp = 50
properties = ["Water"]

[[skills]]
owner = "Ann"
name = "Poke"
kind = "primary"
damage = 10
"""


def start(tmp_path, setup, *options, code=0):
    (tmp_path / "s.toml").write_bytes(setup if isinstance(setup, bytes) else setup.encode())
    game = tmp_path / "a.game"
    game.unlink(missing_ok=True)
    words = ["--setup", tmp_path / "s.toml", "--seed", 1, "--as", "gm", *options]
    result = run("new", "mas-arena", game, *words, code=code)
    assert game.exists() == (code == 0)
    return result


def but_the_commitment(result):
    return result.out.partition("Dice commitment")[0]


@pytest.mark.parametrize(
    ("right", "wrong", "says"),
    [
        ('"primary"', '"primry"', ["line 16", '"skills", row 1 (Poke)', '"kind"', '"primary"?']),
        ('["Water"]', '["Watr"]', ["line 11", "row 2 (Zoë)", '"Water"?']),
        ('["Water"]', "[]", ["line 11", "at least"]),
        ('["Water"]', '"Fire/Water/Earth/Blade"', ["line 11", "3 at most"]),
        ("hp = 100", "hp = -5", ["line 3", '"hp"', "greater than or equal to 1"]),
        ("hp = 100", 'hp = "lots"', ["line 3", '"lots"', "integer"]),
        ("hp = 100", "hp = true", ["line 3", '"hp"']),
        ("hp = 100\n", "", ["line 1", '"hp"', "missing"]),
        ("damage = 10", "damge = 10", ["line 17", '"damage"?']),
        ("damage = 10", 'damage = "10 +"', ["line 17", '"damage"']),
        ("damage = 10", 'damage = "target.hq"', ["line 17", '"hp"?']),
        ("damage = 10", 'effect = "hael self 5"', ["line 17", '"heal"?']),
        ('owner = "Ann"', 'owner = "Anne"', ["line 14", '"Ann"?']),
        ('"Zoë"', '"ANN"', ["line 7", "already means Ann"]),
        ('"Zoë"', '"GM"', ["line 7", "already means"]),
        ("[[skills]]", "[[skill]]", ["line 13", '"skills"?']),
        ("[[skills]]", "[skills]", ["line 13", "double brackets"]),
        ('name = "Ann"', "name = Ann", ["line 2", "not valid TOML"]),
        ("[[skills]]", '[options]\ntimezone = "Mars"\n[[skills]]', ["line 14", "time zone"]),
    ],
)
def test_a_wrong_setup_is_refused_with_its_place(tmp_path, right, wrong, says):
    error = start(tmp_path, SETUP.replace(right, wrong, 1), code=2).err
    assert [part for part in ["s.toml", *says] if part not in error] == [], error


@pytest.mark.parametrize(
    "saved",
    [
        SETUP.encode("utf-8-sig"),
        SETUP.encode("utf-16"),
        SETUP.encode("cp1252"),
        SETUP.replace("\n", "\r\n"),
        SETUP.replace("hp = 100", 'HP = " 100"').replace("[[skills]]", "[[Skills]]"),
        SETUP.replace('["Fire"]', '"🔥"').replace('"primary"', '"Primary Move"'),
    ],
)
def test_a_setup_as_people_save_it_starts_the_same_game(tmp_path, saved):
    assert but_the_commitment(start(tmp_path, saved)) == but_the_commitment(start(tmp_path, SETUP))


def test_the_template_starts_the_shipped_game(tmp_path):
    run("template", "mas_arena", tmp_path / "t.toml")
    template = (tmp_path / "t.toml").read_bytes()
    assert b"# guard_seconds (default 6)" in template
    shipped = run("new", "mas-arena", tmp_path / "b.game", "--seed", 1, "--as", "gm")
    assert but_the_commitment(start(tmp_path, template)) == but_the_commitment(shipped)
    run("template", "mas-arena", tmp_path / "t.toml", code=2)


def test_a_setup_may_extend_the_shipped_one(tmp_path):
    out = start(tmp_path, 'extend = ["players"]\n' + SETUP).out
    assert "10 fighters" in out
    assert "Poke" in out
    assert "Spade Cut" in out


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (["--players", 9], "2 to 2"),
        (["--players", 501], "500"),
        (["--set", "penaltys=2"], '"penalties"?'),
        (["--set", "penalties"], "KEY=VALUE"),
        (["--with", "frist-blood"], '"first-blood"?'),
        (["--at", "soon"], "2027-01-04 18:02"),
        (["--as", "Bob"], "Ann or Zoë"),
    ],
)
def test_a_wrong_option_starts_no_game(tmp_path, options, says):
    assert says in start(tmp_path, SETUP, *options, code=2).err


def test_a_setup_past_the_limit_is_refused(tmp_path):
    assert "10 MB" in start(tmp_path, SETUP + "#" * 10_000_000, code=2).err


@pytest.mark.parametrize(
    ("words", "code", "says"),
    [
        (["act", "Dna", "block"], 2, '"Dan"?'),
        (["act", "da", "block"], 2, "Dan or Dani"),
        (["act", "Dan", "slahs", "Dani"], 1, '"Slash"?'),
        (["act", "Dan", "slash", "Zoey"], 1, '"Zoë"?'),
        (["act", "Dan", "advance"], 1, "for the GM"),
        (["act", "Dan", "block", "--dryrun"], 2, "--dryrun"),
        (["act", "Dan", "block", "--as", "Bob"], 2, "not a player"),
        (["read", "nowhere.txt"], 2, "nowhere.txt"),
        (["edit", "players.Dan.hpp", 5], 2, '"hp"?'),
        (["edit", "Dan.hp", "lots"], 2, "integer"),
        (["edit", "Dan.hp", -5], 2, "greater than or equal to 0"),
        (["edit", "Dan.hp", 301], 2, "max_hp"),
        (["edit", "Dan.area", "Narnia"], 2, "Docks"),
        (["undo", 5], 1, "nothing to undo"),
    ],
)
def test_a_wrong_call_leaves_the_save_as_it_was(arena, words, code, says):
    before = arena.path.read_bytes()
    result = arena(*words, code=code)
    assert says in result.err
    assert result.out == ""
    assert arena.path.read_bytes() == before


def test_new_never_overwrites(arena):
    before = arena.path.read_bytes()
    assert "already exists" in run("new", "mas-arena", arena.path, code=2).err
    assert arena.path.read_bytes() == before


@pytest.mark.parametrize("content", [b"", b"my notes\n" * 100, None])
def test_a_file_that_is_no_save_is_named_and_left_alone(tmp_path, content):
    path = tmp_path / "notes"
    if content is not None:
        path.write_bytes(content)
    error = run("act", path, "gm", "advance", code=2).err
    assert "notes" in error
    assert "rulewright new" in error
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [content] * (content is not None)


def test_a_cut_off_save_says_so(arena):
    arena.path.write_bytes(arena.path.read_bytes()[:9000])
    assert f"Delete {arena.path}-journal" in arena("status", code=2).err
