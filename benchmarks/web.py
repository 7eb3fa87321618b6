"""The web table with 50 games and 500 open pages, beside a bare route that commits one row.

Run: python benchmarks/web.py [MOVES]      It needs Linux, and uses only loopback.
Each open page listens for changes, and fetches itself again after one, as its script would.
"""

import asyncio
import multiprocessing
import os
import re
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import quantiles
from urllib.parse import urlencode

from timing import RULEWRIGHT, keep_bytecode

from rulewright import Game, SavedGame
from rulewright_web.links import make_links, viewers

GAMES, MOVES_A_SECOND, IDLE_SECONDS = 50, 4, 5
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def bare(listener: socket.socket, path: Path) -> None:
    import uvicorn
    from starlette.applications import Starlette
    from starlette.responses import Response
    from starlette.routing import Route

    def commit(request: object) -> Response:
        db = sqlite3.connect(path)
        with db:
            db.execute("CREATE TABLE IF NOT EXISTS rows (words)")
            db.execute("INSERT INTO rows VALUES ('vote Bo')")
        db.close()
        return Response(status_code=303)

    app = Starlette(routes=[Route("/", commit, methods=["POST"])])
    uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_keep_alive=600)).run([listener])


def open_pages(port: int, pages: list[tuple[str, str]], opened: object, fetched: object) -> None:
    async def get(address: str, secret: str) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        head = f"Host: 127.0.0.1:{port}\r\nCookie: link={secret}\r\nConnection: close"
        writer.write(f"GET {address} HTTP/1.1\r\n{head}\r\n\r\n".encode())
        assert b" 200 " in await reader.readline()
        return reader, writer

    async def page(address: str, secret: str) -> None:
        events, _connection = await get(f"{address}/events", secret)
        tag = None
        while line := await events.readline():
            if line.startswith(b"data: ") and line[6:].strip() != tag:
                reader, writer = await get(address, secret)
                counter = fetched if tag else opened
                tag = re.search(rb'data-tag="(\w+)"', await reader.read())[1]
                writer.close()
                counter.value += 1

    async def all_pages() -> None:
        await asyncio.gather(*(page(*one) for one in pages))

    asyncio.run(all_pages())


def timed_post(port: int, address: str, fields: dict[str, str], secret: str = "") -> float:
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    began = time.perf_counter()
    connection.request("POST", address, urlencode(fields), FORM | {"Cookie": f"link={secret}"})
    status = connection.getresponse().status
    seconds = time.perf_counter() - began
    connection.close()
    assert status == 303, status
    return seconds


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def main(folder: Path, moves: int) -> None:
    keep_bytecode(folder)
    pages = {}
    for number in range(GAMES):
        with SavedGame.create(folder / f"{number}.game", Game.new("mafia", players=9)) as saved:
            for place, secret in make_links(saved, list(viewers(saved))).items():
                pages[number, place] = f"/games/{number}/{place}", secret
            names = saved.game.players
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    table = subprocess.Popen(
        [RULEWRIGHT, "serve", folder, "--port", "0"], stdout=subprocess.PIPE, text=True
    )
    port = int(re.search(r":(\d+)/", table.stdout.readline())[1])
    opened, fetched = multiprocessing.Value("i"), multiprocessing.Value("i")
    others = [
        multiprocessing.Process(target=bare, args=(listener, folder / "bare.db")),
        multiprocessing.Process(target=open_pages, args=(port, [*pages.values()], opened, fetched)),
    ]
    try:
        for process in others:
            process.start()
        give_up = time.monotonic() + 120
        while opened.value < len(pages):
            assert time.monotonic() < give_up, f"only {opened.value} pages opened"
            time.sleep(0.2)
        time.sleep(2)
        rng, ours, theirs, before = Random(1), [], [], cpu_seconds(table.pid)
        for move in range(moves):
            game, seat = move % GAMES, move // GAMES
            # Each player votes once, for the next, so that no day ends.
            fields = {"words": f"vote {names[(seat + 1) % 9]}", "turn": "1.0"}
            address, secret = pages[game, f"seat/{seat + 1}"]
            # People move at random moments, so some moves meet pages that are being drawn.
            time.sleep(rng.expovariate(2 * MOVES_A_SECOND))
            ours.append(timed_post(port, address, fields, secret))
            time.sleep(rng.expovariate(2 * MOVES_A_SECOND))
            theirs.append(timed_post(listener.getsockname()[1], "/", {}))
        time.sleep(2)
        busy, before = cpu_seconds(table.pid) - before, cpu_seconds(table.pid)
        time.sleep(IDLE_SECONDS)
        idle = (cpu_seconds(table.pid) - before) / IDLE_SECONDS
        peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{table.pid}/status").read_text())[1]
    finally:
        for process in (*others, table):
            process.kill()
    print(f"{GAMES} games, {len(pages)} pages, {moves} moves, {fetched.value} pages fetched again")
    for percentile in (50, 95):
        move, row = (quantiles(times, n=100)[percentile - 1] * 1000 for times in (ours, theirs))
        print(
            f"{percentile}th percentile: {move:.1f} ms, bare {row:.1f} ms, ratio {move / row:.1f}"
        )
    print(f"CPU for a move and its ten pages: {1000 * busy / moves:.0f} ms")
    print(f"peak memory {int(peak) / 1024:.0f} MB; idle CPU {idle:.1%} of a core")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary), min(9 * GAMES, int(sys.argv[1]) if sys.argv[1:] else 200))
