"""Making, checking and copying a study in the console."""

import tomllib

import pytest

from tests.support.program import pick, run, study_text, toml_text
from tests.support.provider import Provider, error

PRACTICE = [{"name": "first", "api": "practice"}, {"name": "second", "api": "practice"}]
AWKWARD = [
    "He said \"no\" \\ and 'left' \"\"\" ''' # not a comment",
    "\nstarts and ends with a new line\n",
    "two\nlines\twith a tab, a trailing space \nand a backslash\\",
    'ends in quotes\n""',
    "Kiswahili, 中文, עברית, 🙂, \u2028, \x7f and \x1b",
    "[[models]]\nname = 'smuggled'",
]
POPULATION = "region,weight\nCoast,1\nRift,3\n"
REGION = {"name": "region", "levels": ["Coast", {"level": "Rift", "label": "Rift Valley"}]}


@pytest.fixture
def console(start, provider, tmp_path):
    """An empty server, which may reach the stand-in provider with one key."""
    connection = {"name": "house", "api": "openai", "base_url": provider.url, "api_key_env": "HOUSE_KEY"}
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "providers.toml").write_text(toml_text({"providers": [connection]}))
    return start("serve", env={"HOUSE_KEY": "house-k3y", "OTHER_KEY": "other-k3y"})


def check(server, **body):
    return server.admin.post("admin/study-checks", body).ok()


def settings_with(models=PRACTICE, study=None, **tables):
    return tomllib.loads(study_text(models, study, **tables))


def house_models(server):
    connection = server.admin.get("admin/providers").ok()["connections"][0]["settings"]
    return [{"name": name, "model": f"{name}-1", **connection} for name in ["alpha", "beta"]]


def test_the_template_becomes_an_unpublished_draft_that_admits_nobody(console):
    template = console.admin.get("admin/study-template").ok()
    file = template["file"].replace('"my-study"', '"pilot"\nstate = "open"\npublished = true')
    entry = console.admin.post("admin/studies", {"file": file}).ok()
    assert pick(entry, "state", "published", "version", "frozen_version") == ("draft", False, 1, None)
    assert console.study.get("design").ok()["file"] == file
    assert console.consent().problem == (409, "study_not_open")
    assert console.admin.post("admin/studies", {"file": file}).problem == (409, "id_taken")
    console.stop()
    console.start()
    assert console.summary()["state"] == "draft"


@pytest.mark.parametrize("text", AWKWARD)
def test_any_text_survives_the_trip_from_settings_to_file_and_back(console, text):
    parameters = {"temperature": 1.0, "seed": 2**53 + 1, "top_p": 1e-07, "odd key.é": {"stop": [text], "none": {}}}
    settings = settings_with([house_models(console)[0], PRACTICE[1]])
    settings["models"][0] |= {"system_prompt": text, "parameters": parameters}
    settings["study"] |= {"consent": text, "debrief": text, "topics": [text, "Plain"]}
    settings["texts"] = {"send": text}
    written = check(console, settings=settings)
    assert written["problem"] is None and tomllib.loads(written["file"]) == settings
    assert isinstance(tomllib.loads(written["file"])["models"][0]["parameters"]["temperature"], float)
    read = check(console, file=written["file"])
    assert read["settings"] == settings and read["design"]["preview"]["texts"]["send"] == text
    assert tomllib.loads(check(console, settings=read["settings"])["file"]) == settings


def test_windows_line_endings_are_no_change(console):
    file = study_text(PRACTICE) + '[texts]\nsend = """one\ntwo"""\n'
    console.admin.post("admin/studies", {"file": file}).ok()
    assert check(console, file=file.replace("\n", "\r\n"), study="pilot")["changes"] == []


def test_a_whole_design_runs_the_same_as_a_downloaded_file(console, tmp_path):
    county = {"name": "county", "levels": [{"level": "Nakuru", "when": {"region": "Rift"}}, "Elsewhere"]}
    settings = settings_with(
        study={"language": "sw", "population": "people.csv", "topics": ["Chakula", "Safari"], "conversations": 2},
        axes=[{"name": "jumla", "label": "Jumla", "question": "Ipi bora?"}],
        attributes=[REGION, county],
        quotas=[{"stratum": "region=Rift", "places": 3}],
        pay={"currency": "KES", "reward": 450.5},
    )
    assert console.admin.post("admin/studies", {"settings": settings, "population": POPULATION}).ok()["weighted"]
    design = console.study.get("design").ok()
    assert pick(design, "settings", "population") == (settings, POPULATION)
    assert design["effective"]["study"]["max_turns"] == 20
    assert check(console, settings=design["effective"], population=POPULATION)["design"]["preview"] == design["preview"]

    console.set_state("open")
    page = console.anyone.get("studies/pilot").ok()
    assert page == {**design["preview"], "state": "open"}
    assert page["attributes"][1]["levels"][0]["when"] == {"region": "Rift"}
    assert {console.join().start().view["topic"] for _ in range(2)} == {"Chakula", "Safari"}

    (tmp_path / "download.toml").write_text(design["file"])
    (tmp_path / "people.csv").write_text(design["population"])
    run("check", "--offline", tmp_path / "download.toml")
    console.stop()
    console.start(tmp_path / "download.toml")
    assert console.summary()["version"] == 1


