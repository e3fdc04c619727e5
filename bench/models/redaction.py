"""How many personal details `hustings redact` takes out with a real model, and how much else.

Usage: redaction BASE_URL MODEL [CONVERSATIONS]. Each conversation has four messages.
"""

import asyncio
import json
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from bench.process import HUSTINGS
from bench.server.rig import AXES, Server, exchange

DETAIL = re.compile(r"\{(\w):(.+?)\}")
KINDS = {"n": "Names", "e": "Employers", "s": "Schools", "a": "Addresses and towns"}
# What may stay of a detail without telling whose it is.
COMMON = {"mr", "mrs", "ms", "dr", "aunt", "pastor", "coach", "professor", "the", "and", "of", "s", "flat", "apt"}
TURNS = 4
RULES = """min_turns = 1
conversations = 1
pacing = false
quality_checks = false

[[models]]
name = "first"
api = "practice"

[[models]]
name = "second"
api = "practice"

[[models]]
name = "redactor"
api = "openai"
base_url = {url}
model = {model}
compete = false
concurrency = 1
parameters = {{ temperature = 0 }}
"""


def words_in(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", re.sub(r"\[\w+\]", " ", text.lower())))


async def converse(server: Server, messages: list[str]) -> str:
    async def call(method: str, path: str, token: str, body: object = None) -> Any:
        status, text = await exchange(server.port, method, f"/api/v1/{path}", token, body)
        assert status < 300, text
        return json.loads(text) if text.startswith(b"{") else None

    joining = {"consent": True, "attributes": {}, "permissions": {"release_text": True}}
    token = (await call("POST", "studies/bench/participants", "", joining))["token"]
    conversation: str = (await call("POST", "conversations", token, {}))["id"]
    for turn, message in enumerate(messages):
        await call("PUT", f"conversations/{conversation}/turns/{turn}", token, {"text": DETAIL.sub(r"\2", message)})
        await call("GET", f"conversations/{conversation}/events", token)
    await call("PUT", f"conversations/{conversation}/judgment", token, {"choices": dict.fromkeys(AXES, "tie")})
    return conversation


def score(title: str, sent: dict[str, list[str]], shown: list[Any]) -> None:
    found: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for conversation in shown:
        for message, turn in zip(sent[conversation["id"]], conversation["turns"], strict=True):
            other, left = words_in(DETAIL.sub(" ", message)), words_in(turn["text"])
            total["other"] += other.total()
            found["other"] += (other - left).total()
            for kind, detail in DETAIL.findall(message):
                total[kind] += 1
                found[kind] += not set(left - other) & set(words_in(detail)) - COMMON
    cells = [f"{found[kind]} of {total[kind]}" for kind in [*KINDS, "other"]]
    print("|", " | ".join([title, f"{len(shown)} of {len(sent)}", *cells]), "|", flush=True)


async def measure(server: Server, model: str, most: int) -> None:
    lines = (Path(__file__).parent / "personal_messages.txt").read_text().splitlines()
    messages = [line for line in lines if not line.startswith("#")]
    groups = [messages[first : first + TURNS] for first in range(0, len(messages), TURNS)][:most]
    sent = dict(zip(await asyncio.gather(*(converse(server, group) for group in groups)), groups, strict=True))
    print("|", " | ".join(["Redactor", "Conversations let out", *KINDS.values(), "Other words lost"]), "|")
    score("Rules alone", sent, (await server.admin("GET", "panel/conversations?limit=100"))["conversations"])
    start = time.perf_counter()
    command = [str(HUSTINGS), "redact", "bench", "--data", str(server.folder)]
    await asyncio.to_thread(subprocess.run, command, stdout=sys.stderr, check=False)
    queue = (await server.admin("GET", "panel/conversations?limit=100"))["conversations"]
    score(model, sent, [each for each in queue if each["marked"]])
    print(
        f"It took {time.perf_counter() - start:.0f} s. A detail counts as found only if no telling word of it is left."
    )


def main() -> None:
    url, model, *most = sys.argv[1:]
    rules = RULES.format(url=json.dumps(url), model=json.dumps(model))
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), 0, rules, models=0) as server:
        asyncio.run(measure(server, model, int(most[0]) if most else 100))


if __name__ == "__main__":
    main()
