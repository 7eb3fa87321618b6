"""The bot and the web table, serving one game together."""

import re
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime

import httpx
import pytest
from selectolax.lexbor import LexborHTMLParser

pytestmark = pytest.mark.anyio
pytest.importorskip("rulewright_web")


@pytest.fixture
async def web_gm(server):
    """The GM's browser, on a table that serves the bot's folder from another process."""
    # The table goes by the real clock, so simcord's is put forward to meet it.
    async with server.stopped():
        await server.wait(seconds=(datetime.now(UTC) - server.env.now()).total_seconds())
    await server.begin_town()
    command = [sys.executable, "-m", "rulewright", "serve", str(server.folder), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as table:
        try:
            link = re.search(r"http://\S+", table.stdout.readline())[0]
            with closing(browser_at(link)) as gm:
                yield gm
        finally:
            table.kill()


def browser_at(link):
    site = link.partition("/link/")[0]
    browser = httpx.Client(base_url=site, follow_redirects=True, trust_env=False, timeout=30)
    browser.get(link).raise_for_status()
    return browser


def move(browser, address, words):
    turn = LexborHTMLParser(browser.get(address).text).css_first("input[name=turn]").attrs["value"]
    browser.post(address, data={"words": words, "turn": turn}).raise_for_status()


def shown(browser, address):
    return LexborHTMLParser(browser.get(address).raise_for_status().text).body.text()


async def test_the_bot_and_the_web_table_serve_one_game(server, web_gm):
    made = web_gm.post("/games/town-1/gm/links", data={"make": "seat/2"})
    bo = browser_at(LexborHTMLParser(made.text).css_first("textarea").text())
    seat = "/games/town-1/seat/2"

    await server.post("Cy", "**Vote: Dee**")
    assert "Cy votes for Dee" in shown(bo, seat)
    move(bo, seat, "vote Eli")
    move(web_gm, "/games/town-1/gm", "advance")
    move(bo, seat, "investigate Ana")
    await server.wait(seconds=600)
    assert "".join(server.said()).count("Bo votes for Eli") == 1
    assert "Night 1" in server.board()

    await server.whisper("Ana", "kill Dee")
    await server.slash(server.gm, "advance")
    assert "".join(server.mail(server.players["Bo"])).count("is Mafia") == 1
    assert "is Mafia" in shown(bo, seat)
    assert "is Mafia" not in "".join(server.said())

    await server.slash(server.gm, "replace", player="Bo", newcomer=server.stranger, name="Big Zed")
    assert bo.get(seat).status_code == 403
    assert "Your role: Cop" in "".join(server.mail(server.stranger))
    bo.close()
