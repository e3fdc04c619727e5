"""Simulated studies as files, by default of HUMAINE's size, and the programs and data that they are compared with."""

import csv
import math
import os
import random
from itertools import product
from pathlib import Path

from bench.process import ROOT, peer

NUMPYRO_FIT = [peer("numpyro"), ROOT / "bench" / "rating" / "numpyro_fit.py"]
ARENA_COUNTS = Path(os.environ.get("HUSTINGS_PUBLIC_DATA", ROOT.parent / "shared" / "data")) / "arena_counts.csv"

TIE_WEIGHTS = {"overall": 0.25, "task": 1.3, "communication": 0.5, "fluidity": 1.0, "trust": 4.0}
TAU = {"country": 0.04, "age": 0.14, "ethnicity": 0.05, "politics": 0.07}
# Each level's relative size in the population, and then among those recruited.
SIZES = {
    "US": (5, 1), "UK": (1, 1),
    "18-34": (3, 5), "35-54": (3, 4), "55+": (4, 2),
    "Asian": (1, 1), "Black": (1, 1), "White": (7, 4), "Other": (1, 1),
    "Democrat": (3, 5), "Republican": (3, 2), "Independent": (4, 3),
    "Conservative": (2.5, 2), "Labour": (3.5, 3.5), "Liberal Democrat": (1.5, 1.5),
    "Green": (1, 1.5), "Reform UK": (1.5, 1.5),
}  # fmt: skip
PARTIES = {
    "US": ["Democrat", "Republican", "Independent"],
    "UK": ["Conservative", "Labour", "Liberal Democrat", "Green", "Reform UK"],
}
CELLS = [
    (country, *rest)
    for country, parties in PARTIES.items()
    for rest in product(["18-34", "35-54", "55+"], ["Asian", "Black", "White", "Other"], parties)
]
Cell = tuple[str, ...]


def draw_skills(chance: random.Random, models: int, gains: dict[Cell, float]) -> dict[Cell, list[float]]:
    shared = [chance.gauss(0, 0.4) for _ in range(models)]
    tau_of = {level: tau for cell in CELLS for level, tau in zip(cell, TAU.values(), strict=True)}
    effects = {level: [chance.gauss(0, tau) for _ in range(models)] for level, tau in tau_of.items()}
    skills: dict[Cell, list[float]] = {
        cell: [shared[m] + sum(effects[level][m] for level in cell) for m in range(models)] for cell in CELLS
    }
    for cell, own in skills.items():
        own[0] += sum(gain for levels, gain in gains.items() if set(levels) <= set(cell))
    return skills


def simulated(
    folder: Path,
    models: int = 28,
    people: int = 23_404,
    judgments: int = 119_890,
    seed: int = 1,
    gains: dict[Cell, float] | None = None,
) -> list[object]:
    """Writes a study, and returns the arguments with which either program fits it.

    The first model has each of `gains` among the people who have all of its levels.
    """
    chance = random.Random(seed)
    population, sample = ([math.prod(SIZES[level][side] for level in cell) for cell in CELLS] for side in (0, 1))
    cell_of = chance.choices(CELLS, sample, k=people)
    skills = {axis: draw_skills(chance, models, gains or {}) for axis in TIE_WEIGHTS}
    with (folder / "votes.csv").open("w", newline="") as file:
        votes = csv.writer(file)
        votes.writerow(["participant_id", "model_a", "model_b", "axis", "winner", *TAU])
        for _ in range(judgments):
            person, (a, b) = chance.randrange(people), chance.sample(range(models), 2)
            cell = cell_of[person]
            for axis, nu in TIE_WEIGHTS.items():
                odds = math.exp((skills[axis][cell][a] - skills[axis][cell][b]) / 2)
                luck = chance.random() * (odds + nu + 1 / odds)
                winner = "model_a" if luck < odds else "tie" if luck < odds + nu else "model_b"
                votes.writerow([f"p{person}", f"model-{a:02d}", f"model-{b:02d}", axis, winner, *cell])
    with (folder / "population.csv").open("w", newline="") as file:
        csv.writer(file).writerows([[*TAU, "weight"], *([*c, w] for c, w in zip(CELLS, population, strict=True))])
    return [folder / "votes.csv", "--by", ",".join(TAU), "--population", folder / "population.csv"]
