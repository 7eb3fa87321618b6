"""BBCode, in the tags that both phpBB and XenForo have. Players' text stays text."""

import re

from rulewright.drawing import Linked, Report, Text, as_lines

# No way of escaping works on every forum. A space of no width spoils a tag or a ping on all.
_MARKUP = re.compile(r"\[(?=\s*[/*\w]|\s*$)|@")
_FRAMES = {
    "heading": "\n[b][u]{}[/u][/b]",
    "message": "\n[b][u]{}[/u][/b]",
    "strong": "[b]{}[/b]",
    "prompt": "[b]{}[/b]",
    "death": "[b]† {}[/b]",
    "item": "• {}",
    "quiet": "[i]{}[/i]",
    "code": "[code]{}[/code]",
}


def render(report: Report) -> str:
    return "\n".join(map(_line, as_lines(report.blocks))).strip()


def _line(block: Text | Linked) -> str:
    if isinstance(block, Linked):
        return _FRAMES["item"].format("".join(_part(*part) for part in block.parts))
    return _FRAMES.get(block.style, "{}").format(_escaped(block.text)) if block.text else ""


def _part(words: str, link: str) -> str:
    return f"[url={link}]{_escaped(words)}[/url]" if link else _escaped(words)


def _escaped(text: str) -> str:
    return _MARKUP.sub("\\g<0>\u200b", text)
