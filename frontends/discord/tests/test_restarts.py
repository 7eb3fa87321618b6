"""Every action counts once and every message arrives once, whatever goes wrong."""

import re
from collections import Counter

import pytest

from rulewright_discord.table import ChannelTable

pytestmark = pytest.mark.anyio


async def test_what_was_missed_is_read_once_and_in_order(server):
    await server.begin_town()
    edited = await server.post("Dee", "**Vote: Cy**")
    deleted = await server.post("Eli", "**Vote: Dee**")
    async with server.stopped():
        for number in range(130):
            await server.stranger.send(server.channel, f"Chatter {number}")
            if number % 60 == 5:
                await server.post("Bo", f"**Vote: {('Cy', 'Eli', 'Ana')[number // 60]}**")
        await server.whisper("Bo", "investigate Ana")
        await server.players["Dee"].edit(edited, "**Vote: Bo**")
        await server.players["Eli"].delete(deleted)
    votes = ["Dee: vote Cy", "Eli: vote Dee", "Bo: vote Cy", "Bo: vote Eli", "Bo: vote Ana"]
    said = server.said()
    for _ in range(2):
        assert server.actions() == votes
        assert server.inbox() == [("Dee", "edited"), ("Eli", "deleted")]
        async with server.stopped():
            pass
    assert server.said() == said
    await server.slash(server.gm, "advance")
    assert "investigate Ana" in server.mail(server.players["Bo"])[-1]


async def a_night(server):
    """Private messages to two players, and a death for the channel."""
    await server.whisper("Ana", "kill Dee")
    await server.whisper("Bo", "investigate Ana")
    await server.post("Cy", "/vla")
    await server.wait(seconds=1)
    with server.save() as saved:
        saved.act("gm", "say Thunder.", at=server.env.now())
    await server.wait(seconds=600)


async def outcome(server):
    """All that has reached anybody, once the night is over."""
    await server.wait(seconds=600)
    await server.slash(server.gm, "advance")
    mail = [text for player in server.players.values() for text in server.mail(player)]
    lines = "\n".join([*server.said(), *mail]).split("\n")
    wanted = ("kill Dee", "investigate Ana", "Thunder", "is Mafia", "Your role", "Dee was", "Dee d")
    found = Counter(word for line in lines for word in wanted if word in line)
    return found, [re.sub(r"\d", "", text) for text in server.events("action")]


async def at_night(server):
    await server.begin_town()
    await server.slash(server.gm, "advance")


async def test_the_bot_may_be_stopped_before_any_write_to_the_save(open_server, monkeypatch):
    at_desk, left = ChannelTable.at_desk, None

    async def until_stopped(table, job):
        nonlocal left
        if left is not None and (left := left - 1) < 0:
            raise OSError("stopped")
        return await at_desk(table, job)

    monkeypatch.setattr(ChannelTable, "at_desk", until_stopped)

    async def play(writes):
        nonlocal left
        async with open_server() as server:
            await at_night(server)
            left = writes
            await a_night(server)
            was_stopped, left = left < 0, None
            async with server.stopped():
                pass
            return await outcome(server), was_stopped

    expected, _ = await play(1000)
    assert expected[0]["kill Dee"] == expected[0]["Thunder"] == expected[0]["is Mafia"] == 1
    for writes in range(1, 1000, 3):
        result, was_stopped = await play(writes)
        assert result == expected, f"stopped after {writes} writes"
        if not was_stopped:
            break
    assert writes > 10


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("POST", "/channels/*/messages"),
        ("GET", "/channels/*/messages"),
        ("PATCH", "/channels/*/messages/*"),
        ("PUT", "/channels/*/reactions/*"),
        ("PUT", "/channels/*/pins/*"),
        ("POST", "/users/@me/channels"),
    ],
)
async def test_a_request_that_fails_is_made_again(server, method, path):
    await server.slash(server.gm, "start", ruleset="mafia")
    sign_up = server.channel.last_message
    for player in server.players.values():
        await player.click(sign_up, label="Join")
    server.env.inject_error(method, path, status=500, times=3)
    await server.gm.click(sign_up, label="Begin (GM)")
    vote = await server.post("Cy", "**Vote: Bo**")
    await server.wait(hours=1)
    assert (server.actions(), server.reactions(vote)) == (["Cy: vote Bo"], ["✅"])
    assert max(Counter(server.said()).values()) == 1
    assert "Bo (1)" in server.board()
    for player in server.players.values():
        assert "".join(server.mail(player)).count("Your role") == 1


@pytest.mark.parametrize("path", ["/interactions/*", "/webhooks/*"])
async def test_a_command_whose_answer_fails_is_done_once_or_not_at_all(server, path):
    await server.begin_town()
    server.env.inject_error("POST", path, status=500)
    assert "/status" in await server.slash(server.players["Cy"], "act", action="vote Bo")
    await server.wait(seconds=600)
    times = sum("Cy votes for Bo" in text for text in server.said())
    assert times == (0 if "interactions" in path else 1)


@pytest.mark.parametrize(("status", "code"), [(403, 50007), (403, 50278), (400, 40003)])
async def test_closed_direct_messages_wait_for_the_player_to_fetch_them(server, status, code):
    bo = server.players["Bo"]
    path = f"/channels/{bo.user.dm_channel.id}/messages"
    server.env.inject_error("POST", path, status=status, code=code, times=None)
    await server.begin_town()
    await server.wait(hours=2)
    [told] = server.mail(server.gm)
    assert "Bo's direct messages are closed" in told
    with server.save() as saved:
        assert {letter.to for letter in saved.outbox().letters} == {"Bo"}
    assert "nothing new" in await server.slash(server.players["Cy"], "mail")
    assert "Your role: Cop" in await server.slash(bo, "mail")
    assert "nothing new" in await server.slash(bo, "mail")
    assert "Your role: Cop" in await server.slash(bo, "mail", again=True)
    assert "closed" not in "".join(server.said()[3:])


async def test_a_post_that_was_missed_keeps_its_link(server):
    await server.begin_town()
    async with server.stopped():
        post = await server.post("Cy", "**Vote: Bo**")
    with server.save() as saved:
        [read] = saved.inbox("gm", everything=True).posts
    assert read.link.endswith(f"/{server.guild.id}/{server.channel.id}/{post.id}")


async def test_a_new_game_in_a_channel_repeats_no_nonce_of_the_last(server):
    """Discord would take such a message for a repeat, and drop it."""
    for _ in range(2):
        await server.begin_town()
        await server.slash(server.gm, "close")
        await server.wait(seconds=5)
    sent = [request.json or {} for request in server.env.http_requests]
    nonces = [message["nonce"] for message in sent if "nonce" in message]
    assert len(set(nonces)) == len(nonces) > 10
    assert max(map(len, nonces)) <= 25
