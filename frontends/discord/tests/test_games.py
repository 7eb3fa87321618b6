"""Whole games, from the sign-up."""

import subprocess
import sys
import tomllib

import pytest

from rulewright import Game, SavedGame, extensions
from rulewright.plugins import discovery

pytestmark = pytest.mark.anyio


async def test_a_game_of_mafia_costs_the_gm_two_commands_a_day_and_night(server):
    await server.begin()
    roles = {
        name: server.mail(player)[0].partition("Your role: ")[2].split()[0]
        for name, player in server.players.items()
    }
    [mafioso] = [name for name in roles if roles[name] == "Mafioso"]
    [cop] = [name for name in roles if roles[name] == "Cop"]
    scapegoat, victim, last = (name for name in roles if roles[name] == "Townie")

    for voter in (mafioso, cop, victim):
        vote = await server.post(voter, f"I have thought about it.\n**Vote: {scapegoat}**")
        assert server.reactions(vote) == ["✅"]
    await server.slash(server.gm, "advance")
    assert "Night 1" in server.board()
    await server.whisper(mafioso, f"kill {victim}")
    await server.slash(server.players[cop], "act", action=f"investigate {mafioso}")
    await server.slash(server.gm, "advance")
    assert f"{mafioso} is Mafia" in server.mail(server.players[cop])[-1]
    assert "is Mafia" not in "".join(server.said())

    await server.post(cop, f"**Vote: {server.players[mafioso].mention}**")
    await server.post(last, f"**Vote: {mafioso}**")
    await server.slash(server.gm, "advance")
    with server.save() as saved:
        assert cop in saved.game.winners
        assert saved.verify().report().ok
        assert saved.outbox().letters == []


async def play_some_rounds(server, ruleset, steps):
    """Each move is the first that completion offers to whoever is up."""
    await server.begin(ruleset, players=3 if ruleset != "mafia" else 5)
    for _ in range(steps):
        with server.save() as saved:
            waiting, players = saved.game.waiting_on, saved.game.players
            before = saved.status("gm").report().data["step"]
        if not waiting:
            break
        members = dict(zip(players, server.players.values(), strict=False)) | {"gm": server.gm}
        member = members[waiting[0]]
        offered = await member.autocomplete(server.channel, "act", "action", "")
        assert 0 < len(offered) <= 25
        await server.wait(seconds=1)
        assert "Done" in await server.slash(member, "act", action=offered[0]["value"])
        with server.save() as saved:
            assert saved.status("gm").report().data["step"] > before
    assert server.board()
    with server.save() as saved:
        assert saved.outbox().letters == []
        public = saved.log().report().data["events"]
    assert len(server.said()) > 5 or not public


@pytest.mark.parametrize(
    "ruleset", ["d6-legends", "dungeon", "mas-arena", "raid-boss", "spirit-summoner", "spx"]
)
async def test_rounds_of_each_other_ruleset(server, ruleset):
    await play_some_rounds(server, ruleset, 8)


