"""The outside simulator and reference fit, which are not part of the project."""

import os
from pathlib import Path

from bench.process import ROOT, peer, timed

MATERIAL = Path(os.environ.get("HUSTINGS_REFERENCE", ROOT.parent / "shared"))
REFERENCE_FIT = [peer("numpyro"), MATERIAL / "tools" / "reference_fit.py"]

if not (MATERIAL / "tools").is_dir():
    raise SystemExit("Skipped: set HUSTINGS_REFERENCE to the folder that holds tools/reference_fit.py and data/.")


def simulated(folder: Path, *flags: object) -> list[object]:
    """Writes a study, and returns the arguments with which either program fits it."""
    timed(peer("numpyro"), MATERIAL / "tools" / "simulate_votes.py", folder, *flags)
    return [folder / "votes.csv", "--by", "country,age,ethnicity,politics", "--population", folder / "population.csv"]
