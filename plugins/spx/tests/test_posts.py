import pytest

from rulewright.testing import run


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("posts")
    game, setup = folder / "game", folder / "setup.toml"
    setup.write_text(
        '[[players]]\nname = "Ana"\nweapon = "Katana"\nquickness = 50\njump = 99\nspirit = 10\n'
        'skills = "Arc Lash"\nitems = "Fire gel, Bow"\n[[players]]\nname = "Bo"'
    )
    run("new", "spx", game, "--setup", setup, "--at", "2027-01-01")
    run("act", game, "gm", "fight Ash Hound, Hex Clerk high 3", "--at", "2027-01-01")

    def reading(text):
        thread = f"Ana — 2027-01-04 12:00\n{text}\n"
        return run(
            "read", game, "-", "--dry-run", "--format", "json", "--as", "gm", stdin=thread
        ).json

    return reading


@pytest.mark.parametrize(
    ("text", "actions"),
    [
        ("She draws.\n**Attack Ash Hound**\nSparks fly.", ["attack Ash Hound"]),
        ("**Action: I strike at the ash hound with my katana!**", ["attack Ash Hound with Katana"]),
        ("Steel rings. **Ana punches the Ash Hound.** It yelps.", ["attack Ash Hound with fists"]),
        ("**Attack** the Ash Hound, she thinks.", ["attack Ash Hound"]),
        ("**Chapter One**\n**Arc Lash on Hex Clerk (plain)**", ["use Arc Lash on Hex Clerk plain"]),
        ("**casts Arc Lash at Hex Clerk**", ["cast Arc Lash on Hex Clerk"]),
        ("**Apply fire gel**", ["use Fire gel"]),
        (
            "**Jump over the Ash Hound, then attack Hex Clerk**",
            ["jump over Ash Hound", "attack Hex Clerk"],
        ),
        (
            "**Move to the back row**\n**Shoot Ash Hound with bow**",
            ["move back", "attack Ash Hound with Bow"],
        ),
        ("**Retreat to the high ground**", ["retreat high"]),
        ("~~**Retreat**~~\n> **Pass**\n\n**Attack Ash Hound**", ["attack Ash Hound"]),
        ("**Swing at the hound (katana)**", ["attack Ash Hound with Katana"]),
        ("**Action: Arc Lash**\n**Target: Clerk**", ["use Arc Lash on Hex Clerk"]),
        ("**Action:** attack\nTarget: Ash Hound", ["attack Ash Hound"]),
        ("**Apply fire gel to my katana**", ["use Fire gel"]),
        ("**I run away!**", ["retreat"]),
        ("**Ana draws her blade**\n**Take that!**\n**Attack Ash Hound**", ["attack Ash Hound"]),
        ("attack Ash Hound", ["attack Ash Hound"]),
        ("That hound is **huge**. I could attack it, I suppose.", []),
        ("**Attack Ash Hound?**", []),
        ("We must never **retreat** from this.", []),
        ("Inventory:\n**Fire gel** x2", []),
        ("**Fire gel** changes my damage type, right?", []),
        ("**Attack Hex Clerk** with Arc Lash", ["use Arc Lash on Hex Clerk"]),
        ("**Use Arc Lash on Hex Clerk** (without spirit)", ["use Arc Lash on Hex Clerk plain"]),
        ("Arc Lash on the Clerk, not spirit boosted", ["use Arc Lash on Hex Clerk plain"]),
        ("**The Ash Hound** snarls.\n**Hex Clerk**", []),
    ],
)
def test_the_bold_line_is_the_action(read, text, actions):
    result = read(text)
    assert [item["action"] for item in result["applied"]] == actions
    assert not result["refused"] and not result["unclear"]


@pytest.mark.parametrize(
    ("text", "verdict", "reason"),
    [
        ("**Attack Ash Hound**\n**Use Fire gel**", "refused", "this has 2"),
        ("**Attack Hex Clerk**", "refused", "must get close"),
        ("**Attack Huond**", "unclear", "Huond"),
        ("**Attach Ash Hound**", "unclear", "attack"),
        ("**Discombobulate the Ash Hound**", "unclear", "may be an action"),
        ("**Draw Bwo**\n**Attack Ash Hound**", "unclear", "Bow"),
        ("**Move sideways**\n**Attack Ash Hound**", "unclear", "sideways"),
        ("**Hit the deck!**", "unclear", "deck"),
        ("He points at Bo. **Run!** I will hold them here.", "unclear", "may be an action"),
    ],
)
def test_what_is_not_guessed(read, text, verdict, reason):
    result = read(text)
    assert not result["applied"]
    assert reason in result[verdict][0]["reason"]


def test_a_were_transforms(tmp_path):
    game = tmp_path / "game"
    run("new", "spx", game, "--at", "2027-01-01")
    run("act", game, "gm", "fight Ash Hound", "--at", "2027-01-01")
    while "Brannoch" not in (up := run("status", game, "--format", "json").json["waiting_on"]):
        run("act", game, up[0], "pass", "--at", "2027-01-01")
    thread = "[2027-01-04 12:00] Brannoch\n**Transforms into were form**\n"
    result = run("read", game, "-", "--format", "json", stdin=thread).json
    assert [post["action"] for post in result["applied"]] == ["shift"]


