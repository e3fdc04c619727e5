"""Whole studies under the default rules, while one provider call in five fails in one of ten ways."""

import asyncio
import tempfile
from collections import Counter
from pathlib import Path

from bench.server.provider import Provider
from bench.server.rig import Person, Server

PEOPLE = 300


async def take_part(server: Server) -> str:
    person = await Person(server).join()
    while await person.start():
        for turn in range(3):
            await person.send(turn)
            if not await person.wait():
                break
        else:
            await person.judge("a")
    return str((await person.ask("GET", "me"))["exit"])


async def main() -> None:
    provider = Provider(chunks=4, failure_rate=0.2)
    with tempfile.TemporaryDirectory() as name, Server(Path(name), await provider.start(), "") as server:
        exits = Counter(await asyncio.wait_for(asyncio.gather(*(take_part(server) for _ in range(PEOPLE))), 600))
        voids = await server.metric(r"hustings_voids_total\S*")
    print(f"{provider.failures} of {provider.calls} calls failed; {voids:.0f} voids; exits: {dict(exits)}")
    assert exits["completed"] == PEOPLE


if __name__ == "__main__":
    asyncio.run(main())
