"""A game as one page, which needs no other file and runs no script.

A front end can draw the same page with controls: it extends `game.html` of `templates()`, and
renders it with the values of `page_values`.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from rulewright import Chronicle
from rulewright.drawing import Block, Panel, Text, safe, safe_link

from .cast import PlayerColours
from .pictures import chart, layout, share
from .story import latest, story


def render(chronicle: Chronicle, stamp: str) -> bytes:
    return _render("game.html", stamp=stamp, **page_values(chronicle))


def render_report(title: str, blocks: Iterable[Block], stamp: str) -> bytes:
    """Any report, in the same dress."""
    return _render("report.html", title=title, blocks=blocks, stamp=stamp)


def page_values(
    chronicle: Chronicle, *, since: int | None = None, rounds: int | None = None
) -> dict[str, Any]:
    """What happened after the step `since` is marked as new. With `rounds`, the story has only
    the last so many, and there are no charts of the whole game.
    """
    game, viewer = chronicle.game, chronicle.viewer
    prompts, yours, board = [], [], []
    for block in chronicle.board:
        if isinstance(block, Text) and block.style == "prompt":
            prompts.append(block.text)
        elif isinstance(block, Panel) and block.yours:
            yours.append(block)
        else:
            board.append(block)
    shown = chronicle.rounds if rounds is None else chronicle.rounds[-rounds:]
    told = story(chronicle, shown)
    return {
        "title": chronicle.name,
        "chronicle": chronicle,
        "cast": PlayerColours(game.players),
        "viewer": game.named(viewer),
        "up_next": game.seems_waiting_on(viewer),
        "prompts": prompts,
        "yours": yours,
        "board": board,
        "trends": chronicle.trends if rounds is None else [],
        "latest": latest(told, since),
        "story": told,
        "is_whole": rounds is None,
    }


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__, "templates"),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"chart": chart, "layout": layout, "share": share, "link": safe_link}
    environment.filters["kind"] = lambda block: type(block).__name__
    environment.globals["cast"] = PlayerColours([])
    return environment


def _render(template: str, **values: object) -> bytes:
    return safe(templates().get_template(template).render(**values)).encode()
