import csv
import json
import re

import pytest

from tests.support.exports import export, imported, manifest_of, records, reseal, some_votes
from tests.support.program import run


@pytest.fixture
def out(tmp_path):
    return export(imported(tmp_path, some_votes(200), "--by", "age"), tmp_path / "out")


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


def altered(value):
    return not value if isinstance(value, bool) else value + "2" if isinstance(value, str) else (value or 0) + 1000


def refusal(out, code=1):
    done = run("reproduce", out, code=code)
    assert done.stdout == ""
    return done.stderr


def test_the_folder_may_be_named_in_any_way_and_hold_other_files(out):
    (out / "notes.txt").write_text("Mine")
    for name in [".", "../out/", out]:
        done = run("reproduce", name, cwd=out)
        assert "Reproduced exactly: 9 rows" in done.stdout and "'notes.txt' is not listed" in done.stderr


def test_each_changed_or_missing_file_is_named(out):
    edit(out / "votes.csv", ",model_a,young", ",model_b,young")
    edit(out / "arena.csv", "tie", "model_a")
    (out / "humaine.csv").unlink()
    message = refusal(out)
    assert "votes.csv does not have the manifest's SHA-256" in message
    assert "arena.csv has" in message and "humaine.csv is missing" in message


def test_one_changed_vote_shows_even_under_a_new_hash(out):
    edit(out / "votes.csv", ",model_a,young", ",model_b,young")
    reseal(out)
    assert "should be exact" in refusal(out)


@pytest.mark.parametrize("name", ["leaderboard.csv", "leaderboard.jsonl", "leaderboard.json"])
@pytest.mark.parametrize("fields", [{}, {"arithmetic": "another CPU"}])
def test_a_changed_board_shows_even_under_a_new_hash(out, name, fields):
    best = json.loads((out / "leaderboard.jsonl").read_text().splitlines()[0])["winshare"]
    edit(out / name, str(best), str(round(best + 0.05, 6)))
    reseal(out, **fields)
    assert f"{name}, axis 'overall', stratum 'all', model 'x': winshare is" in refusal(out)


def test_a_dropped_row_or_a_changed_p_value_shows(out):
    edit(out / "leaderboard.json", '"p_value":', '"p_value":0.001,"was":')
    reseal(out)
    assert "heterogeneity/age/p_value" in refusal(out)
    (out / "leaderboard.csv").write_text("".join((out / "leaderboard.csv").read_text().splitlines(True)[:-1]))
    reseal(out, arithmetic="another CPU")
    assert "the row is missing" in refusal(out)


@pytest.mark.parametrize("fields", [{}, {"arithmetic": "another CPU"}])
@pytest.mark.parametrize("name", ["leaderboard.csv", "leaderboard.jsonl"])
def test_every_column_is_compared(out, name, fields):
    first, *rest = records(out, "leaderboard")
    changes = [{column: altered(value)} for column, value in first.items()]
    for change in [*changes, {"endorsed": True}]:
        rows = [first | change, *rest]
        with (out / name).open("w", newline="") as file:
            if name.endswith(".csv"):
                cells = [[json.dumps(cell).strip('"') for cell in row.values()] for row in rows]
                csv.writer(file).writerows([rows[0], *(row + [""] * (len(rows[0]) - len(row)) for row in cells)])
            else:
                file.writelines(json.dumps(row) + "\n" for row in rows)
        reseal(out, **fields)
        message = refusal(out)
        assert name in message and re.search(f"{next(iter(change))} is|no such row|other columns", message), change


def test_every_count_and_figure_in_the_json_is_compared_on_another_cpu(out):
    board = json.loads((out / "leaderboard.json").read_text())
    of_one_run = {"rhat_max", "ess_min", "divergences", "draws", "seconds"}
    tried = set()

    def alter_each(parent, path):
        for key, value in list(parent.items() if isinstance(parent, dict) else enumerate(parent[:1])):
            if isinstance(value, dict | list):
                alter_each(value, key if isinstance(parent, dict) else path)
            elif key not in of_one_run and (path, key) not in tried:
                tried.add((path, key))
                parent[key] = altered(value)
                (out / "leaderboard.json").write_text(json.dumps(board))
                reseal(out, arithmetic="another CPU")
                assert "leaderboard.json" in refusal(out), (path, key)
                parent[key] = value

    alter_each(board["axes"], "axes")
    assert {("overall", "votes"), ("all", "people"), ("head_to_head", "win"), ("age", "p_value")} <= tried


def test_an_export_of_the_earlier_method_is_checked_by_that_method_and_says_so(tmp_path):
    (tmp_path / "plain.toml").write_text("plain = true\n")
    data = imported(tmp_path, some_votes(200), "--by", "age", "--settings", tmp_path / "plain.toml")
    out = export(data, tmp_path / "out")
    edit(out / "fit.toml", "plain = true\n", "")
    manifest = manifest_of(out)
    del manifest["method"], manifest["settings"]["plain"]
    (out / "manifest.json").write_text(json.dumps(manifest))
    reseal(out)
    said = run("reproduce", out).stdout
    assert "The rating method has changed" in said and "differ by at most 0.0000" in said
    reseal(out, method=99)
    assert "a rating method that this Hustings does not have" in refusal(out, 2)


def test_another_cpu_needs_to_agree_only_within_monte_carlo_error(out):
    """Another seed stands in for it: both give other draws of the same posterior."""
    edit(out / "fit.toml", "seed = 1", "seed = 2")
    reseal(out)
    assert "different settings or seeds" in refusal(out)
    reseal(out, seed=2)
    assert "should be exact" in refusal(out)
    reseal(out, arithmetic="another CPU")
    assert "Reproduced within Monte Carlo error" in run("reproduce", out).stdout


@pytest.mark.parametrize("path", ["../votes.csv", "/votes.csv", "a/../votes.csv", "votes.csv\0", "", "manifest.json"])
def test_no_path_leads_outside(out, path):
    manifest = manifest_of(out)
    manifest["files"][0]["path"] = path
    (out / "manifest.json").write_text(json.dumps(manifest))
    assert "is not the name of an export's file" in refusal(out, 2)


def test_no_link_or_setting_leads_outside(out, tmp_path):
    (tmp_path / "population.csv").write_text("age,weight\nold,1\nyoung,1\n")
    edit(out / "fit.toml", "models =", 'population = "../population.csv"\nmodels =')
    reseal(out)
    assert "must be the population.csv that the manifest lists" in refusal(out, 2)
    (out / "votes.csv").symlink_to((out / "votes.csv").rename(tmp_path / "votes.csv"))
    assert "votes.csv is a link" in refusal(out)


def test_a_file_cannot_escape_its_check_by_leaving_the_manifest(out):
    reseal(out, files=[entry for entry in manifest_of(out)["files"] if entry["path"] != "votes.csv"])
    assert "votes.csv is not listed" in refusal(out)


@pytest.mark.parametrize(
    ("text", "message"),
    [("{", "is not JSON"), ("[" * 100_000, "nested too deep"), ("[]", "'format' must be"), ('{"format": 2}', "newer")],
    ids=["cut", "deep", "list", "newer"],
)
def test_a_broken_manifest_is_bad_input(tmp_path, text, message):
    assert "has no file manifest.json" in refusal(tmp_path, 2)
    (tmp_path / "manifest.json").write_text(text)
    assert message in refusal(tmp_path, 2)
