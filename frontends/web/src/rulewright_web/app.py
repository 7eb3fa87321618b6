"""The addresses, and who is let in at each."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeAlias

from anyio import to_thread
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.applications import Starlette
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from rulewright import GM, InputError, Refused, SavedGame

from . import gm, lobby, table
from .drawing import draw, static_files
from .folder import Folder, Served, Stream, log
from .guard import MOST_FORM_BYTES, MOST_UPLOAD_BYTES, Guard, Rate, Site, limited
from .links import PUBLIC, hashed, live_links, viewers
from .visit import GameVisit, PageRequest, address_of

Endpoint: TypeAlias = Callable[[Request], Awaitable[Response]]

LOBBY: dict[tuple[str, str], Callable[[PageRequest], Response]] = {
    ("GET", "/"): lobby.lobby,
    ("GET", "/new"): lobby.new_form,
    ("POST", "/new"): lobby.new_game,
    ("GET", "/template"): lobby.template,
    ("POST", "/gm-link"): lobby.new_gm_link,
}
EVERY_PLACE: dict[tuple[str, str], Callable[[GameVisit], Response]] = {
    ("GET", ""): table.table,
    ("POST", ""): table.move,
    ("GET", "/actions"): table.actions,
    ("GET", "/story"): table.story,
    ("GET", "/messages"): table.messages,
    ("POST", "/messages"): table.mark_read,
}
GM_ONLY: dict[tuple[str, str], Callable[[GameVisit], Response]] = {
    ("POST", "/links"): gm.links,
    ("POST", "/bots"): gm.bots,
    ("POST", "/schedule"): gm.schedule,
    ("POST", "/undo"): gm.undo,
    ("POST", "/rule"): gm.rule,
    ("POST", "/edit"): gm.edit,
    ("POST", "/read"): gm.read,
    ("POST", "/update"): gm.update,
    ("GET", "/post"): gm.post,
    ("GET", "/export"): gm.export,
    ("GET", "/backup"): gm.backup,
    ("GET", "/verify"): gm.verify,
}
_TAKE_UPLOADS = (lobby.new_game, gm.read, gm.update)
_SLOW = (gm.read, gm.update, gm.export, gm.verify)
_MOST_STREAMS = 50
"""For one link at one address."""
_PING_SECONDS = 25


def make_app(folder: Folder, site: Site) -> ASGIApp:
    door = _Door(folder, site)
    routes = [
        Route("/static/{file}", door.static),
        Route("/link/{secret}", _explained(door.gm_link, folder)),
        Route("/link/{game}/{secret}", _explained(door.game_link, folder)),
    ]

    def add(method: str, path: str, endpoint: Endpoint) -> None:
        routes.append(Route(path, _explained(endpoint, folder), methods=[method]))

    for place in ("seat/{number:int}", PUBLIC, GM):
        add("GET", f"/games/{{game}}/{place}/events", door.events(place))
        for (method, tail), answer in (
            EVERY_PLACE | GM_ONLY if place == GM else EVERY_PLACE
        ).items():
            add(method, f"/games/{{game}}/{place}{tail}", door.to_game(place, answer))
    for (method, path), lobby_answer in LOBBY.items():
        add(method, path, door.to_lobby(lobby_answer))

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        watching = asyncio.create_task(folder.watch())
        yield
        watching.cancel()

    return Guard(Starlette(routes=routes, lifespan=lifespan), site)


def _explained(endpoint: Endpoint, folder: Folder) -> Endpoint:
    """Whatever goes wrong spoils only this request. Its cause may be secret, so is for the GM."""

    async def explained(request: Request) -> Response:
        headers = None
        try:
            return await endpoint(request)
        except ClientDisconnect:
            return Response(status_code=400)
        except HTTPException as error:
            status, words, headers = error.status_code, error.detail, error.headers
        except Exception as error:
            expected = isinstance(error, Refused | InputError)
            is_gm = folder.gm_links.admit(request.cookies.get(GM, ""))
            if not (expected and is_gm):
                log.exception("A request failed")
            status, words = 500, "Something went wrong. The GM can find the cause in the log."
            if is_gm:
                fault = f"A fault in Rulewright or a plugin: {type(error).__name__}: {error}"
                status, words = (422, str(error)) if expected else (500, fault)
        back = getattr(request.state, "address", "")
        response = draw("fault.html", status, title="Rulewright", words=words, here=back)
        response.headers.update(headers or {})
        return response

    return explained


class _Door:
    def __init__(self, folder: Folder, site: Site) -> None:
        self.folder, self.site = folder, site
        self.files = static_files()
        self.rates = {"GET": Rate(200, 40), "POST": Rate(60, 10)}
        self.wrong_links = Rate(30, 3)
        self.good_links: set[str] = set()
        """The hashes of links that have worked. Others' wrong links do not slow them."""

    async def static(self, request: Request) -> Response:
        if request.path_params["file"] not in self.files:
            raise HTTPException(404)
        text, kind = self.files[request.path_params["file"]]
        return Response(text, media_type=kind, headers={"Cache-Control": "max-age=300"})

    def _count(self, request: Request, secret: str) -> None:
        if hashed(secret) not in self.good_links and not self.folder.gm_links.admit(secret):
            self.wrong_links.check(_sender(request))
        rate = self.rates["POST" if request.method == "POST" else "GET"]
        rate.count((_sender(request), hashed(secret), request.path_params.get("game")))

    def _shut(self, request: Request) -> HTTPException:
        """The same answer whether the link is wrong, dead or for a game that is not there."""
        self.wrong_links.count(_sender(request))
        return HTTPException(403, "This page needs a link that works. Ask your GM for a new one.")

    def _secret(self, request: Request) -> str:
        """The GM's, which opens every page, or else this page's own."""
        secret = request.cookies.get(GM, "")
        if not self.folder.gm_links.admit(secret):
            secret = request.cookies.get("link", "")
        self._count(request, secret)
        return secret

    async def _game(self, request: Request) -> Served:
        served = await self.folder.find(request.path_params["game"])
        if served is None or served.seen is None:
            raise self._shut(request)
        return served

    def _let_in(self, request: Request, cookie: str, address: str) -> Response:
        """The secret moves from the address bar to a cookie, which is sent only to its pages."""
        visit = PageRequest(request, FormData(), self.folder, self.site)
        response = visit.go(address)
        visit.set_cookie(response, cookie, request.path_params["secret"], address)
        return response

    async def gm_link(self, request: Request) -> Response:
        if not self.folder.gm_links.admit(request.path_params["secret"]):
            raise self._shut(request)
        return self._let_in(request, GM, "/")

    async def game_link(self, request: Request) -> Response:
        secret = request.path_params["secret"]
        self._count(request, secret)
        served = await self._game(request)
        for place, link in (await served.run(live_links)).items():
            if link == hashed(secret):
                return self._let_in(request, "link", address_of(served.path.stem, place))
        raise self._shut(request)

    def to_lobby(self, answer: Callable[[PageRequest], Response]) -> Endpoint:
        async def endpoint(request: Request) -> Response:
            if not self.folder.gm_links.admit(self._secret(request)):
                raise self._shut(request)
            request.state.address = "/"
            async with _form(request, answer) as form:
                visit = PageRequest(request, form, self.folder, self.site)
                response = await to_thread.run_sync(answer, visit)
            if answer is lobby.new_gm_link:
                for served in self.folder.games.values():
                    served.tend()
            return response

        return endpoint

    def to_game(self, pattern: str, answer: Callable[[GameVisit], Response]) -> Endpoint:
        async def endpoint(request: Request) -> Response:
            place, secret = _place(request, pattern), self._secret(request)
            if place == GM and not self.folder.gm_links.admit(secret):
                raise self._shut(request)
            served = await self._game(request)

            def work(saved: SavedGame) -> Response | None:
                places = {**viewers(saved), GM: GM}
                if place not in places or not served.admits(live_links(saved), place, secret):
                    return None
                self.good_links.add(hashed(secret))
                visit = GameVisit(
                    request, form, self.folder, self.site, served, saved, place, places[place]
                )
                request.state.address = visit.address
                return answer(visit)

            async with _form(request, answer) as form:
                if answer in _SLOW:
                    response = await served.run_aside(work)
                elif request.method == "POST":
                    with served.traffic.move():
                        response = await served.run(work)
                else:
                    response = await served.run_for_pages(work)
            if response is None:
                raise self._shut(request)
            if request.method == "POST":
                served.tend()
            return response

        return endpoint

    def events(self, pattern: str) -> Endpoint:
        async def endpoint(request: Request) -> Response:
            place, secret = _place(request, pattern), self._secret(request)
            served = await self._game(request)
            if not served.admits(await served.run(live_links), place, secret):
                raise self._shut(request)
            stream = Stream(place, secret, _sender(request))
            alike = (one for one in served.streams if one.secret == secret)
            if sum(one.sender == stream.sender for one in alike) >= _MOST_STREAMS:
                raise HTTPException(429, "Too many pages are open on this link.")
            return EventSourceResponse(
                _tags(served, stream),
                ping=_PING_SECONDS,
                ping_message_factory=lambda: ServerSentEvent(comment="ping"),
            )

        return endpoint


async def _tags(served: Served, stream: Stream) -> AsyncIterator[ServerSentEvent]:
    """The page's tag now, and each time that it changes."""
    served.streams.add(stream)
    try:
        served.tend()
        while stream.tag is not None:
            await stream.changed.wait()
            stream.changed.clear()
            yield ServerSentEvent(stream.tag or "gone", retry=2000)
    finally:
        served.streams.discard(stream)


@asynccontextmanager
async def _form(request: Request, answer: object) -> AsyncIterator[FormData]:
    if request.method != "POST":
        yield FormData()
        return
    most = MOST_UPLOAD_BYTES if answer in _TAKE_UPLOADS else MOST_FORM_BYTES
    async with limited(request, most).form(max_part_size=most) as form:
        yield form


def _place(request: Request, pattern: str) -> str:
    number = request.path_params.get("number")
    return pattern if number is None else f"seat/{number}"


def _sender(request: Request) -> str:
    return request.client.host if request.client else ""
