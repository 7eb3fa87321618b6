"""Starting the server."""

import socket
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import uvicorn

from rulewright import InputError
from rulewright.commands import warn

from .app import make_app
from .folder import Folder
from .guard import Site

_EVERY_ADDRESS = ("0.0.0.0", "::")
_SWITCH_SECONDS = 0.0005
"""A move gives way at each call to SQLite. At Python's usual 5 ms, it would wait for every page
that is being drawn."""


def run(path: Path, host: str, port: int, url: str | None) -> None:
    if url:
        _check_url(url)
    with _listening(host, port) as listener:
        port = listener.getsockname()[1]
        name = _own_address() if host in _EVERY_ADDRESS else host
        own = f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"
        site, folder = Site(url.rstrip("/") if url else own), Folder(path)
        print(f"The GM's link: {site.url}/link/{folder.gm_links.add()}", flush=True)
        warn(f"Serving the games in {path.resolve()}. Keep the link to yourself. Ctrl-C stops.")
        config = uvicorn.Config(
            make_app(folder, site),
            access_log=False,  # It would hold the links.
            log_level="warning",
            server_header=False,
            timeout_graceful_shutdown=5,
            ws="none",
        )
        sys.setswitchinterval(_SWITCH_SECONDS)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        problem = f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise InputError(f"{problem} Choose another --port or --host.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _own_address() -> str:
    try:
        return socket.gethostbyname(socket.gethostname())
    except OSError:
        return "127.0.0.1"


def _check_url(url: str) -> None:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/"):
            return
    raise InputError(f"--url {url}: give only the site, such as https://games.example.org")
