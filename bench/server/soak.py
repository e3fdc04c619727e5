"""Steady use for half an hour, with failures and people who leave. Memory, descriptors and the WAL must not grow."""

import argparse
import asyncio
import random
import statistics
import tempfile
from collections import Counter
from pathlib import Path

from bench.server.filling import MODELS, fill
from bench.server.provider import Provider
from bench.server.rig import ADMIN_TOKEN, Person, Server, exchange, request_bytes

RULES = "min_turns = 2\nconversations = 3\n[recruitment]\nplaces = 1000000\n[pay]\nreward = 3"
PEOPLE = 30
STUDY = "/api/v1/admin/studies/bench"
PAGES = [f"{STUDY}/watch", f"{STUDY}/participants", f"{STUDY}/reconciliation", "/api/v1/studies/bench/leaderboard"]
PARTS = 6
# How far the last part's median may pass the second's. The first is for warming up.
ROOM = {"memory, MB": 10, "descriptors": 15, "threads": 2, "WAL, MB": 2}


async def drop_a_stream(person: Person) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", person.server.port)
    writer.write(request_bytes("GET", f"/api/v1/conversations/{person.conversation}/events", person.token))
    await reader.read(100)
    writer.transport.abort()


async def converse(person: Person, done: Counter[str]) -> bool:
    """False if they leave in the middle of a reply."""
    for turn in range(2):
        await person.send(turn)
        done["messages"] += 1
        if random.random() < 0.2:
            await drop_a_stream(person)
            done["dropped streams"] += 1
            if random.random() < 0.2:
                return False
        if not await person.wait():
            return True
        await asyncio.sleep(random.uniform(0, 4))
    await person.judge(random.choice(["a", "tie", "b"]))
    done["judgments"] += 1
    return True


async def keep_taking_part(server: Server, done: Counter[str]) -> None:
    while True:
        person = await Person(server).join()
        done["people"] += 1
        while await person.start() and await converse(person, done):
            pass
        if random.random() < 0.01:
            await person.ask("POST", "me/withdrawal", {"confirm": True})
            done["withdrawals"] += 1


async def keep_watching(server: Server) -> None:
    while True:
        for path in PAGES:
            status, text = await exchange(server.port, "GET", path, ADMIN_TOKEN)
            assert status == 200, text
        await asyncio.sleep(5)


def measure(server: Server) -> dict[str, float]:
    process = Path(f"/proc/{server.process.pid}")
    return {
        "memory, MB": int((process / "status").read_text().partition("VmRSS:")[2].split()[0]) / 1024,
        "descriptors": len(list((process / "fd").iterdir())),
        "threads": len(list((process / "task").iterdir())),
        "WAL, MB": (server.folder / "hustings.db-wal").stat().st_size / 2**20,
    }


async def main(minutes: float, earlier: int) -> None:
    provider = Provider(chunks=20, failure_rate=0.03)
    done: Counter[str] = Counter()
    parts: list[dict[str, float]] = []
    floors: list[float] = []  # Each part's least memory, which refits sway less than they do the median.
    port, models = await provider.start(), MODELS if earlier else 4
    with tempfile.TemporaryDirectory() as name, Server(Path(name), port, RULES, models) as server:
        if earlier:
            server.kill()
            fill(server.folder / "hustings.db", earlier, 300)
            server.start()
        work = [asyncio.create_task(keep_taking_part(server, done)) for _ in range(PEOPLE)]
        work.append(asyncio.create_task(keep_watching(server)))
        for part in range(1, PARTS + 1):
            samples = []
            for _ in range(100):
                ended, _ = await asyncio.wait(work, timeout=0.6 * minutes / PARTS, return_when=asyncio.FIRST_COMPLETED)
                assert not ended, ended.pop().result()
                samples.append(measure(server))
            parts.append({what: statistics.median(each[what] for each in samples) for what in ROOM})
            floors.append(min(each["memory, MB"] for each in samples))
            told = [f"{what} {parts[-1][what]:.1f} (most {max(each[what] for each in samples):.1f})" for what in ROOM]
            told.append(f"least memory {floors[-1]:.1f}")
            print(f"To minute {part * minutes / PARTS:g}: {'; '.join(told)}", flush=True)
        for task in work:
            task.cancel()
    print(f"{dict(done)}; {provider.failures} of {provider.calls} calls failed")
    assert [what for what, room in ROOM.items() if parts[-1][what] > parts[1][what] + room] == []
    assert floors[-1] <= floors[1] + ROOM["memory, MB"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("minutes", nargs="?", type=float, default=30)
    parser.add_argument("earlier", nargs="?", type=int, default=0, help="judgments to start with, on a full roster")
    options = parser.parse_args()
    asyncio.run(main(options.minutes, options.earlier))
