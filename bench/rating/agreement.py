"""Our fits against NumPyro's on fresh simulated studies, and our diagnostics against ArviZ's."""

import tempfile
from pathlib import Path
from typing import Any

import arviz
import pandas

from bench.process import HUSTINGS, timed
from bench.rating.studies import REFERENCE_FIT, simulated


def compare(ours: Any, theirs: Any) -> str:
    gaps, ratios = [], []
    for name, stratum in theirs["strata"].items():
        models = {model["model"]: model for model in ours["strata"][name]["models"]}
        for model in stratum["models"]:
            gaps.append(abs(models[model["model"]]["winshare"] - model["winshare"]) / model["winshare_sd"])
            ratios.append(models[model["model"]]["winshare_sd"] / model["winshare_sd"])
    tau = max(
        abs(ours["heterogeneity"][name]["tau"] - found["tau"]) / found["tau_sd"]
        for name, found in theirs["heterogeneity"].items()
    )
    assert max(*gaps, tau) < 0.25, (max(gaps), tau)
    return f"{max(gaps):.2f} sd | {min(ratios):.2f} to {max(ratios):.2f} | {tau:.2f} sd"


def diagnose(ours: Any, draws: Path) -> str:
    table = pandas.read_csv(draws).set_index(["chain", "draw"]).filter(regex=r"^(winshare|tau)\[")
    series = [table[name].unstack().to_numpy() for name in table]
    rhat, ess = max(map(arviz.rhat, series)), min(map(arviz.ess, series))
    assert abs(rhat - ours["rhat_max"]) < 1e-3 and abs(ess / ours["ess_min"] - 1) < 0.02, (rhat, ess, ours)
    return f"{ours['rhat_max']:.4f}, {rhat:.4f} | {ours['ess_min']:.0f}, {ess:.0f}"


def main() -> None:
    print("| Study | Worst winshare | Ratio of sds | Worst tau | R-hat: ours, ArviZ | ESS: ours, ArviZ |")
    print("|---|---|---|---|---|---|")
    for seed, (models, people, votes) in enumerate([(8, 60, 200), (28, 60, 200), (28, 10_000, 50_000)], 11):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            study = simulated(
                folder, "--models", models, "--participants", people, "--judgments", votes, "--seed", seed
            )
            study += ["--axis", "overall"]
            ours = timed(
                HUSTINGS, "fit", *study, "--min-ess", 2000, "--format", "json", "--draws", folder / "draws.csv"
            )
            theirs = timed(*REFERENCE_FIT, *study, "--draws", 2000)
            fit = ours.json["axes"]["overall"]
            checks = diagnose(fit["diagnostics"], folder / "draws.csv")
            agreement = compare(fit, theirs.json["axes"]["overall"])
            print(
                f"| {models} models, {votes:,} votes | {agreement} | {checks} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