async def test_rounds_of_a_ruleset_that_is_fresh_from_scaffold(server, tmp_path, monkeypatch):
    command = [sys.executable, "-m", "rulewright", "scaffold", "ruleset", "moon-miners"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    package = tmp_path / "moon-miners"
    project = tomllib.loads((package / "pyproject.toml").read_text())["project"]
    (installed := package / "src/moon_miners-1.dist-info").mkdir()
    (installed / "METADATA").write_text("Name: moon-miners\nVersion: 1\n")
    [(name, target)] = project["entry-points"]["rulewright.rulesets"].items()
    (installed / "entry_points.txt").write_text(f"[rulewright.rulesets]\n{name} = {target}\n")
    with monkeypatch.context() as changed:
        changed.syspath_prepend(package / "src")
        discovery.installed.cache_clear()
        try:
            assert name in extensions("rulesets")
            await play_some_rounds(server, name, 6)
        finally:
            discovery.installed.cache_clear()


async def test_a_roll_in_a_post_is_answered_in_the_channel(server):
    await server.begin("d6-legends", players=2)
    await server.post("Ana", "She ducks.\n+roll Dodge")
    assert "Dodge" in server.said()[-1]


async def test_a_bad_setup_is_explained_to_the_gm_and_opens_nothing(server):
    setup = ("town.toml", b'[[players]]\nname = "Ana"\nrole = "Coop"')
    answer = await server.slash(server.gm, "start", ruleset="mafia", setup=setup)
    assert answer.startswith("town.toml, line 3")
    assert "installed" in await server.slash(server.gm, "start", ruleset="chess")
    assert server.said() == []


async def test_the_sign_up_outlasts_a_restart_and_only_the_gm_begins(server):
    await server.slash(server.gm, "start", ruleset="mafia")
    sign_up = server.channel.last_message
    for player in server.players.values():
        await player.click(sign_up, label="Join")
    async with server.stopped():
        pass
    await server.players["Eli"].click(sign_up, label="Leave")
    assert "taken" in await server.slash(server.stranger, "join", name="ana")
    await server.slash(server.stranger, "join", name="Moth")
    assert "cannot play" in server.words_of(await server.gm.click(sign_up, label="Join"))
    assert "Only the GM" in server.words_of(
        await server.stranger.click(sign_up, label="Begin (GM)")
    )
    await server.gm.click(sign_up, label="Begin (GM)")
    with server.save() as saved:
        assert saved.game.players == ["Ana", "Bo", "Cy", "Dee", "Moth"]


async def test_only_the_bots_owner_can_host_a_game_that_began_elsewhere(server):
    with SavedGame.create(server.folder / "old.game", Game.new("mafia", players=5)):
        pass
    assert "Only the owner" in await server.slash(server.gm, "host", game="old")
    server.env.bot.application.owner = server.gm.user
    await server.slash(server.gm, "host", game="old")
    sign_up = server.channel.last_message
    await server.slash(server.stranger, "join", name="Cy")
    await server.gm.click(sign_up, label="Begin (GM)")
    assert "Your role" in server.mail(server.stranger)[0]
    await server.slash(server.gm, "close")
    assert "No game is running" in await server.slash(server.stranger, "status")


async def test_a_move_made_by_another_program_is_posted_and_its_messages_are_sent(server):
    await server.begin_town()
    with server.save() as saved:
        saved.act("Bo", "vote Ana", at=server.env.now())
        saved.act("gm", "advance", at=server.env.now())
        saved.act("Bo", "investigate Ana", at=server.env.now())
    await server.wait(seconds=600)
    assert sum("Bo votes for Ana" in text for text in server.said()) == 1
    assert "investigate Ana" in server.mail(server.players["Bo"])[-1]


async def test_undo_replace_and_preview(server):
    await server.begin_town()
    await server.post("Bo", "**Vote: Ana**")
    assert "Night 1" in await server.slash(server.gm, "preview")
    await server.slash(server.gm, "undo")
    assert any("taken back" in text for text in server.said())
    async with server.stopped():
        pass
    assert server.actions() == []

    await server.slash(server.gm, "replace", player="Bo", newcomer=server.stranger)
    assert "Your role: Cop" in "".join(server.mail(server.stranger))
    await server.post("Bo", "**Vote: Cy**")
    await server.stranger.send(server.channel, "**Vote: Dee**")
    assert server.actions() == ["Zed: vote Dee"]


async def test_dice_for_anyone(server):
    rolled = await server.stranger.slash(server.channel, "roll", expression="3d1+2")
    assert (rolled.response.content.endswith("= 5"), rolled.ephemeral) == (True, False)
    assert "16.67%" in await server.slash(server.stranger, "odds", expression="2d6", at_least=10)
    assert await server.slash(server.stranger, "roll", expression="3 +")
