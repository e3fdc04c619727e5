"""Study files, their versions and their states, and the pages that a server offers."""

import re

import pytest

from tests.support.exports import some_votes
from tests.support.program import run


def test_a_restart_never_reopens_a_closed_study_but_those_inside_can_finish(serve):
    server = serve()
    inside = server.join()
    assert server.anyone.put("admin/studies/pilot/state", {"state": "closed"}).problem == (401, "unauthorized")
    assert server.admin.put("admin/studies/pilot/state", {"state": "closed"}).json["state"] == "closed"
    server.stop()
    study = server.arguments[1]
    study.write_text("# Only a comment is new.\n" + study.read_text())
    server.start()
    assert server.anyone.post("studies/pilot/participants", {"consent": True}).problem == (409, "study_not_open")
    assert server.summary()["version"] == 1
    assert inside.converse().me["state"] == "finished"


def test_a_changed_file_needs_amend_once_there_are_judgments(serve, write_study, provider):
    server = serve()
    server.stop()
    write_study({"conversations": 2})
    server.start()
    code = server.summary()["completion_codes"]
    person = server.join().converse().start()
    server.stop()

    study = write_study({"conversations": 3}, {"alpha": {"model": "alpha-2"}})
    refusal = run("serve", study, "--data", server.data, "--port", 0, code=2).stderr
    assert "study.conversations: '2' -> '3'" in refusal and "--amend" in refusal
    server.start("--amend")
    person.converse().converse()
    assert server.sql("SELECT version FROM conversations ORDER BY id") == [(2,), (2,), (3,)]
    assert [len(provider.calls_to(model)) for model in ["alpha-1", "alpha-2"]] == [2, 1]
    assert server.summary()["completion_codes"] == code


def test_a_second_server_cannot_share_the_folder(serve):
    assert "another server" in run("serve", "--data", serve().data, "--port", 0, code=2).stderr


def test_a_newer_releases_database_is_left_alone(serve):
    server = serve()
    server.stop()
    server.sql("PRAGMA user_version = 999")
    assert "newer Hustings" in run("serve", "--data", server.data, "--port", 0, code=2).stderr


def test_nothing_migrates_a_database_under_an_older_server(serve):
    server = serve()
    ((version,),) = server.sql("PRAGMA user_version")
    server.sql(f"PRAGMA user_version = {version - 1}")
    assert "stop that server" in run("admin", "list", "--data", server.data, code=2).stderr
    assert server.sql("PRAGMA user_version") == [(version - 1,)]


@pytest.mark.parametrize("url", ["study.example.org", "ftp://example.org", "https://example.org/a;b", "https://"])
def test_a_public_url_must_be_a_plain_web_address(url, tmp_path):
    assert "--public-url must be like" in run("serve", "--data", tmp_path, "--public-url", url, code=2).stderr


def test_an_import_replaces_only_an_import_and_only_when_told(serve, start):
    server = serve()

    def bring(study, people, *flags, code=0):
        return run("import", "-", "--id", study, "--data", server.data, *flags, stdin=some_votes(people), code=code)

    bring("mine", 10)
    assert "--replace" in bring("mine", 20, code=2).stderr
    assert "stop it first" in bring("mine", 20, "--replace", code=2).stderr
    server.stop()
    bring("mine", 20, "--replace")
    bring("pilot", 20, "--replace", code=2)
    server = start("serve")
    assert (server.board(study="mine")["axes"]["overall"]["votes"], server.votes()) == (80, 0)


def test_another_questionnaire_axes_and_language_are_only_another_file(serve):
    server = serve(
        {"language": "sw", "contact": "timu@example.org"},
        {"alpha": {"provider": "Kampuni"}},
        axes=[{"name": "usahihi"}, {"name": "jumla", "question": "Ipi bora?"}],
        attributes=[{"name": "county", "levels": ["Nairobi", "Kisumu"]}],
        texts={"send": "Tuma"},
    )
    page = server.anyone.get("studies/pilot").json
    assert page["texts"]["send"] == "Tuma"
    assert "Kampuni" in page["consent"]["text"] and "timu@example.org" in page["consent"]["text"]
    for index in range(2):
        person = server.join(county=["Nairobi", "Kisumu"][index]).start()
        person.say()
        assert person.judge(axes=["usahihi", "jumla"]).status == 200
    axes = server.board()["axes"]
    assert list(axes) == ["usahihi", "jumla"]
    assert set(axes["jumla"]["strata"]) == {"all", "county=Nairobi", "county=Kisumu"}
    assert not server.summary()["weighted"]


def test_the_demo_has_labelled_boards_and_counts_a_new_vote(start):
    server = start("demo")
    before = server.board(study="demo", client=server.anyone)
    assert before["practice"]
    strata = before["axes"]["overall"]["strata"]
    assert [strata[name]["models"][0]["model"] for name in ["age=18-34", "age=55+"]] == [
        "Practice Thorough",
        "Practice Friendly",
    ]
    person = server.join("demo").start()
    person.say()
    person.say()
    person.judge()
    assert server.board(study="demo")["axes"]["overall"]["votes"] == before["axes"]["overall"]["votes"] + 1


def test_the_demos_panels_are_practice_and_leave_seats_for_visitors(start):
    server = start("demo")
    board = server.board(study="demo-panel", client=server.anyone)
    strata = board["axes"]["overall"]["strata"]
    leaders = [strata[name]["models"][0]["model"] for name in ["age=18-34", "age=55+"]]
    assert board["practice"] and leaders == ["Practice Thorough", "Practice Friendly"]
    panels = server.admin.of_study("demo-panel").get("panel").ok()
    assert (panels["complete"], panels["judgments"], panels["conversations"]["pending"]) == (60, 900, 3)
    assert server.join("demo-panel", age="55+").me["next"] == "panel_task"


def test_a_real_study_cannot_take_over_the_demos_simulated_votes(start, write_study):
    server = start("demo")
    server.stop()
    assert "practice" in run("serve", write_study({"id": "demo"}), "--data", server.data, "--port", 0, code=2).stderr


def test_pages_come_from_the_binary_under_a_strict_policy(serve):
    anyone = serve().anyone
    for path in ["/", "/admin", "/s/pilot", "/s/pilot/results"]:
        page = anyone.get(path)
        assert page.status == 200 and "default-src 'self'" in page.headers["Content-Security-Policy"]
        assets = re.findall(r'(?:href|src)="(?:\.\./)*([^"]+)"', page.text)
        assert [anyone.get("/" + asset).status for asset in assets] == [200] * 3
    assert anyone.get("/s/pilot/").headers["Location"] == "../pilot"
    assert anyone.get("/s/other").status == 404
    assert anyone.get("/assets/..%2F..%2Fhustings.db").status == 404
    assert anyone.get("/healthz").status == 200
    assert anyone.get("studies").json == {"studies": []}
