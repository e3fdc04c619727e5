"""What each release offered still works, and what it stored still opens whole."""

import pytest

from tests.release import reading, shapes
from tests.release.reading import recorded
from tests.release.shapes import lost
from tests.support.program import ROOT, run

RELEASES = sorted(path.parent for path in (ROOT / "tests" / "release").glob("*/database.sql"))
# Each has its upgrade step in CHANGELOG.md.
WITHDRAWN = {"1.0.0": ["/import/--forget-conversations is gone"]}
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def test_the_current_version_is_recorded():
    assert run("--version").stdout.split()[-1] in [release.name for release in RELEASES]


def test_a_loss_is_found_at_any_depth_and_a_gain_is_none():
    assert lost({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}], "d": 3}) == []
    assert lost({"a": [{"b": 1, "c": 2}], "d": [1]}, {"a": [{"b": 0}], "d": []}) == [
        "/a/0/b: 1 became 0",
        "/a/0/c is gone",
        "/d: [1] became []",
    ]


@each_release
def test_its_commands_flags_and_study_file_are_taken(release):
    assert lost(recorded(release, "commands"), shapes.command_lines()) == WITHDRAWN.get(release.name, [])
    run("check", release / "study.toml", "--offline")


@each_release
def test_its_routes_have_their_fields_and_ask_for_no_more(release):
    old, new = recorded(release, "routes"), shapes.routes()
    for name in old.keys() & new.keys():
        assert set(new[name].pop("required")) <= set(old[name].pop("required")), name
    assert lost(old, new) == []


@each_release
def test_its_database_opens_whole(release, tmp_path):
    boards, server = recorded(release, "boards"), reading.server_of(release, tmp_path)
    try:
        stored, found = recorded(release, "stored"), reading.stored_in(server, boards["token"], tmp_path)
        # The study keeps its own default of no screening pay, and is now warned about that.
        warnings = found["design"]["warnings"]
        warnings.remove(next(each for each in warnings if "screened out would get 0.00 GBP" in each))
        # The imported study has a new version, which allows for repeat voters.
        assert lost(stored, found) == ["/summaries/studies/0/version: 1 became 2"]
        assert server.admin.get("studies/brought/explorer").ok()["cluster"]
        assert reading.winshares(server) == pytest.approx(boards["winshares"], abs=0.05)
        served = {each["name"]: each["served"] for each in server.watch()["models"]}
        assert [(each["served_by"], each["row"]) for each in served["beta"]] == [("beta-1", "beta")]
        assert server.sql("PRAGMA foreign_key_check") == []
    finally:
        server.stop()
    assert '"level":"error"' not in server.log.read_text()
