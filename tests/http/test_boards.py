"""From judgments to leaderboards, and out again through export."""

import csv
import json
import math
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.support.program import fit, run, without_times


def ranking(board, stratum="all"):
    return [model["model"] for model in board["axes"]["overall"]["strata"][stratum]["models"]]


def test_the_board_is_for_admins_until_published_and_hides_small_groups(serve):
    server = serve()
    assert server.board()["axes"] == {}
    for age in ["18-34"] * 5 + ["55+"]:
        person = server.join(age=age).converse()
    for client in [server.anyone, person]:
        for path in ["studies/pilot/leaderboard", "studies/pilot/summary", "admin/studies", "/metrics"]:
            assert client.get(path).problem == (401, "unauthorized")
    overall = server.board()["axes"]["overall"]
    assert len(overall["strata"]) == 1 + 17 + 22
    assert overall["diagnostics"]["converged"] and overall["side_bias"]["mean"] > 0

    server.admin.put("admin/studies/pilot/published", {"published": True})
    public = server.board(client=server.anyone)
    # The whole less the five young people would be the one old person.
    assert list(public["axes"]["overall"]["strata"]) == ["all"]
    assert "55+" not in json.dumps(public)

    narrow = server.board("?axis=trust&stratum=age%3D55%2B;country%3DUS")["axes"]
    assert {axis: list(narrow[axis]["strata"]) for axis in narrow} == {"trust": ["country=US;age=55+"]}
    for query in ["axis=speed", "stratum=age%3D99", "stratum=age", "board=other"]:
        assert server.admin.get(f"studies/pilot/leaderboard?{query}").problem == (422, "invalid_value")


def test_age_groups_with_different_tastes_get_different_boards_and_export_reproduces_them(serve, tmp_path):
    server = serve({"conversations": 4}, {'=gamma, "3"': {}})
    skills = {"18-34": {"alpha": 1.5}, "35-54": {}, "55+": {"beta": 1.5}}

    def take_part(number):
        chance, age = random.Random(number), list(skills)[number % 3]
        person = server.join(country=chance.choice(["US", "UK"]), age=age)
        for _ in range(4):
            person.start().say()
            a, b = (skills[age].get(model, 0) for model in server.models_in(person.conversation).values())
            choice = chance.choices(["a", "tie", "b"], [math.exp((a - b) / 2), 0.3, math.exp((b - a) / 2)])[0]
            assert person.judge(choice).status == 200

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(take_part, range(150)))
    board = without_times(server.board())
    assert (ranking(board, "age=18-34")[0], ranking(board, "age=55+")[0]) == ("alpha", "beta")
    assert ranking(board, "country=UK;age=55+")[0] == "beta"
    assert board["axes"]["overall"]["heterogeneity"]["age"]["p_value"] < 0.001
    assert board["axes"]["overall"]["votes"] == 600

    out = tmp_path / "export"
    run("export", "pilot", "--data", server.data, "--out", out)
    assert fit(out / "votes.csv", "--settings", out / "fit.toml")["axes"] == board["axes"]
    assert without_times(json.loads((out / "leaderboard.json").read_text()))["axes"] == board["axes"]
    rows = list(csv.DictReader((out / "votes.csv").open()))
    assert len(rows) == 3000
    assert {row["model_a"] for row in rows} == {"alpha", "beta", '\'=gamma, "3"'}

    run("export", "pilot", "--data", server.data, "--out", out, "--board", "style")
    styled = without_times(server.board("?board=style"))["axes"]
    assert fit(out / "votes.csv", "--settings", out / "fit.toml")["controlled"] == styled
    assert list(styled["overall"]["controls"]) == ["length", "headers", "lists", "bold"]


def test_an_export_with_no_votes_still_fits(serve, tmp_path):
    server = serve()
    run("export", "pilot", "--data", server.data, "--out", tmp_path)
    models = fit(tmp_path / "votes.csv", "--settings", tmp_path / "fit.toml")["axes"]["overall"]["strata"]["all"][
        "models"
    ]
    assert all(model["provisional"] and model["winshare_high"] - model["winshare_low"] > 0.5 for model in models)
    assert "did you mean 'pilot'" in run("export", "pilto", "--data", server.data, "--out", tmp_path, code=2).stderr


def test_every_one_of_28_models_plays_on_both_sides(serve):
    server = serve({"conversations": 10}, {f"model{number}": {} for number in range(26)})

    def take_part(number):
        person = server.join(age=["18-34", "35-54", "55+"][number % 3])
        for _ in range(10):
            person.start().say()
            models = server.models_in(person.conversation)
            person.judge("a" if models["a"] < models["b"] else "b")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(take_part, range(50)))
    played = server.sql("SELECT model, side FROM sides")
    games = Counter(model for model, _ in played)
    assert len(played) == 1000 and len(games) == 28 and min(games.values()) >= 10
    assert len(set(played)) >= 54
    assert server.sql("SELECT min(draw_probability) > 0, max(draw_probability) < 0.5 FROM conversations") == [(1, 1)]
