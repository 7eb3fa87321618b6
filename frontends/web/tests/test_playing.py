"""Games played through the pages alone, in Chromium."""

import os
import tomllib

import pytest
from playwright.sync_api import expect

from rulewright.testing import run

RULESETS = ["d6-legends", "dungeon", "mafia", "mas-arena", "raid-boss", "spirit-summoner", "spx"]
expect.set_options(timeout=15_000)
PHONE = {"width": 375, "height": 700}
MOVES = 3


@pytest.fixture(scope="module")
def server(start_server, tmp_path_factory):
    """It also has a ruleset that is fresh from `scaffold`."""
    folder = tmp_path_factory.mktemp("site")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        run("scaffold", "ruleset", "fresh-game")
    project = tomllib.loads((folder / "fresh-game/pyproject.toml").read_text())["project"]
    [(name, target)] = project["entry-points"]["rulewright.rulesets"].items()
    (about := folder / "fresh-game/src/fresh_game-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: fresh-game\nVersion: 1\n")
    (about / "entry_points.txt").write_text(f"[rulewright.rulesets]\n{name} = {target}\n")
    return start_server(folder / "games", os.environ | {"PYTHONPATH": str(about.parent)})


@pytest.fixture(scope="module")
def tabs(browser):
    """Three people's browsers, which share no cookies. Starting one is slow, so they are kept."""
    errors = []
    pages = [browser.new_context(viewport=PHONE).new_page() for _ in range(3)]
    for page in pages:
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Policy" in line.text and errors.append(line.text))
    return pages, errors


@pytest.fixture
def visit(tabs):
    """Opens each link in another person's browser. No page may report an error."""
    pages, errors = tabs
    free = iter(pages)

    def visit(link):
        page = next(free)
        page.context.clear_cookies()
        page.goto(link)
        return page

    errors.clear()
    yield visit
    assert errors == []


def start(gm, server, ruleset, name, players):
    gm.goto(f"{server.url}/new?ruleset={ruleset}")
    gm.get_by_label("The game's name").fill(name)
    gm.get_by_label("The players' names").fill("\n".join(players))
    gm.get_by_role("button", name="Start as the GM").click()
    gm.get_by_role("button", name="Make the missing links").click()
    links = [gm.get_by_label(f"The link of {name}").input_value() for name in players]
    gm.get_by_role("link", name="Back").click()
    return links


def press(page, button):
    page.evaluate("document.getElementById('notice').replaceChildren()")
    button.click()
    expect(page.locator("#notice p")).to_have_class("done")


def first_move(page):
    form = page.locator("#now form[data-move]:not(.typed):visible").first
    if form.locator("select").count():
        form.locator("select").select_option(index=1)
    return form.locator("button").first


def caught_up(page):
    """Waits until the page, by itself, is what a fresh one would be."""
    fresh = page.request.get(page.url, headers={"X-Live": "0"}).text()
    step = fresh.partition('data-step="')[2].partition('"')[0]
    expect(page.locator(".when")).to_contain_text(f"Step {step} ")
    return int(step)


@pytest.mark.parametrize("ruleset", [*RULESETS, "fresh-game"])
def test_a_gm_and_players_play_and_see_each_others_moves(ruleset, server, visit):
    names = ["Uma", "Vic", "Wes", "Xia", "Yan"][: 5 if ruleset == "mafia" else 2]
    gm = visit(server.link)
    players = [visit(link) for link in start(gm, server, ruleset, ruleset, names)[:2]]
    pages, movers = [*players, gm], []
    for page in pages:
        assert "/link/" not in page.url
        page.evaluate("window.neverReloaded = true")
    while len(movers) < MOVES or not set(players) & set(movers):
        if gm.locator(".outcome").count():
            break
        # Whoever has moved least. If neither player is up, the GM ends the round.
        up = [page for page in pages if page.locator("#now.your-move").count()] or [gm]
        page = min(up, key=movers.count)
        press(page, first_move(page))
        movers.append(page)
        steps = [caught_up(page) for page in pages]
        assert len(movers) < 30
    assert set(players) & set(movers)
    assert min(steps) >= 1 and steps[-1] >= len(movers)
    for page in pages:
        assert page.evaluate("neverReloaded && document.documentElement.scrollWidth <= 375")