def test_a_short_name_means_the_one_standing_unless_it_has_a_number(tmp_path):
    game = tmp_path / "game"
    run("new", "spx", game, "--at", "2027-01-01")
    run("act", game, "gm", "fight Ash Hound count 2", "--at", "2027-01-01")
    run("edit", game, "enemies.Ash Hound 1.health", 0)
    thread = "".join(
        f"Ysolde — 2027-01-04 12:0{n}\n**Shoot {name}**\n\n"
        for n, name in enumerate(("hound 1", "the hound"))
    )
    result = run("read", game, "-", "--format", "json", stdin=thread).json
    assert "Ash Hound 1 is knocked out" in result["refused"][0]["reason"]
    assert result["applied"][0]["action"] == "attack Ash Hound 2"


@pytest.mark.parametrize(
    ("text", "actions"),
    [
        ("**Raise strength 3, quickness 2**", ["raise strength 3", "raise quickness 2"]),
        ("**+3 Str**", ["raise strength 3"]),
        ("**Put 5 points into aim**", ["raise aim 5"]),
        ("3 in aim 2 in dex", ["raise aim 3", "raise dexterity 2"]),
        ("Aim +3, HP +2, cheers", ["raise aim 3", "raise hit_points 2"]),
        ("2 into aim, the rest into dex", ["raise aim 2", "raise dexterity 3"]),
        ("Everything into Spirit", ["raise spirit 5"]),
        ("I sell my Rail Maul", ["sell Rail Maul"]),
        ("I'll hand Oriel 10 credits", ["give Oriel 10 credits"]),
    ],
)
def test_between_fights(tmp_path, text, actions):
    game = tmp_path / "game"
    run("new", "spx", game, "--at", "2027-01-01")
    run("act", game, "gm", "give Brannoch 5 attribute points", "--at", "2027-01-01")
    run("act", game, "gm", "give Brannoch 10 credits", "--at", "2027-01-01")
    thread = f"[2027-01-04 12:00] Brannoch\n{text}\n"
    result = run("read", game, "-", "--format", "json", "--as", "gm", stdin=thread).json
    assert "; ".join(post["action"] for post in result["applied"]) == "; ".join(actions), result


@pytest.fixture(scope="module")
def read_at_camp(tmp_path_factory):
    folder = tmp_path_factory.mktemp("camp")
    game, setup = folder / "game", folder / "setup.toml"
    setup.write_text(
        'fights = []\n[[players]]\nname = "Ana"\naim = 10\nitems = "Medi kit x2, Fire gel"\n'
        '[[players]]\nname = "Bo"\n[[players]]\nname = "Cy"'
    )
    run("new", "spx", game, "--setup", setup, "--at", "2027-01-01")
    for gift in ("6 attribute points", "1500 credits"):
        run("act", game, "gm", f"give Ana {gift}", "--at", "2027-01-01")

    def reading(text):
        thread = f"[2027-01-04 12:00] Ana\n{text}\n"
        words = ("read", game, "-", "--dry-run", "--format", "json", "--as", "gm")
        return run(*words, stdin=thread).json

    return reading


@pytest.mark.parametrize(
    ("text", "actions"),
    [
        ("Hand Bo a Medi kit and the Fire gel", "give Bo Medi kit; give Bo Fire gel"),
        ("Give a Medi kit and the Fire gel to Cy", "give Cy Medi kit; give Cy Fire gel"),
        ("Give Bo and Cy 7 credits each", "give Bo 7 credits; give Cy 7 credits"),
        ("Give Bo all of my credits", "give Bo 1500 credits"),
        ("Give Bo 1.2k credits", "give Bo 1200 credits"),
        ("Sell both Medi kits", "sell 2 Medi kit"),
        ("Sell a Medi kit for 2 credits", "sell Medi kit"),
        ("Raise aim to 14", "raise aim 4"),
        ("Raise aim and jump by 3 each", "raise aim 3; raise jump 3"),
    ],
)
def test_lists_and_amounts_are_applied_whole(read_at_camp, text, actions):
    assert "; ".join(post["action"] for post in read_at_camp(text)["applied"]) == actions


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("Give Bo half of my credits", ["give Bo 750 credits"]),
        ("Give Bo a few credits", []),
        ("Give Bo my credits", []),
        ("Give Bo three hundred credits", []),
        ("Give Bo 10% of my credits", []),
        ("Give Bo all but 5 credits", []),
        ("Drop both Medi kits", ["drop Medi kit", "drop Medi kit"]),
        ("+3 aim, +3 charm", ["raise aim 3"]),
        ("Sell the Fire gel and the kettle", ["sell Fire gel"]),
    ],
)
def test_an_amount_or_a_thing_in_doubt_holds_up_the_post(read_at_camp, text, guess):
    report = read_at_camp(text)
    assert not report["applied"]
    assert [post["guess"] for post in report["unclear"]] == [guess]
