"""Schemathesis makes up requests from schema/openapi.yaml, valid and not, as an admin and as a participant."""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

from bench.process import ROOT, peer
from bench.server.provider import Provider
from bench.server.rig import ADMIN_TOKEN, Person, Server, exchange, peak_megabytes

RULES = "min_turns = 1\nconversations = 50\npacing = false\n[panel]\nsize = 2"
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
# Whatever is left out here would end the participant's part, and hide the other routes behind a 401 or 409.
ROLES = {"participant": ["--exclude-path-regex", "/admin/|/withdrawal"], "admin": ["--exclude-path-regex", "/erasure"]}


async def main(examples: int) -> int:
    with tempfile.TemporaryDirectory() as name, Server(Path(name), await Provider(chunks=1).start(), RULES) as server:
        person = await Person(server).join()
        for turn in range(3):
            await person.start()
            await person.send(0)
            await person.wait()
            if turn < 2:
                await person.judge("a")
        _, people = await exchange(server.port, "GET", "/api/v1/admin/studies/bench/participants", ADMIN_TOKEN)
        known = {
            "study": "bench",
            "conversation": person.conversation,
            "participant": json.loads(people)["people"][0]["id"],
        }
        settings = "[parameters]\n" + "".join(f'"path.{key}" = "{value}"\n' for key, value in known.items())
        (Path(name) / "schemathesis.toml").write_text(settings)
        failed = 0
        for role, token in [("participant", person.token), ("admin", ADMIN_TOKEN)]:
            run = await asyncio.create_subprocess_exec(
                peer("schemathesis", "schemathesis"),
                *["run", f"{ROOT}/schema/openapi.yaml", "--url", f"http://127.0.0.1:{server.port}"],
                *["--header", f"Authorization: Bearer {token}", "--checks", CHECKS, *ROLES[role]],
                *["--max-examples", str(examples), "--seed", "1", "--request-timeout", "600"],
                *["--phases", "examples,coverage,fuzzing", "--suppress-health-check", "all"],
                cwd=name,
            )
            failed |= await run.wait()
        print(f"The server's peak: {peak_megabytes(server.process.pid):.0f} MB")
    return failed


if __name__ == "__main__":
    sys.exit(asyncio.run(main(int(sys.argv[1]) if len(sys.argv) > 1 else 50)))