def test_a_newcomer_plays_against_bots_by_keyboard(server, visit):
    page = visit(server.link)
    page.get_by_role("button", name="Play against bots: Tic-tac-toe").click()
    for marks in (0, 2):
        expect(page.locator("#board td", has_text="O")).to_have_count(marks // 2)
        first_move(page).focus()
        page.keyboard.press("Enter")
    expect(page.locator("#board td", has_text="O")).to_have_count(2)


def test_an_update_keeps_what_is_typed_and_unfolded(server, visit):
    path = server.new("mafia", "typing")
    ana = visit(server.url + server.visitors("typing")[0].link)
    ana.locator("#story summary").first.click()
    ana.get_by_label("Type a move").press_sequentially("vote Nob")
    run("act", path, "Bo", "vote Cy")
    expect(ana.locator("#latest")).to_contain_text("Bo votes for Cy")
    expect(ana.locator("#story details").first).to_have_attribute("open", "")
    ana.keyboard.type("ody\n")
    expect(ana.locator("#notice .refusal")).to_contain_text("Nobody")
    expect(ana.get_by_label("Type a move")).to_have_value("vote Nobody")
    run("act", path, "gm", "replace Ana Zed")
    expect(ana.locator("#fault")).to_contain_text("needs a link")


def test_a_form_made_from_an_actions_fields_works_with_no_script(server, browser):
    path = server.new("mafia", "plain")
    ana = browser.new_page(java_script_enabled=False)
    ana.goto(server.url + server.visitors("plain")[0].link)
    ana.get_by_role("link", name="All actions").click()
    vote = ana.locator("details", has=ana.locator("input[value=vote]"))
    vote.locator("summary").click()
    vote.locator("select").first.select_option("Eli")
    vote.get_by_role("button").click()
    expect(ana.locator("#notice")).to_have_text("Done: vote Eli")
    assert "Ana votes for Eli" in run("log", path).out


def test_a_move_of_several_parts_is_put_together_with_pickers(server, visit):
    server.new("mas-arena", "parts")
    marrow = visit(server.url + server.visitors("parts")[0].link)
    marrow.get_by_role("link", name="All actions").click()
    form = marrow.locator("details", has_text="a whole move")
    form.locator("summary").click()
    form.get_by_label("Overdrive").check()
    form.get_by_label("First: active").select_option("Grit")
    form.get_by_label("First: action").select_option("use Clod on Cinderwick")
    form.get_by_label("Then: wait").fill("1")
    form.get_by_label("Then: action").select_option("block")
    form.get_by_role("button").click()
    taken = "overdrive active Grit use Clod on Cinderwick then wait 1 block"
    expect(marrow.locator("#notice")).to_have_text(f"Done: {taken}")


def test_the_gm_reads_a_thread_clears_the_inbox_previews_and_undoes(server, visit, tmp_path):
    path = server.new("mafia", "desk")
    (thread := tmp_path / "day.txt").write_text(
        "[2020-01-04 18:02] Ana: **VOTE: Bo**\n[2020-01-04 18:05] Cy: **VOTE: Zzyzx**\n"
        "[2020-01-04 18:06] Dee: vote Eli\n"
    )
    gm = visit(server.link)
    gm.get_by_role("link", name="desk", exact=True).click()
    gm.get_by_text("Read a thread").click()
    gm.get_by_label("Drop in its files").set_input_files(thread)
    gm.get_by_role("button", name="Read", exact=True).click()
    expect(gm.locator("main")).to_contain_text("vote Bo")
    gm.get_by_role("link", name="Back").click()
    press(gm, gm.locator(".post", has_text="Cy post").get_by_role("button", name="Ignore"))
    dees = gm.locator(".post", has_text="Dee post")
    dees.get_by_role("textbox").fill("vote Eli")
    press(gm, dees.get_by_role("button", name="Rule"))
    run("read", path, "-", stdin=thread.read_text().replace("VOTE: Bo", "VOTE: Fay"))
    press(gm, gm.get_by_role("button", name="Accept"))
    expect(gm.locator(".wagon", has_text="Fay")).to_contain_text("Ana")
    expect(gm.locator("#inbox")).to_be_hidden()
    expect(gm.locator(".wagon", has_text="Eli")).to_contain_text("Dee")

    gm.get_by_role("button", name="Preview").first.click()
    expect(gm.locator("main")).to_contain_text("Night 1")
    assert "Night 1" not in run("log", path).out
    gm.get_by_role("button", name="Go ahead: advance").click()
    expect(gm.locator("#board")).to_contain_text("Night 1")
    press(gm, gm.get_by_role("button", name="Undo"))
    expect(gm.locator("#board")).to_contain_text("Day 1")
