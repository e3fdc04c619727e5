"""Time and peak memory of exports, for studies of several sizes with three turns of text in each conversation."""

import argparse
import shutil
import tempfile
import time
import urllib.request
from pathlib import Path

from bench.process import HUSTINGS, timed
from bench.server.filling import MODELS, fill
from bench.server.rig import ADMIN_TOKEN, Server, peak_megabytes


def download(server: Server) -> str:
    address = f"http://127.0.0.1:{server.port}/api/v1/admin/studies/bench/export"
    start, size = time.perf_counter(), 0
    with urllib.request.urlopen(
        urllib.request.Request(address, None, {"Authorization": f"Bearer {ADMIN_TOKEN}"})
    ) as zip:
        while block := zip.read(1 << 20):
            size += len(block)
    return f"{time.perf_counter() - start:.2f} s, {peak_megabytes(server.process.pid):.0f} MB, {size / 1e6:.0f} MB sent"


def measure(folder: Path, conversations: int, reply_bytes: int) -> None:
    server = Server(folder, 0, "", MODELS)
    server.kill()
    fill(folder / "hustings.db", conversations, reply_bytes)
    print(f"{conversations} conversations, {conversations * 6 * reply_bytes / 1e6:.0f} MB of replies")
    out = folder / "out"
    for flags in [["--release", "--text"], []]:
        shutil.rmtree(out, ignore_errors=True)
        run = timed(HUSTINGS, "export", "bench", "--data", folder, "--out", out, *flags)
        written = sum(path.stat().st_size for path in out.iterdir())
        print(f"  {' '.join(['export', *flags])}: {run}, {written / 1e6:.0f} MB written", flush=True)
    print(f"  the fit alone: {timed(HUSTINGS, 'fit', out / 'votes.csv', '--settings', out / 'fit.toml')}")
    server.start()
    with server:
        print(f"  the console's zip, with the server's own refit: {download(server)}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "sizes", nargs="*", default=["2000x1500", "2000x15000", "20000x1500"], help="CONVERSATIONSxBYTES"
    )
    for size in parser.parse_args().sizes:
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(scratch), *map(int, size.split("x")))
