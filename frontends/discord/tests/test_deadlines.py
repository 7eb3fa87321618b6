"""Reminders, and advancing by itself."""

import pytest

pytestmark = pytest.mark.anyio


def reminders(server):
    return [message for message in server.seen() if message.content.startswith("The deadline")]


async def test_a_reminder_calls_those_who_owe_a_vote_and_are_not_away(server):
    await server.begin_town(options="day_hours=3")
    await server.post("Ana", "**Vote: Bo**")
    await server.post("Bo", "**V/LA**")
    await server.wait(hours=2.2)
    async with server.stopped():
        pass
    [reminder] = reminders(server)
    assert reminder.raw_mentions == [server.players[name].id for name in ("Cy", "Dee", "Eli")]
    await server.wait(hours=1)
    assert reminders(server)[-1].raw_mentions == [server.gm.id]
    assert "Night 1" not in server.board()


async def test_a_day_and_a_night_can_cost_the_gm_no_command(server):
    await server.begin_town(options="day_hours=2")
    await server.slash(server.gm, "schedule", advance=True, hours=1.0)
    async with server.stopped():
        await server.post("Cy", "**Vote: Bo**")
        await server.wait(hours=5)
    # The vote that it missed is read first, and the night has its full hour.
    assert "Cy votes for Bo" in "".join(server.said())
    assert "Night 1" in server.board()
    await server.whisper("Ana", "kill Dee")
    await server.wait(hours=0.8)
    assert "Day 2" not in server.board()
    await server.wait(hours=0.4)
    assert "Day 2" in server.board()
    assert sum("advance" in text for text in server.events("action")) == 2
