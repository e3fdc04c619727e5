"""Our fits against NumPyro's on fresh simulated studies, and our diagnostics against ArviZ's."""

import sys
import tempfile
from pathlib import Path
from typing import Any

import arviz
import pandas

from bench.process import HUSTINGS, timed
from bench.rating.studies import NUMPYRO_FIT, simulated

STUDIES: dict[str, dict[str, Any]] = {
    "8 models, 200 votes": {"models": 8, "people": 60, "judgments": 200},
    "28 models, 200 votes": {"people": 60, "judgments": 200},
    "28 models, 50,000 votes": {"people": 10_000, "judgments": 50_000},
    "12 models, 4,000 votes, one outlier": {"models": 12, "people": 800, "judgments": 4000, "gains": {("55+",): 1.2}},
    "6 models, 6,000 votes, a combination": {
        "models": 6,
        "people": 1200,
        "judgments": 6000,
        "gains": {("UK", "55+"): 0.5},
    },
}
COMBINATION = "country=UK;age=55+"


def compare(ours: Any, theirs: Any) -> str:
    gaps, ratios = [], []
    for name, stratum in theirs["strata"].items():
        models = {model["model"]: model for model in ours["strata"][name]["models"]}
        for model in stratum["models"]:
            gaps.append(abs(models[model["model"]]["winshare"] - model["winshare"]) / model["winshare_sd"])
            ratios.append(models[model["model"]]["winshare_sd"] / model["winshare_sd"])
    # A combination's own effect is drawn after our sampling, so it does not move our tau as it does theirs.
    factors = {} if COMBINATION in theirs["strata"] else theirs["heterogeneity"]
    tau = max(
        (abs(ours["heterogeneity"][name]["tau"] - f["tau"]) / f["tau_sd"] for name, f in factors.items()), default=0
    )
    assert max(*gaps, tau) < 0.25, (max(gaps), tau, theirs["diagnostics"])
    assert min(ratios) > 0.85 and max(ratios) < 1.15, (min(ratios), max(ratios), theirs["diagnostics"])
    return f"{max(gaps):.2f} sd | {min(ratios):.2f} to {max(ratios):.2f} | {tau:.2f} sd"


def diagnose(ours: Any, draws: Path) -> str:
    table = pandas.read_csv(draws).set_index(["chain", "draw"]).filter(regex=r"^(winshare\[|tau\[|skill_sd)")
    series = [table[name].unstack().to_numpy() for name in table]
    rhat, ess = max(map(arviz.rhat, series)), min(map(arviz.ess, series))
    assert abs(rhat - ours["rhat_max"]) < 1e-3 and abs(ess / ours["ess_min"] - 1) < 0.02, (rhat, ess, ours)
    return f"{ours['rhat_max']:.4f}, {rhat:.4f} | {ours['ess_min']:.0f}, {ess:.0f}"


def main() -> None:
    print("| Study | Worst winshare | Ratio of sds | Worst tau | R-hat: ours, ArviZ | ESS: ours, ArviZ |")
    print("|---|---|---|---|---|---|")
    for seed, (title, shape) in enumerate(STUDIES.items(), 11):
        if not all(word in title for word in sys.argv[1:]):
            continue
        with tempfile.TemporaryDirectory() as name:
            study = [*simulated(Path(name), seed=seed, **shape), "--axis", "overall"]
            draws = Path(name) / "draws.csv"
            # NumPyro's version takes the votes as independent, as they are here.
            fit = [HUSTINGS, "fit", "--no-cluster", "--format", "json"]
            short = timed(*fit, *study, "--min-ess", 2000, "--draws", draws)
            checks = diagnose(short.json["axes"]["overall"]["diagnostics"], draws)
            study += ["--stratum", COMBINATION] if "combination" in title else []
            # Rare outliers make a small group's sd noisy: at an ESS of 2,000, it varies by a tenth from seed to seed.
            ours = timed(*fit, *study, "--min-ess", 15_000, "--max-draws", 400_000)
            theirs = timed(*NUMPYRO_FIT, *study, "--draws", 4000)
            agreement = compare(ours.json["axes"]["overall"], theirs.json["axes"]["overall"])
            print(f"| {title} | {agreement} | {checks} |", flush=True)


if __name__ == "__main__":
    main()
