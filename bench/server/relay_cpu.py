"""CPU time for each relayed chunk, beside the LiteLLM proxy, at a load that both can carry."""

import asyncio
import os
import socket
import subprocess
import tempfile
from array import array
from pathlib import Path

from bench.process import peer
from bench.server.listener import listen
from bench.server.provider import Provider
from bench.server.rig import Server, cpu_seconds, exchange, request_bytes
from bench.server.streams import begin

REPLIES = 100
CHUNKS = 200
CONFIG = """model_list:
  - model_name: m
    litellm_params: {model: openai/m, api_base: "http://127.0.0.1:%d", api_key: none}
general_settings: {master_key: sk-bench-only-key-0123456789abcdef}
"""
KEY = "sk-bench-only-key-0123456789abcdef"


async def hustings(folder: Path, provider_port: int) -> float:
    """Everything counts: joining, storing and masking as well as relaying."""
    with Server(folder, provider_port, "pacing = false") as server:
        before, delays = cpu_seconds(server.process.pid), array("q")
        await asyncio.gather(*[(await begin(server, delays))[1].closed for _ in range(REPLIES // 2)])
        assert len(delays) == REPLIES * CHUNKS
        return cpu_seconds(server.process.pid) - before


async def relay_through(port: int, replies: int) -> None:
    body = {"model": "m", "stream": True, "messages": [{"role": "user", "content": "Please explain."}]}
    request, delays = request_bytes("POST", "/v1/chat/completions", KEY, body), array("q")
    await asyncio.gather(*[(await listen(port, request, delays)).closed for _ in range(replies)])
    assert len(delays) == replies * CHUNKS


async def litellm(folder: Path, provider_port: int) -> float:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (folder / "litellm.yaml").write_text(CONFIG % provider_port)
    command = [str(peer("litellm", "litellm")), "--config", "litellm.yaml", "--host", "127.0.0.1", "--port", str(port)]
    # These keep it from fetching its tables over the network.
    offline = {f"LITELLM_LOCAL_{table}": "True" for table in ["MODEL_COST_MAP", "ANTHROPIC_BETA_HEADERS", "BLOG_POSTS"]}
    proxy = subprocess.Popen(
        command, cwd=folder, env={**os.environ, **offline}, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    try:
        while True:
            assert proxy.poll() is None, "LiteLLM did not start"
            try:
                await exchange(port, "GET", "/health/liveliness", KEY)
                break
            except OSError:
                await asyncio.sleep(0.5)
        await relay_through(port, 2)  # Its first requests import more code.
        before = cpu_seconds(proxy.pid)
        await relay_through(port, REPLIES)
        return cpu_seconds(proxy.pid) - before
    finally:
        proxy.kill()
        proxy.wait()


async def main() -> None:
    provider = Provider(CHUNKS)
    port = await provider.start()
    with tempfile.TemporaryDirectory() as name:
        ours, theirs = [
            await asyncio.wait_for(relay(Path(name), port), 300) * 1e6 / (REPLIES * CHUNKS)
            for relay in (hustings, litellm)
        ]
    print(f"CPU for each chunk: Hustings {ours:.0f} µs, LiteLLM {theirs:.0f} µs: 1/{theirs / ours:.1f}")


if __name__ == "__main__":
    asyncio.run(main())
