"""A request that has been let in, as the function that answers it sees it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote, unquote

from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from rulewright import GM, Block, InputError, NeedsRewrite, SavedGame, Viewer, extension

from .drawing import draw
from .folder import Folder, Served
from .guard import Site

A_YEAR = 365 * 24 * 3600
PREVIEW = "A preview. Nothing is saved yet"
_LONGEST_NOTICE = 300


def address_of(game: str, place: str) -> str:
    return f"/games/{quote(game, safe='')}/{place}"


@dataclass
class PageRequest:
    request: Request
    form: FormData
    folder: Folder
    site: Site

    @property
    def _own_address(self) -> str:
        return quote(self.request.scope["path"])

    def field(self, name: str) -> str:
        value = self.form.get(name, self.request.query_params.get(name, ""))
        return value.replace("\r\n", "\n").strip() if isinstance(value, str) else ""

    def number(self, name: str) -> int | None:
        text = self.field(name)
        if text and not (text.isdecimal() and len(text) < 10):
            raise InputError(f'"{text}" is not a whole number.')
        return int(text) if text else None

    def uploads(self, name: str) -> list[tuple[str, UploadFile]]:
        """Each file, with its name and no folder."""
        files = (one for one in self.form.getlist(name) if isinstance(one, UploadFile))
        return [(PureWindowsPath(one.filename).name, one) for one in files if one.filename]

    @contextmanager
    def uploaded_setup(self) -> Iterator[Path | None]:
        """A file, or a folder of several. An error names them as the GM knows them."""
        uploads = self.uploads("setup")
        with TemporaryDirectory() as temporary:
            folder = Path(temporary, "setup")
            folder.mkdir()
            for name, upload in uploads:
                try:
                    with (folder / name).open("xb") as file:
                        copyfileobj(upload.file, file)
                except (OSError, ValueError) as error:
                    raise InputError(f'"{name}" cannot be a file\'s name. Rename it.') from error
            try:
                yield folder / uploads[0][0] if len(uploads) == 1 else folder if uploads else None
            except InputError as error:
                inside = str(folder / "x").removesuffix("x")
                words = str(error).replace(inside, "").replace(str(folder), "The upload")
                raise InputError(words) from error

    def page(self, template: str, status: int = 200, **values: Any) -> Response:
        """It shows the notice that `go` has left, once."""
        waiting = "" if "x-live" in self.request.headers else self.request.cookies.get("notice", "")
        response = draw(template, status, **{"notice": unquote(waiting), **values})
        if waiting:
            response.delete_cookie("notice", self._own_address)
        return response

    def go(self, address: str, notice: str = "") -> Response:
        response = RedirectResponse(address, 303)
        if notice:
            words = quote(notice[:_LONGEST_NOTICE], errors="replace")
            self.set_cookie(response, "notice", words, address, seconds=30)
        return response

    def set_cookie(
        self, response: Response, name: str, value: str, path: str, seconds: int = A_YEAR
    ) -> None:
        secure = self.site.url.startswith("https:")
        response.set_cookie(name, value, seconds, path=path, secure=secure, httponly=True)


@dataclass
class GameVisit(PageRequest):
    served: Served
    saved: SavedGame
    place: str
    viewer: Viewer

    @property
    def by_gm(self) -> bool:
        """The GM may also look from a player's place."""
        return self.folder.gm_links.admit(self.request.cookies.get(GM, ""))

    @property
    def address(self) -> str:
        return address_of(self.served.path.stem, self.place)

    def page(self, template: str, status: int = 200, **values: Any) -> Response:
        known = {"title": self.served.path.stem, "here": self.address, "by_gm": self.by_gm}
        known["game_address"] = address_of(self.served.path.stem, "")
        return super().page(template, status, **known | values)

    def report(
        self, heading: str, blocks: Sequence[Block], status: int = 200, **values: Any
    ) -> Response:
        cast = extension("exports", "html").PlayerColours(self.saved.game.players)
        return self.page("result.html", status, heading=heading, blocks=blocks, cast=cast, **values)

    def ask(
        self, heading: str, blocks: Sequence[Block], button: str, status: int = 200, **changed: str
    ) -> Response:
        """Shows what would happen, with a button that sends the form again as no preview."""
        fields = {name: self.field(name) for name in self.form if name != "preview"} | changed
        return self.report(heading, blocks, status, confirm=(self._own_address, button, fields))

    def ask_to_rewrite(self, needs: NeedsRewrite) -> Response:
        heading = "This would change what players have been told"
        button = "Go ahead, and send them the corrections"
        return self.ask(heading, needs.preview.report(GM).blocks, button, 409, rewrite="yes")

    def back(self, notice: str = "") -> Response:
        return self.go(self.address, notice)


def download(content: bytes, name: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    headers = {"Content-Disposition": disposition}
    return Response(content, headers=headers, media_type="application/octet-stream")


def stale() -> HTTPException:
    return HTTPException(409, "The game has moved on, so nothing was done. Look, and try again.")
