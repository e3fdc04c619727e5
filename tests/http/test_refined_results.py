"""A refined model against its base, and a study that aims at one stratum."""

from collections import Counter

import pytest

from tests.support.program import eventually, pick, run
from tests.support.provider import Answer
from tests.support.refining import large_model, refining_study

AGES = [{"name": "age", "question": "How old are you?", "levels": ["young", "old"]}]
AXES = [{"name": "overall", "question": "Which did better?"}]
PRICES = {"input_price": 1, "output_price": 2}


def vote(server, age, ranking, conversations):
    """Gives the pairs that the person met."""
    person, pairs = server.join(age=age), []
    for _ in range(conversations):
        person.start().say()
        models = server.models_in(person.conversation)
        assert person.judge(min(models, key=lambda side: ranking.index(models[side])), ["overall"]).status == 200
        pairs.append(frozenset(models.values()))
    return pairs


def test_the_explorer_compares_a_refined_model_with_its_base(start, tmp_path, provider):
    models = {"small": {"compete": True, **PRICES}, "large": PRICES}
    rules = {"conversations": 3, "quality_checks": False, "published": True, "smallest_group": 5}
    server = start("serve", refining_study(tmp_path, provider, {"steps": 1}, rules, models, attributes=AGES, axes=AXES))
    provider.script("large-1", Answer([0.2, "Too rough"], usage=(20, 5)), large_model)
    for _ in range(4):
        vote(server, "old", ["tuned", "beta", "small"], 3)
    for _ in range(20):
        vote(server, "young", ["small", "beta", "tuned"], 3)
    board = server.board()
    assert server.admin.get("studies/pilot/explorer").ok()["refined"] == [{"model": "tuned", "base": "small"}]
    found = server.admin.get("studies/pilot/explorer/refined").ok()
    leads = {lead["attendance"]["stratum"]: lead for lead in found["leads"]}
    assert list(leads) == ["all", "age=young", "age=old"]
    for stratum, lead in leads.items():
        standings = {each["model"]: each for each in board["axes"]["overall"]["strata"][stratum]["models"]}
        for scale, rounding in [("winshare", 0.002), ("elo", 0.5)]:
            gap = standings["tuned"][scale] - standings["small"][scale]
            assert lead[scale]["mean"] == pytest.approx(gap, abs=rounding)
    assert leads["age=young"]["winshare"]["high"] < 0 and leads["age=young"]["p_higher"] < 0.01
    assert leads["age=old"]["winshare"]["mean"] > leads["age=young"]["winshare"]["high"]
    assert [lead["provisional"] for lead in leads.values()] == [False, False, True]

    # A draft of 10 + 10 tokens, a critic and an optimiser of 20 + 5 each, and the answer of 10 + 25.
    assert pick(found["refined"], "replies", "calls", "tokens", "changed") == (48, 4 * 48, 105 * 48, 48)
    assert pick(found["base"], "replies", "calls", "tokens", "changed") == (48, 48, 35 * 48, 0)
    assert (found["refined"]["cost"], found["base"]["cost"]) == (pytest.approx(48 * 150e-6), pytest.approx(48 * 60e-6))
    assert found["refined"]["endings"] == {"out_of_steps": 48}

    server.publish()
    server.board(client=server.anyone)
    public = server.anyone.get("studies/pilot/explorer/refined").ok()["leads"]
    assert [lead["attendance"]["stratum"] for lead in public] == ["all", "age=young"]
    assert server.anyone.get("studies/pilot/explorer/refined?model=beta").status == 422
    run("report", "pilot", "--data", server.data, "--out", tmp_path / "report.html")
    assert "refined from small in at most 1 step, critic large" in (tmp_path / "report.html").read_text()


def test_the_wait_includes_the_refining_and_a_draft_that_stands_is_not_counted_twice(start, tmp_path, provider):
    server = start("serve", refining_study(tmp_path, provider, {"verifier": None}))
    provider.script("large-1", Answer([0.3, "<verdict>1</verdict>"], usage=(20, 5)))
    server.join().converse()
    found = server.admin.get("studies/pilot/explorer/refined").ok()
    assert pick(found, "base", "leads") == (None, [])
    assert pick(found["refined"], "calls", "tokens", "endings") == (2, 60, {"verified": 1})
    assert found["refined"]["first_token_ms"] >= 300


NAMES = ["alpha", "beta", "gamma", "delta", "epsilon", "zeta"]


@pytest.fixture
def aim_at(serve):
    def hosting(stratum, **tables):
        rules = {"aim": "find_the_best", "aim_stratum": stratum, "conversations": 1, "quality_checks": False}
        return serve(rules, {name: {} for name in NAMES}, attributes=AGES, axes=AXES, **tables)

    return hosting


def test_only_the_aims_stratum_steers_the_pairs(aim_at):
    server = aim_at("age=old")
    # Enough for every model to have had the 30 votes that a newcomer is given.
    for _ in range(190):
        vote(server, "old", NAMES, 1)
    met = Counter(model for _ in range(150) for model in vote(server, "young", NAMES[::-1], 1)[0])
    assert met["alpha"] + met["beta"] > 2 * (met["epsilon"] + met["zeta"])


def test_votes_that_are_left_out_steer_nothing(aim_at):
    server = aim_at("age=old")
    for _ in range(130):
        vote(server, "old", NAMES[::-1], 1)
    for (name,) in server.sql("SELECT pseudonym FROM participants"):
        server.study.put(f"participants/{name}/review", {"decision": "excluded", "reason": "A script"}).ok()
    server.stop()
    server.start()
    met = Counter(model for _ in range(150) for model in vote(server, "young", NAMES, 1)[0])
    assert met["epsilon"] + met["zeta"] < 1.8 * (met["gamma"] + met["delta"])


def test_only_the_aims_stratum_can_meet_the_stopping_rule(aim_at):
    server = aim_at("age=old", stopping={"p_best": 0.6, "first_look": 60, "look_every": 10})
    for _ in range(100):
        vote(server, "young", NAMES, 1)
    assert server.board()["axes"]["overall"]["strata"]["all"]["models"][0]["p_best"] > 0.6
    assert server.summary()["state"] == "open"

    def more_of_the_old():
        if server.board() and server.summary()["state"] == "closed":
            return True
        for _ in range(10):
            vote(server, "old", NAMES, 1)

    eventually(more_of_the_old, 90)
    assert server.board()["axes"]["overall"]["strata"]["age=old"]["models"][0]["votes"] >= 30


@pytest.mark.parametrize(("stratum", "message"), [("age=olde", "did you mean 'old'"), ("old", "cannot be read")])
def test_an_aims_stratum_must_be_one_of_the_studys(write_study, stratum, message):
    problem = run("check", write_study({"aim_stratum": stratum}, attributes=AGES), "--offline", code=2).stderr
    assert "study.aim_stratum" in problem and message in problem
