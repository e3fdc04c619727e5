"""How long the explorer waits for each kind of answer at HUMAINE's size, beside a refit that gives the same board."""

import asyncio
import csv
import json
import random
import statistics
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode

from bench.process import HUSTINGS, median_run, timed
from bench.rating.studies import ARENA_COUNTS, simulated
from bench.server.rig import ADMIN_TOKEN, AXES, Server, exchange

TARGET_MS = 200
Query = dict[str, str]


async def ask(server: Server, route: str, query: Query) -> tuple[float, bool]:
    """Milliseconds, and whether a newer fit was due."""
    start = time.perf_counter()
    status, body = await exchange(server.port, "GET", f"/api/v1/studies/{route}?{urlencode(query)}", ADMIN_TOKEN)
    took = 1000 * (time.perf_counter() - start)
    assert status == 200, body
    return took, json.loads(body)["stale"]


async def measure(server: Server, name: str, route: str, queries: list[Query]) -> list[float]:
    times = [(await ask(server, route, query))[0] for query in queries]
    print(f"{name}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms of {len(times)}")
    return times


def any_strata(population: Path, chance: random.Random, count: int) -> list[str]:
    with population.open() as file:
        cells = [[f"{key}={level}" for key, level in row.items() if key != "weight"] for row in csv.DictReader(file)]
    return [";".join(chance.sample(chance.choice(cells), chance.randrange(5))) or "all" for _ in range(count)]


async def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, chance = Path(name), random.Random(1)
        flags = simulated(folder)
        timed(HUSTINGS, "import", *flags, "--id", "full", "--data", folder)
        timed(HUSTINGS, "import", ARENA_COUNTS, "--id", "arena", "--data", folder)
        strata = any_strata(folder / "population.csv", chance, 200)
        views = [{"axis": chance.choice(AXES), "weighting": chance.choice(["population", "sample"])} for _ in strata]
        with Server(folder, 1, "") as server:
            for study in ["full", "arena"]:
                while (await ask(server, f"{study}/explorer", {}))[1]:
                    await asyncio.sleep(0.2)
            queries = [{**view, "stratum": stratum} for view, stratum in zip(views, strata, strict=True)]
            boards = await measure(server, "Any stratum", "full/explorer/board", queries)
            pairs = [{**view, "first": a, "second": b} for view, a, b in zip(views, strata, strata[150:], strict=False)]
            await measure(server, "Two strata", "full/explorer/difference", pairs)
            await measure(server, "A factor", "full/explorer/factor", [{**v, "factor": "politics"} for v in views[:20]])
            await measure(server, "One model", "full/explorer/model", [{}] * 10)
            await measure(server, "The overview", "full/explorer", [{}] * 10)
            for study in ["full", "arena"]:
                await measure(server, f"Pairs of {study}", f"{study}/explorer/board", [{"head_to_head": "true"}] * 10)
            server.kill()
            server.start()
            await measure(server, "The first board after a restart", "full/explorer/board", [{}])
        refit = median_run(HUSTINGS, "fit", *flags, "--axis", "overall", "--stratum", strata[0])
    print(f"fit, for one axis: {refit}, or {1000 * refit.seconds / statistics.median(boards):.0f} times the median")
    if max(boards) >= TARGET_MS:
        raise SystemExit(f"A stratum took {TARGET_MS} ms or more.")


if __name__ == "__main__":
    asyncio.run(asyncio.wait_for(main(), 600))
