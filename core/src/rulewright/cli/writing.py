"""Writing the file that a command has made, without losing anybody's work."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..kernel.errors import InputError

_STAMP_WORDS = "Rulewright export "
_STAMP = re.compile(_STAMP_WORDS.encode() + b"[0-9a-f]{64}")
_LARGEST_EXPORT = 1_000_000_000


def write_file(path: Path, content: bytes, *, private: bool = False) -> None:
    """Writes a new file. A private one can be read only by this user of the machine."""
    with _explained(path):
        _create(path, content, private)


def write_export(
    path: Path, render: Callable[[str], bytes], owner: str, *, private: bool = False
) -> None:
    """Writes a file that replaces only the same owner's export, if nobody has changed that since.

    `render` is given a stamp, which it puts somewhere in the file as it is. The stamp then becomes
    a hash of the owner and of the rest of the file.
    """
    blank = _STAMP_WORDS + os.urandom(32).hex()
    content = render(blank)
    content = content.replace(blank.encode(), _stamp(content, owner))
    with _explained(path):
        if not path.exists():
            _create(path, content, private)
        elif _is_untouched(path, owner):
            _replace(path.resolve(), content, private)
        else:
            raise InputError(
                f"{path} already exists, and is left alone: it is not an export of this game, or "
                "it has been changed since. Choose a new name, or delete it."
            )


def _stamp(content: bytes, owner: str) -> bytes:
    from hashlib import sha256

    digest = sha256(f"{owner}\n".encode() + _STAMP.sub(b"", content))
    return (_STAMP_WORDS + digest.hexdigest()).encode()


def _is_untouched(path: Path, owner: str) -> bool:
    if not path.is_file() or path.stat().st_size > _LARGEST_EXPORT:
        return False
    content = path.read_bytes()
    return not content or _stamp(content, owner) in content


def _create(path: Path, content: bytes, private: bool) -> None:
    mode = 0o600 if private else 0o666
    file = open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise


def _replace(path: Path, content: bytes, private: bool) -> None:
    """The old file stays whole until the new one is."""
    draft = path.with_name(f".rulewright-{os.urandom(8).hex()}")
    _create(draft, content, private)
    try:
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise InputError(f"{path} already exists, and is left alone. Choose a new name.") from None
    except OSError as error:
        advice = "Close it if it is open, or choose another name or folder."
        raise InputError(f"{path}: cannot write it: {error.strerror}. {advice}") from error
