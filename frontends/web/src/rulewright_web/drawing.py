"""Pages, from the export's templates and our own."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader
from starlette.responses import HTMLResponse

from rulewright import extension
from rulewright.drawing import safe

_STATIC = Path(__file__).with_name("static")


@cache
def _templates() -> Environment:
    shared: Environment = extension("exports", "html").templates()
    assert shared.loader
    return shared.overlay(loader=ChoiceLoader([PackageLoader(__package__), shared.loader]))


def draw(template: str, status: int = 200, **values: Any) -> HTMLResponse:
    values = {"notice": "", "is_refusal": False, **values}
    return HTMLResponse(safe(_templates().get_template(template).render(values)), status)


def static_files() -> dict[str, tuple[str, str]]:
    """The text and the type of each."""
    page_style = _templates().get_template("page.css").render()
    return {
        "table.css": (f"{page_style}\n{(_STATIC / 'table.css').read_text('utf-8')}", "text/css"),
        "live.js": ((_STATIC / "live.js").read_text("utf-8"), "text/javascript"),
        "icon.svg": ((_STATIC / "icon.svg").read_text("utf-8"), "image/svg+xml"),
    }