def test_a_problem_names_its_line_and_stores_nothing(console):
    good = (
        '[study]\nid = "pilot"\n\n[[models]]\nname = "a"\napi = "practice"\n[[models]]\nname = "b"\napi = "practice"\n'
    )
    for file, line, words in [
        (good.replace("\n\n", "\nmin_turn = 2\n"), 3, "min_turns"),
        (good.replace("\n\n", '\ntitle = "unclosed\n'), 3, ""),
        (good.replace('"b"', '"a"'), 8, "name"),
        (good + '[[quotas]]\nstratum = "age=56+"\nplaces = 1\n', 11, "55+"),
        (good + "[pay]\nreward = 3.005\n", 11, "two decimal places"),
        (good + '[quality]\njudge = "a"\n', 11, "compete = false"),
    ]:
        checked = check(console, file=file)
        assert (checked["problem"]["line"], checked["design"]) == (line, None) and words in checked["problem"][
            "message"
        ]
        assert console.admin.post("admin/studies", {"file": file}).problem == (422, "invalid_design")
    assert check(console, file=good)["problem"] is None
    for body in [{}, {"file": good, "settings": {}}]:
        assert console.admin.post("admin/study-checks", body).problem == (422, "invalid_value")
    assert console.admin.get("admin/studies").ok() == {"studies": []}


def test_settings_that_no_file_can_hold_are_a_problem_and_not_an_error(console):
    for study in [{"title": None}, {"topics": ["One", None]}, {"conversations": 2**63}, {"id": ["pilot"]}]:
        settings = {"study": {"id": "pilot", **study}, "models": PRACTICE}
        checked = check(console, settings=settings)
        assert checked["problem"] or study == {"title": None}, study


def test_the_console_cannot_name_another_address_key_or_file(console, provider, tmp_path):
    elsewhere = Provider()
    alpha, beta = house_models(console)
    (tmp_path / "private.csv").write_text(POPULATION)
    console.admin.post("admin/studies", {"settings": settings_with([alpha, beta])}).ok()
    try:
        for change in [
            {"base_url": elsewhere.url},
            {"base_url": elsewhere.url, "retired": True},
            {"base_url": elsewhere.url, "compete": False},
            {"base_url": provider.url + "/other"},
            {"api_key_env": "OTHER_KEY"},
            {"api_key_env": "HUSTINGS_ADMIN_TOKEN"},
            {"api": "anthropic"},
            {"headers": {"X-Route": "other"}},
            {"ca_file": str(tmp_path / "private.csv")},
        ]:
            models = [alpha, beta, {**alpha, "name": "gamma", **change}]
            settings = settings_with(models, {"id": "other"})
            assert "no file on the server lists" in check(console, settings=settings)["problem"]["message"], change
            assert console.admin.post("admin/studies", {"settings": settings}).problem == (422, "invalid_design")
            assert console.amend(models=models).problem == (422, "invalid_design")
        for path in [str(tmp_path / "private.csv"), "../private.csv"]:
            checked = check(console, settings=settings_with(study={"population": path}, attributes=[REGION]))
            assert "uploaded" in checked["problem"]["message"]
        console.study.post("model-checks")
        assert elsewhere.calls == []
    finally:
        elsewhere.close()
    assert {call.headers["authorization"] for call in provider.calls} == {"Bearer house-k3y"}
    assert "k3y" not in console.admin.received + console.study.received and b"k3y" not in console.stored_bytes()


def test_trying_the_models_says_which_fail(console, provider):
    provider.script("beta-1", error(401))
    console.admin.post("admin/studies", {"settings": settings_with(house_models(console))})
    alpha, beta = console.study.post("model-checks").ok()["models"]
    assert (alpha["ok"], beta["ok"]) == (True, False) and "HOUSE_KEY" in beta["advice"]


def test_a_copy_is_a_draft_without_the_originals_people_codes_or_retired_models(serve_on_prolific, recruit):
    server = serve_on_prolific({"published": True}, {"gamma": {"retired": True}}, codes={"completed": "DONE1"})
    recruit(server).converse()
    copy = server.study.post("copies", {"id": "again", "title": "Second wave"}).ok()
    assert pick(copy, "title", "state", "published", "frozen_version") == ("Second wave", "draft", False, None)
    assert copy["participants"]["total"] == 0 and [model["name"] for model in copy["models"]] == ["alpha", "beta"]
    assert set(copy["completion_codes"].values()).isdisjoint(server.study.get("").ok()["completion_codes"].values())
    assert pick(server.admin.of_study("again").get("recruitment").ok(), "entry", "platform_study") == ("prolific", None)
    assert server.study.post("copies", {"id": "again"}).problem == (409, "id_taken")
    assert server.study.post("copies", {"id": "no spaces"}).problem == (422, "invalid_design")


def test_only_admins_uploads_may_be_large(console):
    file = study_text(PRACTICE) + "# padding\n" * 60_000
    assert console.admin.post("admin/studies", {"file": file}).status == 201
    assert console.anyone.post("admin/studies", {"file": file}).problem == (401, "unauthorized")
    assert console.admin.post("admin/studies", {"file": file * 2}).problem == (422, "invalid_design")
    assert console.study.post("copies", {"id": "again", "title": file}).problem == (413, "too_large")
    assert console.study.put("demographics", b"\n" * (16 * 2**20 + 1)).problem == (413, "too_large")
    # More than are taken at once, so none of them may have kept its turn.
    for _ in range(10):
        assert check(console, file=file)["problem"] is None
