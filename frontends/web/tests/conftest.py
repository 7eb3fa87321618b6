import re
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import httpx
import pytest
from selectolax.lexbor import LexborHTMLParser

from rulewright.testing import run


class Visitor(httpx.Client):
    """A browser with no script, which has opened one link."""

    def __init__(self, url, link=None):
        super().__init__(
            base_url=url, follow_redirects=True, trust_env=False, verify=False, timeout=30
        )
        self.link = link and urlsplit(link).path
        self.address = self.get(self.link).raise_for_status().url.path if link else None

    def page(self, address=None):
        return LexborHTMLParser(self.get(address or self.address).raise_for_status().text)

    def hidden(self, name, address=None):
        return self.page(address).css_first(f"input[name={name}]").attrs["value"]

    def move(self, words, address=None, **more):
        fields = {"words": words, "turn": self.hidden("turn", address)}
        return self.post(address or self.address, data=fields, **more)


class Server:
    """`rulewright serve` on loopback, in a process of its own."""

    def __init__(self, folder, variables=None):
        self.folder, self.variables, self.port = folder, variables, 0
        self.start()
        self.gm = Visitor(self.url, self.link)

    def start(self):
        command = [sys.executable, "-m", "rulewright", "serve", self.folder, "--port", self.port]
        self.process = subprocess.Popen(
            list(map(str, command)), stdout=subprocess.PIPE, text=True, env=self.variables
        )
        self.link = re.search(r"http://\S+", self.process.stdout.readline())[0]
        self.port = urlsplit(self.link).port
        self.url = f"http://127.0.0.1:{self.port}"

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def new(self, ruleset, name, *options):
        run("new", ruleset, path := self.folder / f"{name}.game", "--seed", 1, *options)
        return path

    def visitors(self, name):
        """Each player in order, and then the public."""
        page = LexborHTMLParser(self.gm.post(f"/games/{name}/gm/links").raise_for_status().text)
        return [Visitor(self.url, box.text()) for box in page.css("textarea")]


@pytest.fixture(scope="module")
def start_server():
    servers = []

    def start(folder, variables=None):
        servers.append(Server(folder, variables))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()


@pytest.fixture(scope="module")
def server(start_server, tmp_path_factory):
    return start_server(tmp_path_factory.mktemp("games"))


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium (chromium) is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        started = playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])
        yield started
        started.close()
