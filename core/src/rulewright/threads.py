"""What a thread format needs, and fetching a thread from its forum."""

from .kernel.errors import InputError
from .posts.file import ThreadFile
from .posts.html import read_html
from .posts.markdown import read_markdown
from .posts.post import Person, StatedZone, ThreadPost
from .posts.thread import ThreadFormat, read_threads
from .save.sources import read_sources

__all__ = [
    "InputError",
    "Person",
    "StatedZone",
    "ThreadFile",
    "ThreadFormat",
    "ThreadPost",
    "read_html",
    "read_markdown",
    "read_sources",
    "read_threads",
]
