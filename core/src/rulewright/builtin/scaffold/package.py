"""A new package: its names, its files, and the lines that install and test it."""

import keyword
import re
import shlex
import subprocess
import sys
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import NamedTuple

from importlib_metadata import distributions

from rulewright import INTERFACE, InputError, extensions

_TEMPLATES = Path(__file__).with_name("templates")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:[-_][A-Za-z0-9]+)*")
_MOST_LETTERS = 40


class Kind(StrEnum):
    RULESET = "ruleset"
    HOUSE_RULE = "house-rule"

    @property
    def group(self) -> str:
        return "rulesets" if self is Kind.RULESET else "house_rules"


def _command_line(words: list[str]) -> str:
    """Windows does not take the single quotes that other shells need."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


class Package(NamedTuple):
    kind: Kind
    name: str

    @property
    def id(self) -> str:
        return self.name.lower().replace("_", "-").removeprefix("rulewright-")

    @property
    def module(self) -> str:
        return self.name.lower().replace("-", "_")

    def write(self) -> list[Path]:
        """Writes the package as a new folder in the current one, and returns its files."""
        self._check_name()
        files = {Path(self.name, place): text for place, text in self._files().items()}
        try:
            for path, text in files.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8")
        except OSError as error:
            raise InputError(f"{error.filename}: {error.strerror}. Try another folder.") from error
        return sorted(files)

    def install_line(self) -> str:
        """It names the running Python, since the `pip` on the PATH may be another's."""
        # The environments that uv makes have no pip.
        pip = ["uv", "pip", "install", "--python", sys.executable]
        if find_spec("pip"):
            pip = [sys.executable, "-m", "pip", "install"]
        return _command_line([*pip, "-e", f"./{self.name}", "pytest"])

    def test_line(self) -> str:
        return _command_line([sys.executable, "-m", "pytest", self.name])

    def _check_name(self) -> None:
        if not _NAME.fullmatch(self.name) or len(self.name) > _MOST_LETTERS:
            raise InputError(
                f'"{self.name}" cannot name a package. Use up to {_MOST_LETTERS} letters (a to z), '
                'digits and dashes, beginning with a letter: such as "sky-pirates".'
            )
        if Path(self.name).exists():
            raise InputError(f"{self.name} is already there. Choose another name, or move it.")
        if self.id in extensions(self.kind.group):
            what = self.kind.replace("-", " ")
            raise InputError(f'A {what} "{self.id}" is already installed. Choose another name.')
        taken = keyword.iskeyword(self.module) or self.module in (
            *sys.stdlib_module_names,
            "pytest",
        )
        if taken or find_spec(self.module) or any(distributions(name=self.name)):
            raise InputError(
                f'"{self.name}" is taken by Python or by an installed package. '
                f'Choose another name, such as "rulewright-{self.id}", whose id is "{self.id}".'
            )

    def _files(self) -> dict[str, str]:
        source = f"src/{self.module}"
        places = {
            "pyproject.toml": "pyproject.toml",
            "README.md": "README.md",
            "plugin.py": f"{source}/__init__.py",
            "setup.toml": f"{source}/setup.toml",
            "test.py": f"tests/test_{self.module}.py",
        }
        title = self.id.replace("-", " ").capitalize()
        words = {"name": self.name, "id": self.id, "module": self.module, "title": title}
        files = {
            places[template.stem]: Template(template.read_text("utf-8")).substitute(
                words, core=INTERFACE
            )
            for template in (_TEMPLATES / self.kind).glob("*.tmpl")
        }
        return files | {f"{source}/py.typed": "", ".gitignore": "__pycache__/\ndist/\n*.game\n"}
