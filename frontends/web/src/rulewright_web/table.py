"""The page on which a game is played, for a player, the GM or the public."""

from datetime import UTC
from typing import Any

from starlette.exceptions import HTTPException
from starlette.responses import Response

from rulewright import (
    GM,
    Chronicle,
    Letter,
    NeedsRewrite,
    Refused,
    bot_names,
    extension,
    extensions,
)
from rulewright.schedule import schedule_of

from .bots import seated_bots
from .controls import controls, own_meters
from .forms import forms, words_in
from .links import live_links, viewers
from .tags import Common, letter_name, tag_of
from .visit import PREVIEW, GameVisit

_STEPS_SHOWN = 40
_ROUNDS_SHOWN = 3
_POSTS_SHOWN = 30
_MOST_MEANINGS = 200
_STALE = "That did nothing, as the page was out of date: you have moved, or a new round has begun."


def table(visit: GameVisit, status: int = 200, **values: Any) -> Response:
    saved, viewer = visit.saved, visit.viewer
    # Taken first: if the game moves on while the page is drawn, the page is then fetched again.
    common = Common.of(saved)
    tag, turn = tag_of(saved, viewer, common), saved.turn(viewer) if viewer else ""
    chronicle = saved.chronicle(viewer, most_steps=_STEPS_SHOWN)
    since = visit.request.headers.get("x-live") or visit.request.cookies.get("seen", "")
    seen = int(since) if since.isdecimal() and len(since) < 10 else chronicle.step
    page = extension("exports", "html").page_values(chronicle, since=seen, rounds=_ROUNDS_SHOWN)
    page |= {"tag": tag, "turn": turn, "since": seen, "typed": "", "letters": [], "moves": None}
    zone = chronicle.time and chronicle.time.tzinfo
    deadline = common.deadline and common.deadline.astimezone(zone or UTC)
    page |= {"letter_name": letter_name, "deadline": deadline, "urgency": common.urgency}
    page |= {"is_up": False, "own_meters": (), "players": set(chronicle.game.players)}
    if viewer:
        moves = saved.moves(viewer).moves
        others = [move for move in moves if viewer != GM or str(move) != "advance"]
        page["can_advance"] = len(others) < len(moves)
        page["own_meters"] = own_meters(page["viewer"], [*page["yours"], *page["board"]])
        page["moves"] = controls(others, page["yours"])
        page["yours"] = page["moves"].yours
        page["is_up"] = bool(moves) and page["viewer"] in page["up_next"]
    if viewer == GM:
        page |= _gm_values(visit) | {"letters": common.unsent}
    elif viewer:
        own = [letter for letter in common.unsent if letter.seat == viewer]
        page["letters"] = _deliver(visit, chronicle, own)
    response = visit.page("gm.html" if viewer == GM else "table.html", status, **page | values)
    visit.set_cookie(response, "seen", str(chronicle.step), visit.address)
    return response


def _deliver(visit: GameVisit, chronicle: Chronicle, letters: list[Letter]) -> list[Letter]:
    """Marks as sent the messages that the story shows, and returns the others."""
    log = (item for one in chronicle.rounds[-_ROUNDS_SHOWN:] for item in one.log if letters)
    shown = {chronicle.game.named(item.entry.read_by(visit.viewer)) for item in log}
    delivered = [letter.id for letter in letters if letter.text in shown]
    if delivered and visit.request.method == "GET" and _plays(visit):
        visit.saved.mark_sent(delivered)
    return [letter for letter in letters if letter.text not in shown]


def _plays(visit: GameVisit) -> bool:
    """A GM who looks from a seat is not its player, unless a bot is running the game."""
    return not visit.by_gm or GM in seated_bots(visit.saved)


def _gm_values(visit: GameVisit) -> dict[str, Any]:
    saved, game, inbox = visit.saved, visit.saved.game, visit.saved.inbox(GM)
    authors = {post.author for post in inbox.posts[:_POSTS_SHOWN]}.intersection(game.players)
    return {
        "inbox": inbox,
        "posts_shown": _POSTS_SHOWN,
        "meanings": {name: list(map(str, game.moves(name)[:_MOST_MEANINGS])) for name in authors},
        "pasted": "",
        "reminders": saved.status(GM).reminders,
        "places": {place: game.named(seat) for place, seat in viewers(saved).items()},
        "links": live_links(saved),
        "bots": game.named(seated_bots(saved)),
        "bot_names": bot_names(game.ruleset),
        "schedule": schedule_of(saved),
        "bots_paused": visit.served.bots.paused,
        "trouble": game.named(visit.served.trouble),
        "formats": extensions("output_formats"),
        "exports": [ending for ending in extensions("exports") if ending != "htm"],
    }


def move(visit: GameVisit) -> Response:
    saved, viewer = visit.saved, visit.viewer
    if viewer is None:
        raise HTTPException(403, "This link is for watching.")
    words = words_in(visit.form) or visit.field("preview")
    if visit.field("preview"):
        return _preview(visit, words)
    try:
        with saved.transaction():
            if visit.field("turn") != saved.turn(viewer):
                raise _Stale
            taken = saved.game.named(str(saved.game.parse(words, viewer)))
            rewrite = viewer == GM and bool(visit.field("rewrite"))
            saved.act(viewer, words, rewrite=rewrite, send_refusal=False)
    except _Stale:
        return table(visit, 409, notice=_STALE, is_refusal=True)
    except Refused as refusal:
        if viewer == GM and isinstance(refusal, NeedsRewrite):
            return visit.ask_to_rewrite(refusal)
        return table(
            visit, 422, notice=saved.game.named(refusal.reason), is_refusal=True, typed=words
        )
    visit.served.bots.paused = False
    return visit.back(f"Done: {taken}")


class _Stale(Exception):
    pass


def _preview(visit: GameVisit, words: str) -> Response:
    if visit.viewer != GM:
        raise HTTPException(403, "Only the GM can preview a move.")
    turn = visit.saved.turn(GM)
    blocks = visit.saved.act(GM, words, dry_run=True).report(GM).blocks
    return visit.ask(PREVIEW, blocks, f"Go ahead: {words}", words=words, turn=turn)


def actions(visit: GameVisit) -> Response:
    """A form for every action, since the listed moves may be only a choice of them."""
    if visit.viewer is None:
        raise HTTPException(403, "This link is for watching.")
    turn = visit.saved.turn(visit.viewer)
    return visit.page("actions.html", forms=list(forms(visit.saved.game, visit.viewer)), turn=turn)


def story(visit: GameVisit) -> Response:
    page = extension("exports", "html").page_values(visit.saved.chronicle(visit.viewer))
    return visit.page("story.html", **page)


def messages(visit: GameVisit) -> Response:
    letters = [*visit.saved.outbox(sent=True).letters, *visit.saved.outbox().letters]
    own = sorted((one for one in letters if one.seat == visit.viewer), key=lambda one: -one.id)
    blocks = [block for letter in own for block in letter.blocks]
    return visit.report("Your private messages, newest first", blocks)


def mark_read(visit: GameVisit) -> Response:
    shown = set(visit.form.getlist("letter"))
    with visit.saved.transaction():
        own = (one for one in visit.saved.outbox().letters if visit.viewer in (GM, one.seat))
        visit.saved.mark_sent([one.id for one in own if letter_name(one) in shown])
    return visit.back()
