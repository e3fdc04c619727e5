"""`hustings compare`. Its error rates are in tests/rating/planning and bench/."""

import csv
import io
import json
import random

import pytest
from pytest import approx

from tests.support.program import pick, run


def compare(*arguments):
    return json.loads(run("compare", *arguments, "--format", "json").stdout)


@pytest.fixture
def write(tmp_path):
    """Writes the three files, each from a list of every item's labels. Only people have rater ids."""

    def write_files(gold, a, b):
        for name, items in {"gold": gold, "a": a, "b": b}.items():
            rows = [(item, label, rater) for item, labels in enumerate(items) for rater, label in enumerate(labels)]
            with (tmp_path / f"{name}.csv").open("w") as out:
                csv.writer(out).writerows(
                    row[: 3 if name == "gold" else 2] for row in [("item_id", "label", "rater_id"), *rows]
                )
        return [tmp_path / f"{name}.csv" for name in ("gold", "a", "b")]

    return write_files


@pytest.fixture
def files(write):
    """A responds as people do, and B at random."""
    dice = random.Random(1)
    shares = [[dice.gammavariate(0.5, 1) for _ in range(3)] for _ in range(40)]
    return write(*([dice.choices([1, 2, 5], each, k=8) for each in given] for given in (shares, shares, [None] * 40)))


def one_rater(gold):
    header, *rows = gold.read_text().splitlines()
    gold.write_text("\n".join([header, *(row for row in rows if row.endswith(",0"))]))
    return gold


def test_the_exact_scores_of_three_items(write):
    files = write(["xxxy", "xxyy", "yzzz"], ["xxxx", "xyyy", "yzzz"], ["xyyz", "xxyz", "xxzz"])
    for metric, effect in {"accuracy": 1 / 3, "tv": 1 / 6, "wins": 2 / 3, "kl": 0.457755}.items():
        result = compare(*files, "--metric", metric, "--resamples", 99)
        assert result["effect"] == approx(effect, abs=1e-6)
    assert result["warnings"] == ["With 3 items, no result can be significant."]


@pytest.mark.parametrize("flags", ["", "--test published", "--test sign_flip", "--resample-raters", "--metric memd"])
def test_the_better_system_is_found_on_any_number_of_threads(files, flags):
    result = compare(*files, *flags.split(), "--resamples", 999, "--threads", 1)
    assert result == compare(*files, *flags.split(), "--resamples", 999, "--threads", 3)
    assert 0 < result["low"] < result["effect"] < result["high"] and result["effect"] == approx(
        result["b"] - result["a"]
    )
    assert 0 < result["p_value"] < 0.01 and result["power"] > 0.9 and result["undefined"] is None
    assert result["finding"].startswith(f"{files[1]} is closer to people than {files[2]}")


def test_only_a_two_sided_test_can_find_the_second_system_better(files):
    swapped = [files[0], files[2], files[1]]
    one_sided = compare(*swapped)
    assert one_sided["p_value"] > 0.99 and "see --two-sided" in one_sided["warnings"][0]
    assert compare(*swapped, "--two-sided")["finding"].startswith(f"{files[1]} is closer to people than {files[2]}")


def test_the_table_and_csv_agree_with_json(files):
    result = compare(*files)
    table = run("compare", *files).stdout
    assert f"{result['low']:.3g} to {result['high']:.3g}" in table and table.endswith(result["finding"] + "\n")
    [row] = csv.DictReader(io.StringIO(run("compare", *files, "--format", "csv").stdout))
    names = ["effect", "low", "high", "p_value", "power"]
    assert tuple(map(float, pick(row, *names))) == pick(result, *names)


def test_a_system_against_itself_has_no_interval_or_power_and_says_why(files):
    result = compare(files[0], files[1], files[1])
    assert pick(result, "effect", "p_value", "low", "high", "power") == (0, 1, None, None, None)
    assert result["undefined"] in run("compare", files[0], files[1], files[1]).stdout


def test_missing_items_and_uneven_responses_are_told(write):
    files = write(["xy", "xx", "yy", "xy"] * 2, ["xyx"] * 8, ["x"] * 7)
    result = compare(*files)
    assert (result["items"], result["missing_items"]) == (7, {"gold": 0, "a": 0, "b": 1})
    assert result["warnings"][0] == f"Left out: 1 item that {files[2]} lacks."
    assert "different numbers of responses to 7 items" in result["warnings"][1]


@pytest.mark.parametrize(
    "b, flags, message",
    [
        ("item_id,label\nq1,1\nq2,2\n", "", "their item ids must be the same"),
        ("item_id,label\n0,x\n1,2\n", "--metric mae", "need labels that are numbers, unlike 'x'"),
        ("item_id,label\n0,1\n1,2\n", "--metric tv --numeric", "the metrics for numbers are mae, wins and memd"),
        ("item_id,label\n0,1\n1,2\n", "--resamples 5", "resamples must be from 99 to 100000"),
        ("item_id,label\n", "", "b.csv"),
    ],
)
def test_bad_input_is_refused_with_its_cause(files, b, flags, message):
    files[2].write_text(b)
    done = run("compare", *files, *flags.split(), code=2)
    assert message in done.stderr and done.stdout == ""


def test_two_raters_who_share_a_systems_leaning_do_not_show_that_people_do(write):
    files = write(["xxy"] * 200, ["x"] * 200, ["y"] * 200)
    people, raters = compare(*files), compare(*files, "--no-resample-raters")
    assert people["raters_resampled"] and people["p_value"] > 0.2 and "do not show" in people["finding"]
    assert people["low"] < 0 < people["high"]
    assert not raters["raters_resampled"] and "is closer to these raters than" in raters["finding"]


def test_labels_that_name_no_rater_are_taken_as_independent(files):
    assert not compare(files[1], files[1], files[2])["raters_resampled"]
    assert "closer to this one rater" in compare(one_rater(files[0]), files[1], files[2])["finding"]
    assert "rater_id" in run("compare", files[1], files[1], files[2], "--resample-raters", code=2).stderr


def test_a_system_that_names_the_labels_its_own_way_is_refused_or_warned_of(write):
    files = write(["xy"] * 6, ["xy"] * 6, ["01"] * 6)
    assert "b.csv: 12 of 12 responses have a label that no person gave" in run("compare", *files, code=2).stderr
    assert compare(*files, "--recode", "0=x", "--recode", "1=y")["effect"] == 0
    assert "1 of 12 responses" in compare(*write(["xy"] * 6, ["xy"] * 6, ["xy"] * 5 + ["xz"]))["warnings"][0]


def test_labels_that_are_coded_as_numbers_are_checked_too_unless_they_are_a_scale(write):
    files = write(["12"] * 6, ["12"] * 6, ["34"] * 6)
    assert "If the labels are a scale, add --numeric" in run("compare", *files, code=2).stderr
    assert compare(*files, "--numeric", "--metric", "mae")["effect"] == 2


def test_a_systems_prediction_is_read_and_not_the_true_label_beside_it(write):
    gold, a, b = write(["x", "y"] * 4, [], [])
    for path, guesses in [(a, "xy"), (b, "xx")]:
        path.write_text(
            "item_id,label,prediction\n" + "".join(f"{n},{'xy'[n % 2]},{guesses[n % 2]}\n" for n in range(8))
        )
    assert compare(gold, a, b, "--metric", "accuracy")["effect"] == 0.5
    assert compare(gold, a, b, "--metric", "accuracy", "--column", "label=label")["effect"] == 0
