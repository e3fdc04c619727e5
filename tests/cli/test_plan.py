"""`hustings plan`. The simulators' reference cells are in tests/rating/planning."""

import csv
import io
import json
import random

import pytest
from pytest import approx

from tests.support.program import pick, run

QUICK = ["--repeats", 500]
PUBLISHED = ["--min-items", 1, "--min-power", 0]
ONE_CELL = ["--items", 10, "--responses", 3, "--repeats", 100]


def plan(*arguments, **options):
    return json.loads(run("plan", *arguments, "--format", "json", **options).stdout)


def pilot_rows(labels=("no", "unsure", "yes")):
    dice = random.Random(1)
    shares = [[dice.gammavariate(alpha, 1) for alpha in (4, 1, 2)] for _ in range(60)]
    return [(item, f"r{rater}", dice.choices(labels, shares[item])[0]) for item in range(60) for rater in range(12)]


def as_csv(rows, header="item_id,rater_id,label"):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


def test_one_cell_of_a_preset_has_the_reference_values():
    result = plan("--preset", "dices", "--metric", "tv", "--items", 6, "--responses", 80, "--epsilon", 0.3)
    [cell] = result["cells"]
    assert pick(cell, "metric", "items", "responses", "cost") == ("tv", 6, 80, None)
    assert cell["p_value"] == approx(0.022, abs=0.008) and cell["effect"] == approx(0.063, rel=0.04)
    assert pick(cell, "low", "high") == approx((0.010, 0.113), abs=0.003)
    assert 0.8 < cell["ideal_power"] < 0.95 and 0.5 < cell["power"] < 0.6
    assert result["recommended"] is None and result["recommendation"].startswith("No size given reaches 80% power")


def test_by_default_it_recommends_only_enough_items_and_power_and_has_nothing_to_warn_of():
    result = plan("--preset", "dices", *QUICK)
    for cell in [result["recommended"], *(answer["smallest"] for answer in result["answers"])]:
        assert cell["items"] >= 30 and cell["power"] >= 0.8 and cell["qualifies"]
    assert result["recommendation"].startswith("Collect") and result["warnings"] == []


def test_an_alpha_plans_as_the_preset_that_has_it():
    preset = plan("--preset", "DICES", *QUICK)
    assert plan("--alpha", ", ".join(map(str, preset["model"]["alpha"])), *QUICK)["cells"] == preset["cells"]


def test_a_search_stops_at_each_metrics_first_budget_and_reports_a_fresh_simulation():
    result = plan("--preset", "dices", *PUBLISHED)
    budgets = {answer["metric"]: answer["smallest"]["budget"] for answer in result["answers"]}
    assert budgets == {"accuracy": 1000, "tv": 500, "wins": 1000, "kl": 1000}
    assert all(cell["budget"] <= budgets[cell["metric"]] for cell in result["cells"])
    assert result["recommended"] == result["answers"][1]["smallest"] and result["recommended"] not in result["cells"]
    whole = plan("--preset", "dices", "--metric", "tv", "--whole-grid", "--repeats", 100, *PUBLISHED)
    assert len(whole["cells"]) == 282


def test_the_table_draws_each_budget_and_ends_with_the_recommendation():
    arguments = ["--preset", "dices", "--metric", "tv", "--responses", "1,10,80", "--budgets", "100,1000", *QUICK]
    arguments += ["--min-items", 1]
    lines, result = run("plan", *arguments).stdout.splitlines(), plan(*arguments)
    assert "TV: power against responses to each item. Budgets: a 100; b 1,000" in lines
    rows = [(float(line.split()[0][1:-1]) / 100, line.split("|")[1]) for line in lines if "|" in line]
    for cell in result["cells"]:
        row = [marks for bound, marks in rows if cell["power"] >= bound][0]
        assert row[6 * [1, 10, 80].index(cell["responses"])] == {100: "a", 1000: "b"}[cell["budget"]]
    assert "leaderboard's panels are sized by" in lines[-3] and lines[-1] == result["recommendation"]


