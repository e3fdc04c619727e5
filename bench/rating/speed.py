"""`hustings fit` beside its peers, as whole processes. Name parts to run only those: numpyro, arena, scale."""

import csv
import random
import sys
import tempfile
from pathlib import Path

from bench.process import HUSTINGS, ROOT, Run, median_run, peer, timed
from bench.rating.studies import ARENA_COUNTS, NUMPYRO_FIT, simulated

FIT = [HUSTINGS, "fit", "--format", "json"]


def effective_draws(run: Run) -> float:
    """Each axis's smallest ESS, summed."""
    return float(sum(axis["diagnostics"]["ess_min"] for axis in run.json["axes"].values()))


def converged(run: Run) -> Run:
    assert all(axis["diagnostics"]["converged"] for axis in run.json["axes"].values())
    return run


def numpyro(folder: Path) -> None:
    study = simulated(folder)
    ours, theirs = converged(median_run(*FIT, *study)), timed(*NUMPYRO_FIT, *study, "--draws", 2000)
    rates = [effective_draws(run) / run.seconds for run in (ours, theirs)]
    print(f"Default study: {ours}, {rates[0]:.0f} effective draws/s. NumPyro: {theirs}, {rates[1]:.1f}/s.")
    print(f"  {rates[0] / rates[1]:.0f} times as many")


def arena(folder: Path) -> None:
    if not ARENA_COUNTS.exists():
        print("Arena votes: skipped. Set HUSTINGS_PUBLIC_DATA to the folder that holds arena_counts.csv.")
        return
    with ARENA_COUNTS.open() as counts:
        lines = [
            line
            for row in csv.DictReader(counts)
            for column, winner in [("wins_a", "model_a"), ("wins_b", "model_b"), ("ties", "tie")]
            for line in [f"{row['model_a']},{row['model_b']},{winner}\n"] * int(row[column])
        ]
    random.Random(1).shuffle(lines)
    votes = folder / "arena.csv"
    with votes.open("w") as out:
        out.writelines(["model_a,model_b,winner\n", *lines])
    ours = converged(median_run(*FIT, votes))
    theirs = median_run(peer("arena-rank"), ROOT / "bench" / "rating" / "arena_rank_fit.py", votes)
    first = ours.json["axes"]["overall"]["strata"]["all"]["models"][0]["model"]
    assert first == theirs.output.strip()
    print(f"{len(lines):,} arena votes: {ours}. arena-rank: {theirs}. Both put {first} first.")
    print(f"  {theirs.seconds / ours.seconds:.1f} times as fast")


def scale(folder: Path) -> None:
    base = converged(median_run(*FIT, *simulated(folder)))
    tenfold = converged(timed(*FIT, *simulated(folder, people=234_040, judgments=1_198_900)))
    print(f"Ten times the votes: {tenfold}, against {base}")
    print(
        f"  {tenfold.seconds / base.seconds:.1f} times the time,",
        f"{tenfold.megabytes / base.megabytes:.1f} times the memory",
    )
    print(f"300 models: {converged(timed(*FIT, *simulated(folder, models=300)))}, converged")


if __name__ == "__main__":
    for part in (numpyro, arena, scale):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            with tempfile.TemporaryDirectory() as name:
                part(Path(name))
