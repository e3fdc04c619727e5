import csv
import io
import json

import pytest

from tests.support.program import run, study_text

AGE = [{"name": "age", "question": "Age?", "levels": ["young", "old"]}]
QUICK = {"repeats": 5, "drop_out": 0, "target_margin": 0, "target_best": 0, "target_power": 0}


def model(name, **keys):
    return {"name": name, "api": "practice", **keys}


def quotas(**places):
    return [{"stratum": f"age={level}", "places": count} for level, count in places.items()]


@pytest.fixture
def write(tmp_path):
    def write_study(models=None, study=None, **tables):
        path = tmp_path / "study.toml"
        path.write_text(study_text(models or [model("alpha"), model("beta")], study, **{"attributes": AGE, **tables}))
        return path

    return write_study


def rehearse(path, code=0, **inputs):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in {**QUICK, **inputs}.items()]
    return run("rehearse", path, *flags, code=code)


def result_of(path, **inputs):
    return json.loads(rehearse(path, format="json", **inputs).stdout)


def people_in(result):
    return {row["stratum"]: row["people"] for row in result["strata"]}


def test_people_come_from_the_places_then_the_quotas_then_the_budget(write):
    pay = {"reward": 2, "fee_percent": 25}
    both = quotas(young=30, old=10)
    assert result_of(write(recruitment={"places": 35}, quotas=both, pay=pay), budget=300)["people"] == 35
    assert people_in(result_of(write(quotas=both, pay=pay), budget=300)) == {"all": 40, "age=young": 30, "age=old": 10}
    ceiling = people_in(result_of(write(quotas=quotas(old=10), pay=pay), budget=300))
    assert ceiling == {"all": 120, "age=young": 110, "age=old": 10}
    assert result_of(write(), budget=300)["people"] == 500


def test_quotas_keep_their_proportions_at_another_size(write):
    path = write(recruitment={"quota_rule": "any"}, quotas=quotas(young=30, old=10))
    result = result_of(path, people=200)
    assert people_in(result) == {"all": 200, "age=young": 150, "age=old": 50}
    assert "The study admits about 40 people, so its places and quotas were scaled to 200." in result["warnings"][0]


def test_quotas_that_cannot_fill_the_places_are_reported(write):
    result = result_of(write(recruitment={"places": 100}, quotas=quotas(young=30, old=10)))
    assert result["people"] == 40
    assert "The quotas are full at about 40 people, so the study will not fill its 100 places." in result["warnings"]
    assert "quotas admit nobody" in rehearse(write(quotas=quotas(young=0, old=0)), code=2).stderr


def test_a_study_of_britons_is_rehearsed_for_uk_adults(tmp_path):
    path = tmp_path / "study.toml"
    britons = {"recruitment": {"quota_rule": "any"}, "quotas": [{"stratum": "country=UK", "places": 200}]}
    path.write_text(study_text([model("alpha"), model("beta")], **britons))
    result = result_of(path)
    margins = {row["stratum"]: row["margin"] for row in result["strata"]}
    assert result["weighted_to"] == "UK adults" and "country=US" not in margins
    assert margins["all"] == pytest.approx(margins["country=UK"])
    assert "weighted to UK adults" in " ".join(rehearse(path).stdout.split())


def test_without_a_population_the_levels_that_apply_are_equally_likely(write):
    levels = [{"level": "school", "when": {"age": "young"}}, "job"]
    result = result_of(write(attributes=[*AGE, {"name": "day", "question": "Day?", "levels": levels}]), people=1000)
    assert not result["weighted"]
    assert people_in(result)["age=old"] == pytest.approx(500, abs=25)
    assert people_in(result)["day=school"] == pytest.approx(250, abs=25)


def test_pay_counts_bonuses_screen_outs_and_fees(write):
    pay = {"reward": 1.5, "bonus": 0.2, "bonus_per_conversation": 0.1, "screened_out": 0.15, "fee_percent": 40}
    result = result_of(write(study={"conversations": 3}, quotas=quotas(young=90, old=10), pay=pay), budget=250)
    screen_outs = 0.15 * result["screened_out"]
    assert result["screened_out"] == pytest.approx(80, abs=20)
    assert [result["pay"][key] for key in ["rewards", "bonuses", "screen_outs", "total"]] == pytest.approx(
        [150, 50, screen_outs, 1.4 * (200 + screen_outs)], abs=0.01
    )
    assert result["pay"]["within_budget"] is False
    assert "GBP 4.50 an hour, under the minimum of GBP 6.00" in result["warnings"][0]


def test_tokens_count_replayed_history_and_the_judge_apart_from_pay(write):
    models = [
        model("alpha", input_price=10, output_price=100, system_prompt="x" * 40),
        model("beta", input_price=1, output_price=2, max_tokens=50),
        model("gone", input_price=1000, output_price=1000, retired=True),
        model("judge", input_price=1, output_price=1, compete=False),
    ]
    path = write(models, quality={"judge": "judge"}, spending={"study": 3, "participant": 0.5})
    result = result_of(path, people=100, turns=3, message_tokens=20, reply_tokens=100)
    rows = {row["model"]: (row["input_tokens"], row["output_tokens"]) for row in result["tokens"]["models"]}
    assert rows == {
        "alpha": (100 * (30 + 150 + 270), 100 * 300),
        "beta": (100 * (20 + 90 + 160), 100 * 150),
        "judge": (300 * 170, 300 * 5),
    }
    assert result["tokens"]["total"] == pytest.approx(3.45 + 0.057 + 0.0525)
    assert {cap["cap"]: cap["enough"] for cap in result["tokens"]["caps"]} == {"study": False, "participant": True}
    assert result["pay"]["total"] == 0


