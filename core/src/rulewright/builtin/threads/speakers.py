"""Who is speaking in one line of a MUSH's or a chat's log."""

import re
from typing import NamedTuple

LOGGER = "You"
"""The author of what was typed into the client that kept the log."""
_NAME = r'[^:"<>\[\]]{1,60}?'
_CHANNEL = re.compile(r"\[[^\[\]]{1,30}\]\s*|<(?:ooc|ic|public)>\s*", re.I)
_IN_ANGLES = re.compile(r"<[@+]?([^<>]{1,60})>\s*(.*)")
_SAYS = re.compile(rf'({_NAME}) (?:says?|asks?|exclaims?)[,:]? ["“](.*?)["”]?')
_PAGES = re.compile(rf"({_NAME}) (?:pages|whispers)(?: \(.*?\)| you)?[:,] (.*)")
_COLON = re.compile(rf"({_NAME}):(?:\s+|(?=\+))(\S.*)")
COMMAND = ("+", "/")


class Speech(NamedTuple):
    speaker: str
    text: str


def speech_in(line: str) -> Speech | None:
    """Nothing for a pose, or a line of the server's own."""
    if channel := _CHANNEL.match(line):
        return _spoken(line[channel.end() :], in_character=False)
    if angles := _IN_ANGLES.fullmatch(line):
        # On IRC the brackets hold the speaker, and on a MUSH the channel.
        inner = _spoken(angles[2], in_character=False)
        if inner and (inner.text.startswith("+") or _SAYS.fullmatch(angles[2])):
            return inner
        return Speech(angles[1], angles[2])
    if line.removeprefix("> ").startswith("+"):
        return Speech(LOGGER, line.removeprefix("> "))
    return _spoken(line, in_character=True)


def _spoken(line: str, *, in_character: bool) -> Speech | None:
    if says := _SAYS.fullmatch(line):
        # What a character says aloud stays in its quotation marks, as the dialogue that it is.
        is_dialogue = in_character and not says[2].startswith(COMMAND)
        return Speech(says[1], f'"{says[2]}"' if is_dialogue else says[2])
    found = _PAGES.fullmatch(line) or _COLON.fullmatch(line)
    return Speech(found[1].strip(), found[2]) if found else None
