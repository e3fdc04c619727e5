"""A provider starts to serve another model under the same id."""

from collections import Counter

from tests.support.exports import check_package, export, join, table
from tests.support.program import eventually
from tests.support.provider import Answer
from tests.support.report import report

RULES = {"study": {"population": ""}, "quality": {"speeding_seconds": 0}}
OLD, NEW = "alpha@alpha-2026-06", "alpha@alpha-2026-12"


def judge(server, provider, served_by, winner, people):
    provider.script("alpha-1", Answer(served_by=served_by))
    for _ in range(people):
        person = join(server).start()
        person.say()
        person.judge(server.side_of(winner, person.conversation)).ok()


def rows(server, query=""):
    models = server.board(query)["axes"]["overall"]["strata"]["all"]["models"]
    return [(each["model"], each["votes"]) for each in models]


def call_versions(server, versions):
    alpha, beta = server.study.get("design").ok()["settings"]["models"]
    server.amend(models=[{**alpha, "versions": versions}, beta]).ok()


def test_each_version_gets_its_own_row_until_an_admin_joins_them(serve, provider, tmp_path):
    server = serve(**RULES)
    judge(server, provider, "alpha-2026-06", "beta", 30)
    judge(server, provider, "alpha-2026-12", "alpha", 29)
    assert sorted(rows(server)) == [("alpha", 59), ("beta", 59)] and server.alerts() == []
    judge(server, provider, "maker/Alpha-2026-12 via Host", "alpha", 2)
    for board in ["default", "style", "strict"]:
        assert rows(server, f"?board={board}") == [(NEW, 31), ("beta", 61), (OLD, 30)]
    assert eventually(server.alerts) == ["new_model_version"]
    assert server.board()["retired"] == [OLD]
    served = server.watch()["models"][0]["served"]
    assert [(each["judgments"], each["row"]) for each in served] == [(30, OLD), (29, NEW), (2, NEW)]
    for asked, shown in [(OLD, OLD), ("alpha", NEW)]:
        found = server.admin.get(f"studies/pilot/explorer/model?model={asked}").ok()["rows"]
        assert {row["standing"]["model"] for row in found} == {shown}

    page = report("pilot", "--data", server.data, "--no-fragility")
    assert page.text("headline").startswith(f"{NEW} ranks first") and f"rated apart: {OLD} and {NEW}" in page.text()
    for flags in [[], ["--release"]]:
        folder = check_package(export(server.data, tmp_path / f"out{len(flags)}", *flags))
        votes = table(folder, "votes").query("axis == 'overall'")
        assert Counter([*votes.model_a, *votes.model_b]) == {NEW: 31, "beta": 61, OLD: 30}

    server.stop()
    server.start()
    judge(server, provider, "alpha-2026-12", "alpha", 1)
    assert rows(server)[0] == (NEW, 32) and server.alerts() == ["new_model_version"]
    call_versions(server, {"alpha-2026-12": "alpha-2026-06"})
    assert sorted(rows(server)) == [("alpha", 62), ("beta", 62)]


def test_hosts_share_a_row_until_an_admin_parts_them(serve, provider):
    server = serve(**RULES)
    judge(server, provider, "maker/alpha via Fast", "alpha", 30)
    judge(server, provider, "maker/alpha via Cheap", "beta", 30)
    assert sorted(rows(server)) == [("alpha", 60), ("beta", 60)] and server.alerts() == []
    call_versions(server, {"maker/alpha via Cheap": "cheap"})
    assert rows(server) == [("alpha@alpha", 30), ("beta", 60), ("alpha@cheap", 30)]
