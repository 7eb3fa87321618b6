"""What every request must pass: its host, its origin, its size and its rate."""

from time import monotonic
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_FORM_BYTES = 64_000
MOST_UPLOAD_BYTES = 200_000_000
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
}


class Site(NamedTuple):
    url: str
    """How every link begins."""

    @property
    def is_local(self) -> bool:
        """Whether its links work only on this machine."""
        name = urlsplit(self.url).hostname or ""
        return name in _THIS_MACHINE or name.startswith("127.")


class Guard:
    """Refuses a request that another site could have caused, and adds the safety headers."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app, self.site = app, site
        self.names = {*_THIS_MACHINE, urlsplit(site.url).hostname}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if _name_in(host) not in {*self.names, scope["server"][0]}:
            return PlainTextResponse("This table is not served under that name: see --url.", 400)
        own = (None, self.site.url.lower(), f"http://{host.lower()}")
        from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if headers.get("origin") not in own or (from_elsewhere and scope["method"] == "POST"):
            return PlainTextResponse("A request from another site is refused.", 403)
        return None


def _name_in(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def limited(request: Request, most: int) -> Request:
    """The same request, whose body is refused as soon as it is known to be too large."""
    too_large = HTTPException(413, f"That is too large: the limit is {most // 1000:,} kB.")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    received = 0

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > most:
            raise too_large
        return message

    return Request(request.scope, receive)


class Rate:
    """Lets each sender make a burst of requests, and after that so many a second."""

    def __init__(self, burst: int, per_second: int) -> None:
        self._interval, self._burst_seconds = 1 / per_second, burst / per_second
        self._rested_at: dict[object, float] = {}

    def check(self, sender: object) -> None:
        if self._rested_at.get(sender, 0) > monotonic() + self._burst_seconds:
            raise HTTPException(429, "Too many requests. Wait a moment.", {"Retry-After": "2"})

    def count(self, sender: object) -> None:
        self.check(sender)
        now = monotonic()
        if len(self._rested_at) > 10_000:
            self._rested_at = {one: at for one, at in self._rested_at.items() if at > now}
        self._rested_at[sender] = max(now, self._rested_at.get(sender, 0)) + self._interval
