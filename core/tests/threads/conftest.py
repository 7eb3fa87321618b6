import os
from datetime import datetime

import pytest

from rulewright.threads import read_threads

SAVED = datetime(2027, 1, 5, 9)


@pytest.fixture
def posts_in(tmp_path):
    """Reads a file that was saved on 5 January 2027 at 09:00, by this machine's clock."""

    def read(text, *, encoding="utf-8", day_first=None):
        (file := tmp_path / "thread.dat").write_bytes(text.encode(encoding))
        os.utime(file, (0, SAVED.timestamp()))
        return [post for posts in read_threads([file], day_first) for post in posts]

    return read
