"""Many conversations streaming at once for 30 s, with pacing off, while new judgments keep the boards refitting."""

import asyncio
import random
import sys
import tempfile
import time
from array import array
from pathlib import Path

from bench.server.listener import Listener, listen
from bench.server.provider import Provider
from bench.server.rig import Person, Server, peak_megabytes, request_bytes

CHUNKS = 300
JUDGES = 300


async def begin(server: Server, delays: "array[int]") -> tuple[Person, Listener]:
    person = await Person(server).join()
    await person.start()
    await person.send(0)
    events = request_bytes("GET", f"/api/v1/conversations/{person.conversation}/events", person.token)
    return person, await listen(server.port, events, delays)


async def keep_judging(people: list[Person]) -> None:
    for person in people:
        await person.judge(random.choice(["a", "tie", "b"]))
        await asyncio.sleep(0.1)


async def main(count: int) -> None:
    provider = Provider(chunks=1)
    with (
        tempfile.TemporaryDirectory() as name,
        Server(Path(name), await provider.start(), "min_turns = 1\npacing = false", 28) as server,
    ):
        judges = [(await begin(server, array("q")))[0] for _ in range(JUDGES)]
        await asyncio.gather(*(judge.wait() for judge in judges))

        # Chunks start once everyone is connected, so that all the conversations stream for the whole time.
        provider.chunks, provider.held, delays = CHUNKS, True, array("q")
        listeners = [(await begin(server, delays))[1] for _ in range(count)]
        provider.held, start = False, time.monotonic()
        judging = asyncio.create_task(keep_judging(judges))
        await asyncio.wait_for(asyncio.gather(*(each.closed for each in listeners)), 300)
        rate = CHUNKS / (time.monotonic() - start)
        await judging

        whole = sum(each.received == [CHUNKS, CHUNKS] and not each.garbled for each in listeners)
        ordered = sorted(delays)
        median, p99 = ordered[len(ordered) // 2] / 1000, ordered[len(ordered) * 99 // 100] / 1000
        memory, fits = peak_megabytes(server.process.pid), await server.metric(r"hustings_fit_seconds_count\S*")
        print(
            f"{whole} of {count} conversations whole, {provider.most_at_once} replies at once, {rate:.1f} chunks/s each"
        )
        print(f"Added delay: median {median:.1f} ms, p99 {p99:.1f} ms. Peak memory {memory:.0f} MB. {fits:.0f} refits.")
        assert whole == count and p99 < 100 and memory < 300 and rate > 9 and fits > 0


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000))