def test_csv_has_the_cells_and_no_result_depends_on_threads():
    arguments = ["--preset", "jobsq1", *QUICK]
    text = run("plan", *arguments, "--format", "csv", "--threads", 1).stdout
    assert text == run("plan", *arguments, "--format", "csv", "--threads", 3).stdout
    assert text != run("plan", *arguments, "--format", "csv", "--seed", 2).stdout
    rows = list(csv.DictReader(io.StringIO(text)))
    for row, cell in zip(rows, plan(*arguments)["cells"], strict=True):
        assert row.pop("metric") == cell.pop("metric")
        assert {name: json.loads(value or "null") for name, value in row.items()} == cell


def test_prices_and_minimums_change_the_recommendation():
    arguments = ["--preset", "dices", "--metric", "tv", "--min-power", 0.9, *QUICK]
    plain, priced = plan(*arguments), plan(*arguments, "--item-price", 50, "--response-price", 0.01)
    best = priced["recommended"]
    assert best["cost"] == approx(best["items"] * (50 + 0.01 * best["responses"]))
    assert f"costing {best['cost']:,.2f}" in priced["recommendation"]
    assert 30 <= best["items"] < plain["recommended"]["items"]


def test_when_no_budget_qualifies_it_says_so():
    result = plan("--preset", "dices", "--metric", "kl", "--epsilon", 0.01, "--budgets", "100,250", *QUICK)
    assert result["recommended"] is None
    why = "no budget of up to 250 reaches 80% power with a mean p ≤ 0.05 by KL"
    assert result["answers"] == [{"metric": "kl", "smallest": None, "cheapest": None, "undefined": why}]
    assert result["recommendation"].startswith(
        "No budget of up to 250 reaches 80% power with a mean p ≤ 0.05; the nearest is"
    )


def test_a_metric_for_scores_chooses_the_continuous_model():
    assert plan("--preset", "toxicity", *ONE_CELL)["model"]["kind"] == "categorical"
    scores = plan("--preset", "toxicity", "--metric", "mae,wins", *ONE_CELL)
    assert (scores["model"]["kind"], scores["epsilon"], len(scores["cells"])) == ("continuous", 0.1, 2)
    fitted = plan(
        "-", "--metric", "memd", "--items", 100, "--responses", 30, *QUICK, stdin=as_csv(pilot_rows([1, 2, 5]))
    )
    assert fitted["model"]["kind"] == "continuous" and fitted["cells"][0]["effect"] > 0


def test_a_pilot_gives_back_its_alpha_however_it_was_saved():
    rows = pilot_rows()
    flags = ["-", "--model", "categorical", *ONE_CELL]
    clean = plan(*flags, stdin=as_csv(rows))
    assert clean["model"]["labels"] == ["no", "unsure", "yes"] and clean["model"]["alpha"] == approx(
        [4, 1, 2], rel=0.35
    )
    for text in [
        "\ufeff" + as_csv(rows[::-1], "Item ID,Rater ID,Label").replace(",", ";").replace("\n", "\r\n"),
        as_csv([(item, label) for item, _, label in rows], "item_id,label"),
        "".join(json.dumps({"item_id": item, "label": label}) + "\n" for item, _, label in rows),
    ]:
        assert pick(plan(*flags, stdin=text), "model", "cells") == pick(clean, "model", "cells")


def test_a_thin_pilot_is_warned_of_once():
    done = run("plan", "-", *ONE_CELL, stdin="item_id,label\n1,a\n2,b\n3,b\n")
    assert done.stderr.count("warning: No item has two labels") == 1


@pytest.mark.parametrize("raters, kind", [(4, "raters"), (100, "categorical")])
def test_a_pilot_whose_raters_each_gave_many_labels_is_planned_for_their_biases(raters, kind):
    rows = "".join(f"{n // 4},r{n % raters},{'ab'[n % 7 // 4]}\n" for n in range(200))
    done = run("plan", "-", *ONE_CELL, "--format", "json", stdin="item_id,rater_id,label\n" + rows)
    assert json.loads(done.stdout)["model"]["kind"] == kind


