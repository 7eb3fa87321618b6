"""Fetching a public thread from its forum, page by page."""

from time import monotonic, sleep
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urldefrag, urlsplit

from ..files import MB
from ..kernel.errors import InputError
from .file import ThreadFile
from .post import ThreadPost
from .thread import Formats, posts_of

if TYPE_CHECKING:
    import httpx

PAUSE_SECONDS = 1.0
MOST_PAGES = 200
MOST_SECONDS = 600
MOST_PAGE_SECONDS = 30
MOST_PAGE_MB = 10
MOST_MB = 200
_MOST_REDIRECTS = 5
_ASKS_FOR_A_PERSON = (401, 403, 407, 429, 503)
_SAVE_THE_PAGES = "Open the thread in your browser, save its pages as HTML, and read those files."


class Fetched(NamedTuple):
    pages: list[list[ThreadPost]]
    """The posts of each page, as `SavedGame.read` takes them."""
    addresses: list[str]
    """The address of each page."""
    unfinished: str = ""
    """Why it stopped before the thread's last page, if it did."""


def is_address(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def fetch_pages(address: str, day_first: bool | None = None) -> Fetched:
    """This page and those after it. If a later page fails, the earlier ones are still given."""
    import httpx

    fetched, formats = Fetched([], []), Formats()
    deadline = monotonic() + MOST_SECONDS
    following: str | None = address
    headers = {"User-Agent": "Rulewright (a referee for games played by post)"}
    with httpx.Client(headers=headers, timeout=MOST_PAGE_SECONDS) as client:
        site = _Site(client, address)
        while following and urldefrag(following).url not in fetched.addresses:
            if fetched.pages:
                if limit := _limit_reached(fetched, site, deadline):
                    problem = f"One read fetches {limit} at most. Read it again to go on."
                    return fetched._replace(unfinished=problem)
                sleep(PAUSE_SECONDS)
            try:
                file = site.get(following)
                if file.address in fetched.addresses:
                    break
                posts, following = _read(file, formats, day_first)
            except InputError as error:
                if not fetched.pages:
                    raise
                return fetched._replace(unfinished=str(error))
            fetched.pages.append(posts)
            fetched.addresses.append(file.address)
    return fetched


def _limit_reached(fetched: Fetched, site: "_Site", deadline: float) -> str:
    if len(fetched.pages) >= MOST_PAGES:
        return f"{MOST_PAGES} pages"
    if site.received > MOST_MB * MB:
        return f"{MOST_MB} MB"
    return f"for {MOST_SECONDS // 60} minutes" if monotonic() > deadline else ""


def _read(
    file: ThreadFile, formats: Formats, day_first: bool | None
) -> tuple[list[ThreadPost], str | None]:
    """A page's posts, and the address of the next page."""
    try:
        kind = formats.of(file)
    except InputError as error:
        problem = f"{file.name}: this page shows no posts. It may be a login or a check for bots."
        raise InputError(f"{problem} {_SAVE_THE_PAGES}") from error
    posts = list(posts_of(file, kind, day_first))
    # The posts are out of the page by now, so a link that a player wrote is never followed.
    next_page = getattr(kind, "next_page", None)
    return posts, next_page(file) if next_page else None


class _Site:
    """One host. Nothing is asked of any other."""

    def __init__(self, client: "httpx.Client", address: str) -> None:
        self.client = client
        self.host = _host_of(address)
        self.received = 0

    def get(self, address: str) -> ThreadFile:
        import httpx

        try:
            for _ in range(_MOST_REDIRECTS + 1):
                address = urldefrag(address).url
                if _host_of(address) != self.host:
                    problem = f"The thread leads to {address}, which is on another site."
                    raise InputError(f"{problem} It may be a login. {_SAVE_THE_PAGES}")
                with self.client.stream("GET", address) as response:
                    if response.next_request is None:
                        return ThreadFile(self._body(response, address), address, address=address)
                    address = str(response.next_request.url)
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            cause = str(error) or type(error).__name__
            problem = f"{address}: it could not be fetched ({cause})."
            raise InputError(f"{problem} Check the address, or try again later.") from error
        raise InputError(f"{address}: the forum keeps redirecting. {_SAVE_THE_PAGES}")

    def _body(self, response: "httpx.Response", address: str) -> bytes:
        answer = f"{address}: the forum answered {response.status_code} {response.reason_phrase}."
        if response.status_code in _ASKS_FOR_A_PERSON:
            raise InputError(f"{answer} It wants a login, or it turns bots away. {_SAVE_THE_PAGES}")
        if not response.is_success:
            raise InputError(f"{answer} Check the address. {_SAVE_THE_PAGES}")
        body, deadline = bytearray(), monotonic() + MOST_PAGE_SECONDS
        for piece in response.iter_bytes():
            body += piece
            if len(body) > MOST_PAGE_MB * MB:
                raise InputError(f"{address}: a page may be {MOST_PAGE_MB} MB at most.")
            if monotonic() > deadline:
                problem = f"{address}: the page took over {MOST_PAGE_SECONDS} seconds."
                raise InputError(f"{problem} Try again later.")
        self.received += len(body)
        return bytes(body)


def _host_of(address: str) -> tuple[str, int | None]:
    """A forum may move a reader between http and https, or to and from www."""
    try:
        parts = urlsplit(address)
        port = parts.port
    except ValueError as error:
        raise InputError(f"{address}: this is not the address of a page.") from error
    if not is_address(address) or not parts.hostname:
        raise InputError(f"{address}: a thread's address begins with https:// and a site's name.")
    return parts.hostname.removeprefix("www."), None if port in (80, 443) else port
