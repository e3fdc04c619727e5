"""Writes a finished study straight into the database, since taking it over HTTP would be the longer benchmark."""

import random
import sqlite3
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from math import exp
from pathlib import Path

from bench.server.rig import AXES

MODELS = 28
TURNS = 3
EACH = 5  # Conversations for each person.
LEVELS = {
    "age": ["18-34", "35-54", "55+"],
    "country": ["US"],
    "ethnicity": ["Asian", "Black", "White", "Other"],
    "politics": ["Democrat", "Republican", "Independent"],
}
MINUTE = 60_000


class Filler:
    def __init__(self, db: sqlite3.Connection, reply_bytes: int) -> None:
        self.db, self.reply_bytes, self.chance = db, reply_bytes, random.Random(1)
        words = ["".join(self.chance.choices("etaoinshrdlu", k=self.chance.randint(2, 9))) for _ in range(5000)]
        self.prose = " ".join(self.chance.choices(words, k=500_000))
        self.skills = [self.chance.gauss(0, 0.4) for _ in range(MODELS)]
        (self.consent,) = db.execute("SELECT version FROM consent_texts").fetchone()
        self.waiting: dict[tuple[str, ...], list[tuple[object, ...]]] = {}

    def add(self, table: str, **row: object) -> None:
        self.waiting.setdefault((table, *row), []).append(tuple(row.values()))

    def flush(self) -> None:
        for (table, *names), rows in self.waiting.items():
            self.db.executemany(
                f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})", rows
            )
        self.waiting.clear()

    def text(self, size: int) -> str:
        start = int(self.chance.random() * (len(self.prose) - size))
        return self.prose[start : start + size]

    def key(self, digits: int) -> str:
        return f"{self.chance.getrandbits(4 * digits):0{digits}x}"

    def person(self, number: int, at: int) -> None:
        """One in twenty awaits review."""
        levels = ";".join(f"{name}={self.chance.choice(among)}" for name, among in LEVELS.items())
        about = {"pseudonym": f"p{self.key(16)}", "consent_version": self.consent, "levels": levels}
        times = {"arrived_at": at, "joined_at": at, "active_at": at + 30 * MINUTE, "ended_at": at + 30 * MINUTE}
        end = {"state": "finished", "exit": "completed", "done": EACH, "signals": int(number % 20 == 0)}
        self.add("participants", id=number, study_id="bench", version=1, **about, **times, **end)
        self.add("participant_tokens", hash=self.key(64), participant_id=number)
        self.add("arrivals", study_id="bench", key=self.key(64), run="main", participant_id=number)
        for name in ["release_text", "share_attributes"]:
            self.add("permissions", participant_id=number, name=name)
        for n in range(EACH):
            self.conversation((number - 1) * EACH + n + 1, number, at + 6 * n * MINUTE)

    def conversation(self, number: int, person: int, at: int) -> None:
        own = {"participant_id": person, "study_id": "bench"}
        names = {"id": number, "public_id": self.key(24), "opening": self.key(32), "version": 1}
        ended = at + 5 * MINUTE
        self.add("conversations", **own, **names, draw_probability=1, state="judged", started_at=at, ended_at=ended)
        pair = self.chance.sample(range(MODELS), 2)
        for side, model in enumerate(pair):
            style = {"length": self.chance.randrange(100, 900), "bold": self.chance.randrange(9)}
            self.add("sides", conversation_id=number, side=side, model=f"model-{model:02}", **style)
        for turn in range(TURNS):
            self.turn(number, turn, at + turn * MINUTE)
        self.add("judgments", id=number, conversation_id=number, **own, judged_at=ended)
        wins = 1 / (1 + exp(self.skills[pair[1]] - self.skills[pair[0]]))
        choices = self.chance.choices(["a", "tie", "b"], [wins, 0.3, 1 - wins], k=len(AXES))
        for axis, choice in zip(AXES, choices, strict=True):
            self.add("votes", judgment_id=number, axis=axis, choice=choice)

    def turn(self, conversation: int, turn: int, at: int) -> None:
        own = {"conversation_id": conversation, "turn": turn}
        self.add("turns", **own, sent_at=at, replied_at=at + 9000, characters=150, text=self.text(150))
        for side in range(2):
            self.add("replies", **own, side=side, status="done", text=self.text(self.reply_bytes))
            first = 200 + int(2000 * self.chance.random())
            timing = {"started_at": at, "first_token_ms": first, "total_ms": 4 * first}
            usage = {"cost": 0, "input_tokens": 400, "output_tokens": 300, "model": "m", "parameters": "{}"}
            self.add("calls", **own, side=side, outcome="complete", **timing, **usage)


def write_study(database: Path, conversations: int, reply_bytes: int) -> None:
    """People came one a second, and the last of them left a day ago."""
    people = conversations // EACH
    start = 1000 * (int(time.time()) - 86_400 - people)
    with closing(sqlite3.connect(database)) as db, db:
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000")
        filler = Filler(db, reply_bytes)
        for number in range(1, people + 1):
            filler.person(number, start + 1000 * number)
            if number % 500 == 0 or number == people:
                filler.flush()


def fill(database: Path, conversations: int, reply_bytes: int) -> None:
    """In a process apart, since the peak memory of a command that this one runs starts from this one's."""
    with ProcessPoolExecutor(1) as apart:
        apart.submit(write_study, database, conversations, reply_bytes).result()
