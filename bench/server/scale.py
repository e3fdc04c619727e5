"""Ten times HUMAINE's judgments in one study: start-up, participants, every console page, export and backup."""

import argparse
import asyncio
import json
import random
import sqlite3
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import Any

from bench.process import HUSTINGS, timed
from bench.server.filling import MODELS, fill
from bench.server.provider import Provider
from bench.server.rig import ADMIN_TOKEN, Person, Server, exchange, peak_megabytes

RULES = "min_turns = 1\npacing = false\n[recruitment]\nplaces = 1000000\n[pay]\nreward = 3"
PEOPLE = 5
LONG_JOBS = ("/export", "/report", "/plan")
MOST_PARTICIPANT_SECONDS = 2
MOST_PAGE_SECONDS = 5
MOST_MEGABYTES = 1500


class TimedPerson(Person):
    waits: dict[str, list[float]] = defaultdict(list)  # By what the admin was doing.
    phase, phase_began = "", 0.0

    async def ask(self, method: str, path: str, body: object = None) -> Any:
        start, phase = time.perf_counter(), TimedPerson.phase
        answer = await super().ask(method, path, body)
        if not path.endswith("/events"):
            self.waits[phase].append(wait := time.perf_counter() - start)
            if wait > MOST_PARTICIPANT_SECONDS:
                print(f"  A participant waited {wait:.1f} s, from second {start - self.phase_began:.0f}: {path}")
        return answer


async def keep_taking_part(server: Server) -> None:
    while True:
        person = await TimedPerson(server).join()
        while await person.start():
            await person.send(0)
            await person.wait()
            await person.judge(random.choice(["a", "tie", "b"]))
            await asyncio.sleep(1)


async def ask(server: Server, method: str, path: str, body: object = None) -> tuple[float, bytes]:
    start = time.perf_counter()
    status, text = await exchange(server.port, method, path, ADMIN_TOKEN, body)
    assert status < 300, (path, text)
    return time.perf_counter() - start, text


async def read(server: Server, path: str) -> Any:
    return json.loads((await ask(server, "GET", f"/api/v1/{path}"))[1])


async def visit_pages(server: Server) -> float:
    """Every route that a page reads, from the server's own list. Gives the longest wait."""
    person = (await read(server, "admin/studies/bench/participants"))["people"][0]["id"]
    paths = [
        route["path"].replace("{study}", "bench").replace("{participant}", person)
        for route in (await read(server, "admin/routes"))["routes"]
        if route["method"] == "GET" and route["access"] in ("reader", "researcher", "admin")
    ]
    paths += [f"/api/v1/admin/studies/bench/participants?{query}" for query in ["filter=queue", "search=ffff"]]
    waits = {path: await ask(server, "GET", path) for path in paths if "{" not in path and not path.endswith(LONG_JOBS)}
    slowest = sorted(waits.items(), key=lambda item: -item[1][0])
    print(f"  {len(waits)} routes: median {1000 * statistics.median(wait for wait, _ in waits.values()):.0f} ms")
    for path, (seconds, text) in slowest[:8]:
        print(f"    {seconds:.2f} s, {len(text) / 1000:.0f} kB: {path}", flush=True)
    return slowest[0][1][0]


async def use_console(server: Server, folder: Path) -> float:
    def begin(phase: str) -> None:
        print(f"{phase} (the server's peak so far: {peak_megabytes(server.process.pid):.0f} MB)", flush=True)
        TimedPerson.phase, TimedPerson.phase_began = phase, time.perf_counter()

    study, start = "/api/v1/admin/studies/bench", time.perf_counter()
    begin("The first fit")
    print(f"  The list of studies: {(await ask(server, 'GET', '/api/v1/admin/studies'))[0]:.1f} s")
    while not (await read(server, "studies/bench/leaderboard?stratum=all"))["axes"]:
        await asyncio.sleep(1)
    print(f"  The first board: {time.perf_counter() - start:.0f} s")
    begin("Pages")
    longest = max([await visit_pages(server) for _ in range(2)])

    begin("Decisions")
    first, second = [each["id"] for each in (await read(server, "admin/studies/bench/participants"))["people"][:2]]
    for name, method, path, body in [
        ("Excluding someone", "PUT", f"participants/{first}/review", {"decision": "excluded", "reason": "Careless"}),
        ("A pay list of everyone", "POST", "pay-lists", {"kind": "approve"}),
        ("Erasing someone", "POST", f"participants/{second}/erasure", {"confirm": True}),
    ]:
        print(f"  {name}: {(await ask(server, method, f'{study}/{path}', body))[0]:.1f} s", flush=True)
        await asyncio.sleep(5)
    design = await read(server, "admin/studies/bench/design")
    design["settings"]["study"]["title"] = f"Amended from version {design['version']}"
    change = {"settings": design["settings"], "version": design["version"], "reason": "A clearer title"}
    print(f"  An amendment: {(await ask(server, 'PUT', f'{study}/design', change))[0]:.1f} s")
    await asyncio.sleep(30)

    for command, target in [("backup", "backup.db"), ("export bench", "export"), ("report bench", "report.html")]:
        begin(command.split()[0].capitalize())
        run = await asyncio.to_thread(timed, HUSTINGS, *command.split(), "--data", folder, "--out", folder / target)
        print(f"  {run}; the WAL has {(folder / 'hustings.db-wal').stat().st_size / 1e6:.0f} MB")
    return longest


def time_rebuild(database: Path) -> float:
    """The statement that follows an erasure. The server would first wait for five quiet minutes."""
    start = time.perf_counter()
    with closing(sqlite3.connect(database)) as db:
        db.executescript("PRAGMA temp_store = FILE; VACUUM")
    return time.perf_counter() - start


async def main(folder: Path, judgments: int, reply_bytes: int) -> None:
    server = Server(folder, await Provider(chunks=1).start(), RULES, MODELS)
    server.kill()
    fill(folder / "hustings.db", judgments, reply_bytes)
    print(f"{judgments} judgments in {(folder / 'hustings.db').stat().st_size / 1e9:.1f} GB")
    start = time.perf_counter()
    server.start()
    print(f"Start-up: {time.perf_counter() - start:.1f} s", flush=True)
    with server:
        people = [asyncio.create_task(keep_taking_part(server)) for _ in range(PEOPLE)]
        longest = await use_console(server, folder)
        for person in people:
            assert person.cancel(), person.result()
        memory = peak_megabytes(server.process.pid)
    print(f"The server's peak: {memory:.0f} MB. Participants' requests:")
    for phase, waits in TimedPerson.waits.items():
        print(f"  {phase}: {len(waits)}, median {1000 * statistics.median(waits):.0f} ms, slowest {max(waits):.2f} s")
    print(f"Rebuilding the file: {time_rebuild(folder / 'hustings.db'):.0f} s")
    slowest = max(map(max, TimedPerson.waits.values()))
    assert slowest < MOST_PARTICIPANT_SECONDS and longest < MOST_PAGE_SECONDS and memory < MOST_MEGABYTES


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judgments", nargs="?", type=int, default=1_200_000)
    parser.add_argument("reply_bytes", nargs="?", type=int, default=300)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(asyncio.wait_for(main(Path(scratch), options.judgments, options.reply_bytes), 7200))