def test_a_model_that_may_charge_and_has_no_prices_is_named(write):
    remote = {"name": "remote", "api": "openai", "base_url": "https://models.invalid/v1", "model": "m"}
    done = rehearse(write([model("alpha"), remote]), people=20)
    assert "no prices, so their tokens are not in the cost: remote." in done.stderr


def test_the_seed_decides_the_result_and_the_threads_do_not(write):
    path = write([model(name) for name in "abcd"], study={"conversations": 3}, stopping={"judgments": 100})
    inputs = {"people": 60, "target_margin": 8, "target_best": 0.7, "lead": 10}
    first = result_of(path, threads=1, **inputs)
    assert first == result_of(path, threads=3, **inputs)
    assert first["strata"] != result_of(path, seed=2, **inputs)["strata"]
    assert first["stopping"]["judgments"] == 100


def test_the_size_that_a_margin_needs_gives_that_margin(write):
    path = write([model(name) for name in "abcd"], study={"conversations": 3}, pay={"reward": 3, "fee_percent": 0})
    (target,) = result_of(path, people=100, budget=500, target_margin=5, target_stratum="age=old")["targets"]
    assert (target["met"], target["basis"], target["within_budget"]) == (False, "simulated", False)
    assert target["pay"] == 3 * target["people"]
    again = {row["stratum"]: row for row in result_of(path, people=target["people"], repeats=20)["strata"]}
    assert again["age=old"]["widest_margin"] == pytest.approx(5, abs=0.3)


def test_every_axis_is_rehearsed_with_its_own_ties_and_more_ties_need_more_people(write):
    path = write(pay={"reward": 1, "fee_percent": 0})
    result = result_of(path, people=300, repeats=20, lead=15, tie_rates="task=.5", target_margin=5, target_best=0.8)
    rates = {"overall": 0.1, "task": 0.5, "communication": 0.35, "fluidity": 0.35, "trust": 0.65}
    assert [(row["axis"], row["tie_rate"]) for row in result["axes"]] == list(rates.items())
    assert result["axes"][0]["targets"] == result["targets"]
    by_ties = sorted(result["axes"], key=lambda row: row["tie_rate"])
    for target in range(2):
        people = [row["targets"][target]["people"] for row in by_ties]
        assert people == sorted(people) and people[-1] > 1.5 * people[0]
        assert [row["targets"][target]["pay"] for row in by_ties] == people
    assert by_ties[-1]["board_margin"] == pytest.approx(0.35 * by_ties[-1]["margin"], abs=0.01)
    assert result_of(path, people=20, tie_rates="overall=0.4")["inputs"]["tie_rate"] == 0.4


def test_win_rates_that_no_votes_could_give_are_refused(write):
    done = rehearse(write([model(name) for name in "abcdefghij"]), code=2, spread=25, lead=40)
    assert "spread, lead and difference ask for win rates" in done.stderr


def test_the_table_ends_in_sentences(write):
    text = " ".join(rehearse(write(pay={"reward": 3}), people=300, budget=1000, target_margin=5).stdout.split())
    assert "The axis 'trust' tells least, with a guessed 65% ties." in text
    assert "GBP 1,199.70. The budget falls short by GBP 199.70; it pays for 250 people." in text
    assert "That is over the budget." in text


def test_names_stay_text_in_csv(write):
    rows = list(csv.DictReader(io.StringIO(rehearse(write([model("=1+1"), model("a,b")]), format="csv").stdout)))
    assert {row["name"] for row in rows if row["section"] == "model"} == {"'=1+1", "a,b"}
    (best,) = [row for row in rows if (row["section"], row["measure"]) == ("study", "best")]
    assert float(best["low"]) <= float(best["value"]) <= float(best["high"])


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"people": 100_001}, "people must be from 2 to 100000"),
        ({"people": 2.5}, "people must be a whole number"),
        ({"repeats": 2001}, "repeats must be from 5 to 2000"),
        ({"people": 100_000, "repeats": 2000}, "people and repeats (100000 and 2000) ask for"),
        ({"tie_rate": "nan"}, "tie_rate must be a number"),
        ({"tie_rates": "trusts=0.5"}, "did you mean 'trust'?"),
        ({"tie_rates": "trust=65"}, "tie_rates must give each axis that it names a share from 0 to 0.9"),
        ({"tie_rates": "trust=many"}, "tie_rates must give each axis"),
        ({"tie_rates": "0.5"}, "AXIS=SHARE"),
        ({"group": "age=olde"}, "did you mean 'old'?"),
        ({"group": "all"}, "group must leave somebody out"),
        ({"target_stratum": "age"}, "target_stratum cannot be read"),
        ({"target_best": 0.3}, "target_best must be 0, for no target, or at least 0.6"),
        ({"turns": 21}, "turns must be from 1 to 20"),
    ],
)
def test_bad_inputs_are_refused_by_name(write, inputs, message):
    done = rehearse(write(), code=2, **inputs)
    assert message in done.stderr
    assert done.stdout == ""