def test_the_fits_of_dices_350(public_data):
    dices = public_data / "dices350.csv"
    alpha = plan(dices, "--model", "categorical", *ONE_CELL)["model"]["alpha"]
    assert alpha == approx([4.9529, 0.8407, 2.6420], abs=1e-4)
    assert plan(dices, "--no-prior", *ONE_CELL)["model"]["alpha"] == approx([4.9641, 0.8417, 2.6476], abs=1e-4)
    assert plan(dices, "--model", "raters", *ONE_CELL)["model"]["base"] == approx([1.419, -1.886, 0.467], abs=1e-3)


@pytest.mark.parametrize(
    "items, responses, replaced, kept", [(200, 5, 0.007, 0.025), (1000, 5, 0, 0.0028), (50, 20, 0.002, 0.004)]
)
def test_one_panel_of_dices_350_is_less_sure_than_many(public_data, items, responses, replaced, kept):
    arguments = [public_data / "dices350.csv", "--model", "raters", "--metric", "tv", "--items", items]
    many, one = (
        plan(*arguments, "--responses", responses, *more)["cells"][0]["p_value"] for more in (["--panel-items", 1], [])
    )
    assert many < one and many == approx(replaced, rel=0.3, abs=0.001) and one == approx(kept, rel=0.3)


@pytest.mark.parametrize(
    "arguments, stdin, message",
    [
        ("", None, "give just one of: a pilot's labels, alpha, or a preset (dices, "),
        ("--preset dices --alpha 1,2", None, "give just one of"),
        ("--preset dice", None, "did you mean 'dices'?"),
        ("--preset dices --metric mae", None, "the preset dices has no continuous model"),
        ("--preset uniform --metric tv", None, "does not suit the continuous model, which has mae, wins, memd"),
        ("--preset dices --metric f1", None, "metric must be one of accuracy, tv"),
        ("--preset dices --model raters", None, "needs a pilot's labels"),
        ("--preset dices --labels a,b", None, "need a file of pilot labels"),
        ("--alpha 2", None, "from 2 to 64 labels, not 1"),
        ("--alpha 2,0", None, "each of alpha must be a number from 0.0001 to 1000000, not '0'"),
        ("--alpha 2,nan", None, "not 'nan'"),
        ("--alpha 2,,1", None, "not ''"),
        ("--preset dices --epsilon 30", None, "epsilon must be a number from 0 to 1"),
        ("--preset dices --repeats 1e9", None, "repeats must be a whole number from 100 to 100000"),
        ("--preset dices --items 5", None, "items needs responses too"),
        ("--preset dices --items 1000000 --responses 2", None, "items times responses must be at most 1000000"),
        ("--preset dices --min-items 60000", None, "there is nothing to search"),
        ("-", "item_id,label\n1,a\n2,a\n", "standard input: every label is the same"),
        ("- --model continuous", "item_id,label\n1,1\n1,high\n", "numbers, unlike 'high'"),
        ("- --model raters", "item_id,label\n1,a\n1,b\n", "needs a rater_id for every label"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, stdin, message):
    done = run("plan", *arguments.split(), stdin=stdin, code=2)
    assert message in done.stderr and done.stdout == ""


def test_a_row_of_totals_leaves_a_scale_alone_and_a_stray_number_is_warned_of():
    def of(*more):
        return plan("-", "--metric", "mae", *ONE_CELL, stdin=as_csv([*pilot_rows([1, 2, 5]), *more]))

    assert of(("Total", "", 140))["cells"] == of()["cells"]
    assert "far from the rest" in " ".join(of((0, "another", 99))["warnings"])


def test_a_maximum_under_30_items_lifts_the_usual_minimum():
    best = plan("--preset", "dices", "--metric", "tv", "--max-items", 20, *QUICK)["recommended"]
    assert 5 <= best["items"] <= 20 and best["power"] >= 0.8
