"""kill -9 at random moments under load, then a comparison of what was acknowledged with what is stored."""

import asyncio
import random
import sqlite3
import sys
import tempfile
from collections import Counter
from pathlib import Path

from bench.server.provider import STAMP, Provider
from bench.server.rig import Person, Server

PEOPLE = 60
CHUNKS = 2
STORED = """SELECT public_id, text FROM turns JOIN conversations ON id = conversation_id UNION ALL
            SELECT public_id, choice FROM judgments j JOIN conversations c ON c.id = conversation_id
            JOIN votes ON judgment_id = j.id AND axis = 'overall'"""


async def keep_taking_part(server: Server, acknowledged: Counter[tuple[str, str]], stop: asyncio.Event) -> None:
    """A lost token, conversation or turn would also fail here, at the next step."""
    while not stop.is_set():
        person = await Person(server).join()
        while await person.start():
            for turn in range(2):
                acknowledged[person.conversation, await person.send(turn)] += 1
                assert await person.wait()
            choice = random.choice(["a", "tie", "b"])
            await person.judge(choice)
            acknowledged[person.conversation, choice] += 1


async def main(kills: int) -> None:
    provider, stop = Provider(CHUNKS), asyncio.Event()
    acknowledged: Counter[tuple[str, str]] = Counter()
    rules = "min_turns = 2\nconversations = 2\npacing = false"
    with tempfile.TemporaryDirectory() as name, Server(Path(name), await provider.start(), rules) as server:
        people = asyncio.gather(*(keep_taking_part(server, acknowledged, stop) for _ in range(PEOPLE)))
        for _ in range(kills):
            await asyncio.sleep(random.uniform(0, 0.9))
            server.kill()
            server.start()
        stop.set()
        await asyncio.wait_for(people, 60)

        db = sqlite3.connect(Path(name) / "hustings.db")
        stored = Counter(db.execute(STORED))
        replies = [text.encode() for (text,) in db.execute("SELECT text FROM replies")]
        garbled = sum([int(number) for number, _ in STAMP.findall(text)] != list(range(CHUNKS)) for text in replies)
        (interrupted,) = db.execute("SELECT count(*) FROM calls WHERE outcome IS NULL").fetchone()
        lost, doubled = (acknowledged - stored).total(), (stored - acknowledged).total()
        print(
            f"{kills} kills, {acknowledged.total()} acknowledged messages and judgments: {lost} lost, {doubled} doubled"
        )
        print(f"{interrupted} calls were interrupted; {garbled} of {len(replies)} replies are unfinished or garbled")
        assert lost == doubled == garbled == 0 and db.execute("PRAGMA integrity_check").fetchone() == ("ok",)


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if len(sys.argv) > 1 else 200))
