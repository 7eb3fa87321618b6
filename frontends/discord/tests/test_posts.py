"""Who may do what, and what the channel is shown."""

import re

import pytest

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("confirmer", ["Cy", "gm"])
async def test_only_the_author_or_the_gm_confirms_a_guess(server, confirmer):
    await server.begin_town()
    post = await server.post("Cy", "vote Eli")
    offer = server.seen()[-1]
    assert "Did you mean: vote Eli" in offer.content
    async with server.stopped():
        pass
    for other in (server.players["Bo"], server.stranger):
        assert "Only the post's author" in server.words_of(
            await other.click(offer, label="Confirm")
        )
    assert server.actions() == []
    member = server.players.get(confirmer, server.gm)
    await member.click(offer, label="Confirm")
    assert "dealt with" in server.words_of(await member.click(offer, label="Confirm"))
    assert (server.actions(), server.reactions(post)) == (["Cy: vote Eli"], ["✅"])


async def test_a_guess_that_may_come_from_a_sheet_is_offered_only_to_its_author(server):
    await server.begin("d6-legends", players=3)
    post = await server.post("Cy", "She ducks and rolls Dodge.")
    assert not any("Did you mean" in said for said in server.said())
    cy = server.players["Cy"].user
    offer = server.seen(cy.dm_channel)[-1]
    assert "Did you mean: roll Dodge" in offer.content
    await cy.click(offer, label="Confirm")
    [action] = server.actions()
    assert (action.endswith("roll Dodge"), server.reactions(post)) == (True, ["✅"])


async def test_an_edited_or_deleted_post_goes_to_the_inbox_and_the_gm_rules_on_it(server):
    await server.begin_town()
    first, second = (
        await server.post("Cy", "**Vote: Bo**"),
        await server.post("Dee", "**Vote: Bo**"),
    )
    await server.players["Cy"].edit(first, "**Vote: Ana**")
    await server.players["Dee"].delete(second)
    assert server.inbox() == [("Cy", "edited"), ("Dee", "deleted")]
    assert server.actions() == ["Cy: vote Bo", "Dee: vote Bo"]
    edit, deletion = server.seen(server.gm.user.dm_channel)
    await server.gm.user.click(edit, label="Confirm")
    await server.gm.user.click(deletion, label="Ignore")
    assert (server.actions(), server.inbox()) == (["Cy: vote Ana", "Dee: vote Bo"], [])


async def test_a_stranger_cannot_act_even_under_a_players_name(server):
    await server.begin_town()
    double = server.guild.add_member(server.env.create_user("Ana"), nick="Ana")
    await double.send(server.channel, "**Vote: Bo**")
    await double.send_dm("kill Bo")
    assert "no seat" in await server.slash(double, "act", action="vote Bo")
    assert await double.autocomplete(server.channel, "act", "action", "") == []
    assert "Mafioso" not in await server.slash(double, "status")
    assert (server.actions(), server.inbox()) == ([], [])


async def test_a_player_cannot_use_the_gms_commands(server):
    await server.begin_town()
    bo, before = server.players["Bo"], server.events()
    for command, options in {
        **{command: {} for command in ["advance", "preview", "undo", "inbox", "close"]},
        "rule": {"post": 1},
        "replace": {"player": "Ana", "newcomer": server.stranger},
        "edit": {"path": "day", "value": "3"},
        "schedule": {"advance": True},
    }.items():
        assert await server.slash(bo, command, **options) == "That command is for the GM."
    assert "for the GM" in await server.slash(bo, "act", action="advance")
    assert "Only the GM" in await server.slash(bo, "act", action="vote Cy", player="Ana")
    offered = await bo.autocomplete(server.channel, "act", "action", "vote c", player="Ana")
    assert [choice["value"] for choice in offered] == ["vote Cy"]
    assert server.events() == before


@pytest.mark.parametrize("allowed", [False, True])
async def test_a_proxied_post_counts_only_if_the_gm_has_allowed_it(server, allowed):
    await server.begin_town(options=f"proxies={allowed}")
    await server.guild.create_webhook(server.channel).send("**Vote: Bo**", username="Cy")
    await server.wait(seconds=5)
    expected = (["Cy: vote Bo"], []) if allowed else ([], [("Cy", "proxy")])
    assert (server.actions(), server.inbox()) == expected


async def test_a_player_in_two_games_is_asked_which(server):
    await server.begin_town()
    first, server.channel = server.channel, server.guild.create_text_channel("other")
    await server.begin_town()
    await server.whisper("Ana", "kill Bo")
    assert any(f"<#{first.id}>, use /act" in text for text in server.mail(server.players["Ana"]))


async def shown_in_the_channel(open_server, *roles):
    async with open_server() as server:
        await server.begin_town(*roles)
        await server.post("Cy", "**Vote: Bo**")
        for name in ("Ana", "Bo"):
            await server.post(name, "investigate Dee")
            await server.post(name, "**kill Dee**")
            await server.whisper(name, "investigate Eli")
        await server.slash(server.gm, "advance")
        for name in ("Ana", "Bo"):
            await server.post(name, "kill Dee")
            await server.whisper(name, "kill Eli")
            await server.whisper(name, "investigate Cyd or Dee")
            await server.slash(server.players[name], "act", action="investigate Cy")
        await server.slash(server.gm, "advance")
        path = f"/channels/{server.channel.id}/"
        requests = [
            (request.method, request.path, {**(request.json or {}), "nonce": None})
            for request in server.env.http_requests
            if request.path.startswith(path) and request.method != "GET"
        ]
        assert "Eli" in "".join(server.said()[-3:])
    return re.sub(r"[0-9a-f]{17,}", "N", repr(requests))


async def test_two_games_that_differ_in_a_secret_send_the_channel_the_same(open_server):
    one = await shown_in_the_channel(open_server, "Mafioso", "Cop", "Townie", "Townie", "Townie")
    other = await shown_in_the_channel(open_server, "Cop", "Mafioso", "Townie", "Townie", "Townie")
    assert one == other


async def test_no_players_words_ping_anybody_and_every_message_fits(server):
    await server.begin_town()
    start = len(server.env.http_requests)
    words = f"@everyone {server.gm.mention} " + "*🔥" * 600
    await server.post("Cy", f"**Vote: {words}**")
    await server.slash(server.gm, "act", action=f"say {words * 4}")
    await server.slash(server.gm, "inbox")
    sent = [request.json for request in server.env.http_requests[start:] if request.json]
    texts = [message for message in sent if message.get("content")]
    assert len(texts) > 6
    for message in texts:
        assert len(message["content"].encode("utf-16-le")) // 2 <= 2000
        assert not any(message["allowed_mentions"].values())


async def test_a_ruling_on_a_round_that_is_over_is_shown_to_the_gm_first(server):
    await server.begin_town()
    await server.post("Dee", "vote Eli")
    offer = server.seen()[-1]
    await server.wait(seconds=1)
    await server.slash(server.gm, "advance")
    answer = server.words_of(await server.players["Dee"].click(offer, label="Confirm"))
    assert "The GM can" in answer and "votes for" not in answer
    assert "Dee votes for Eli" in await server.slash(server.gm, "rule", post=1)
    assert "Dee: vote Eli" not in server.events("action")
    await server.slash(server.gm, "rule", post=1, rewrite=True)
    assert server.events("action")[-2:] == ["Dee: vote Eli", "gm: advance"]
