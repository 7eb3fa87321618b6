"""Each thing that a GM may have left undone is named, with its remedy. Discord is never reached."""

import discord
import pytest
from simcord.backend.models import Overwrite

from rulewright import InputError
from rulewright_discord import permissions, startup
from rulewright_discord.bot import Bot

TOKEN = "not.a.real-token"


@pytest.mark.parametrize("token", ["", f"Bot {TOKEN}"])
def test_a_missing_token(token, tmp_path, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    monkeypatch.setattr(Bot, "run", None)
    with pytest.raises(InputError, match="Reset Token") as error:
        startup.run(tmp_path)
    assert TOKEN not in str(error.value)


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [
        (discord.LoginFailure(TOKEN), "Reset Token"),
        (discord.PrivilegedIntentsRequired(None), "Message Content Intent"),
        (OSError(TOKEN), "Check your connection"),
    ],
)
def test_a_failure_to_connect_never_shows_the_token(fault, remedy, tmp_path, monkeypatch):
    def fail(*given, **options):
        raise fault

    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setattr(Bot, "run", fail)
    with pytest.raises(InputError, match=remedy) as error:
        startup.run(tmp_path)
    assert TOKEN not in str(error.value)
    assert error.value.__suppress_context__


@pytest.mark.anyio
async def test_message_content_is_the_only_intent_that_needs_approval(open_server):
    approved = discord.Intents.default()
    with pytest.raises(discord.PrivilegedIntentsRequired):
        async with open_server(approved_intents=approved):
            pass
    approved.message_content = True
    async with open_server(approved_intents=approved) as server:
        assert server.env.bot.is_ready()


@pytest.mark.anyio
async def test_the_invitation_is_printed_and_asks_for_little(open_server, capsys):
    async with open_server():
        assert f"permissions={permissions.ASKED_FOR.value}" in capsys.readouterr().out
    assert not permissions.ASKED_FOR.value & discord.Permissions.elevated().value


@pytest.mark.anyio
async def test_a_missing_permission_is_named_before_a_game_opens(server):
    denied = {server.env.bot.user: discord.PermissionOverwrite(read_message_history=False)}
    server.channel = server.guild.create_text_channel("locked", overwrites=denied)
    assert "lacks Read Message History" in await server.slash(server.gm, "start", ruleset="mafia")


@pytest.mark.anyio
async def test_a_permission_that_is_taken_away_is_told_to_the_gm_and_loses_nothing(server):
    await server.begin_town()
    await server.post("Cy", "**Vote: Bo**")

    def allow_history(allowed):
        denied = discord.Permissions(read_message_history=not allowed).value
        overwrite = Overwrite(server.env.bot.user.id, 1, 0, denied)
        server.env.backend.set_overwrite(server.channel.id, overwrite)

    async with server.stopped():
        await server.post("Dee", "**Vote: Bo**")
        allow_history(False)
    await server.wait(hours=1)
    [told] = server.mail(server.gm)
    assert "lacks Read Message History" in told
    allow_history(True)
    await server.wait(hours=1)
    assert (server.actions(), server.inbox()) == (["Cy: vote Bo", "Dee: vote Bo"], [])
