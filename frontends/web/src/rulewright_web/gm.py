"""What only the GM can do to a game."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from starlette.responses import Response

from rulewright import (
    GM,
    Done,
    InputError,
    NeedsRewrite,
    Report,
    Text,
    board,
    extension,
    extensions,
    whats_next,
)
from rulewright.schedule import schedule_of, set_schedule
from rulewright.threads import ThreadFile, read_sources

from .bots import seat_bots
from .guard import Site
from .links import live_links, make_links, revoke, viewers
from .table import table
from .tags import Common, tag_of
from .visit import PREVIEW, GameVisit, download, stale


def links(visit: GameVisit) -> Response:
    """Makes or revokes one place's link, or makes one for each place that has none."""
    saved, places = visit.saved, viewers(visit.saved)
    if place := visit.field("revoke"):
        revoke(saved, place)
        return visit.back("That link no longer works.")
    live = live_links(saved)
    asked = visit.field("make")
    wanted = [place for place in places if place == asked or (not asked and place not in live)]
    # A table that could not tell its own address is given one by the GM's browser.
    site = Site(str(visit.request.base_url).rstrip("/")) if visit.site.is_local else visit.site
    start = f"{site.url}/link/{quote(saved.path.stem, safe='')}"
    made = [
        (saved.game.named(places[place]), f"{start}/{secret}")
        for place, secret in make_links(saved, wanted).items()
    ]
    return visit.page("links.html", links=made, is_local=site.is_local)


def bots(visit: GameVisit) -> Response:
    places = {**viewers(visit.saved), GM: GM}
    chosen = {seat: visit.field(at) for at, seat in places.items() if seat and at in visit.form}
    seat_bots(visit.saved, chosen)
    visit.served.bots.paused = False
    return visit.back("The bots are seated." if chosen else "The bots go on.")


def schedule(visit: GameVisit) -> Response:
    advance, typed = bool(visit.field("advance")), visit.field("hours")
    try:
        hours = float(typed) if typed else None
    except ValueError:
        raise InputError(f'"{typed}" is not a number of hours.') from None
    set_schedule(visit.saved, schedule_of(visit.saved)._replace(advance=advance, hours=hours))
    return visit.back("The schedule is set.")


def undo(visit: GameVisit) -> Response:
    saved = visit.saved
    with saved.transaction():
        if visit.field("tag") != tag_of(saved, GM, Common.of(saved)):
            raise stale()
        done = saved.redo() if visit.field("redo") else saved.undo()
        # This changes the tag, even where what was taken back does not show.
        saved.remember("web.undos", saved.recall("web.undos", 0) + 1)
    visit.served.bots.paused = True
    return visit.back(" ".join(f"{line.removesuffix('.')}." for line in done.for_gm(GM)))


def rule(visit: GameVisit) -> Response:
    number, how = visit.number("number") or 0, visit.field("how")
    meant = [part.strip() for part in visit.field("meant").split(";") if part.strip()]

    def ruling(rewrite: bool) -> Done:
        with visit.saved.transaction():
            if number not in (post.number for post in visit.saved.inbox(GM).posts):
                raise stale()
            accept, ignore = how == "accept", how == "ignore"
            words = [] if accept or ignore else meant
            return visit.saved.rule(number, words, accept=accept, ignore=ignore, rewrite=rewrite)

    return _with_consent(visit, ruling, f"Post {number} is dealt with.")


def edit(visit: GameVisit) -> Response:
    path, value, why = visit.field("path"), visit.field("value"), visit.field("why")

    def editing(rewrite: bool) -> Done:
        with visit.saved.transaction():
            if visit.field("turn") != visit.saved.turn(GM):
                raise stale()
            return visit.saved.edit(path, value, why, rewrite=rewrite)

    return _with_consent(visit, editing, f"Edited {path}.")


def _with_consent(visit: GameVisit, change: Callable[[bool], Done], notice: str) -> Response:
    """A change to what players have been told is shown first, and made only when asked again."""
    try:
        change(bool(visit.field("rewrite")))
    except NeedsRewrite as needs:
        return visit.ask_to_rewrite(needs)
    return visit.back(notice)


def read(visit: GameVisit) -> Response:
    sources: list[ThreadFile | str] = []
    sources += (ThreadFile(upload.file.read(), name) for name, upload in visit.uploads("thread"))
    if pasted := visit.field("pasted"):
        sources.append(ThreadFile(pasted.encode(errors="replace"), "The pasted text"))
    if address := visit.field("address"):
        sources.append(address)
    if not sources:
        raise InputError("Choose a file, paste some posts, or give the thread's address.")
    private, dry_run = bool(visit.field("private")), bool(visit.field("preview"))
    try:
        done = read_sources(visit.saved, sources, private=private, dry_run=dry_run)
    except InputError as error:
        if not pasted:
            raise
        return table(visit, 422, notice=str(error), is_refusal=True, pasted=pasted)
    return _result(visit, "The thread is read", done)


def update(visit: GameVisit) -> Response:
    with visit.uploaded_setup() as setup:
        if setup is None:
            raise InputError("Choose the changed setup first.")
        done = visit.saved.update(setup, dry_run=bool(visit.field("preview")))
    return _result(visit, "The setup is taken in", done)


def _result(visit: GameVisit, heading: str, done: Done) -> Response:
    blocks = [*done.report(GM).blocks, *(Text(note, "strong") for note in done.for_gm(GM))]
    if not visit.field("preview"):
        return visit.report(heading, blocks)
    if visit.uploads("thread") or visit.uploads("setup"):  # A page cannot send a file again.
        return visit.report(PREVIEW, blocks)
    return visit.ask(PREVIEW, blocks, "Go ahead, and read it")


def post(visit: GameVisit) -> Response:
    """What the public may know, ready to paste: the news since a step, and the board."""
    saved, name = visit.saved, visit.field("format")
    since = visit.number("since")
    if since is None:
        steps = saved.chronicle(most_steps=200).steps
        opening = [step for step in steps if step.log and step.openings] or steps
        since = next((item.step for step in opening[-1:] for item in step.log), 0)
    game, log = saved.game, saved.log(since=since - 1)
    parts = {
        "What has happened": log.blocks_of(one for one in log.events if not one.entry.routine),
        "The board": [*board(game, None), whats_next(game, None)],
    }
    output = extension("output_formats", name)
    split = getattr(output, "messages", lambda blocks: [output.render(Report(blocks, {}))])
    texts = {title: split(blocks) for title, blocks in parts.items() if blocks}
    formats = extensions("output_formats")
    return visit.page("post.html", texts=texts, since=since, format=name, formats=formats)


def export(visit: GameVisit) -> Response:
    saved, ending, viewer = visit.saved, visit.field("as"), visit.field("for") or None
    content = extension("exports", ending).render(saved.chronicle(viewer), "Rulewright export")
    return download(content, f"{saved.path.stem}-{viewer or 'public'}.{ending}")


def backup(visit: GameVisit) -> Response:
    with TemporaryDirectory() as folder:
        copy = Path(folder, visit.saved.path.name)
        visit.saved.backup(copy)
        return download(copy.read_bytes(), copy.name)


def verify(visit: GameVisit) -> Response:
    return visit.report("The game, played again", visit.saved.verify().report(GM).blocks)
