"""What a thread format needs, and fetching a thread from its forum."""

from .kernel.errors import InputError
from .posts.fetch import Fetched, fetch_pages, is_address
from .posts.file import ThreadFile
from .posts.html import read_html
from .posts.markdown import read_markdown
from .posts.post import Person, ThreadPost
from .posts.thread import ThreadFormat, read_threads

__all__ = [
    "Fetched",
    "InputError",
    "Person",
    "ThreadFile",
    "ThreadFormat",
    "ThreadPost",
    "fetch_pages",
    "is_address",
    "read_html",
    "read_markdown",
    "read_threads",
]
