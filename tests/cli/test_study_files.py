import pytest

from tests.support.program import ROOT, run

GOOD = """[study]
id = "pilot"

[[models]]
name = "alpha"
api = "practice"

[[models]]
name = "beta"
api = "openai"
base_url = "http://127.0.0.1:1/v1"
model = "beta-1"
"""


def in_study(line):
    return GOOD.replace("\n\n", f"\n{line}\n", 1)


def test_init_writes_a_study_that_passes_check_and_overwrites_nothing(tmp_path):
    run("init", cwd=tmp_path)
    assert run("check", "study.toml", cwd=tmp_path).stdout.count("ok ") == 2
    assert "exists already" in run("init", cwd=tmp_path, code=2).stderr


EXAMPLES = sorted(path for path in (ROOT / "config" / "examples").glob("*.toml") if path.name != "providers.toml")


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_the_examples_are_valid(example):
    assert "valid" in run("check", example, "--offline").stderr


def test_a_file_from_windows_and_a_population_beside_it_are_read(tmp_path):
    (tmp_path / "people.csv").write_text("Country;Weight\nUS;0,8\nUK;0,2\n")
    (tmp_path / "study.toml").write_text("\ufeff" + in_study('population = "people.csv"'), newline="\r\n")
    assert "weighted to the population" in run("check", tmp_path / "study.toml", "--offline").stderr
    (tmp_path / "people.csv").write_text("country,weight\nUSA,1\n")
    assert "unknown country 'USA'; did you mean 'US'?" in run("check", tmp_path / "study.toml", code=2).stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (in_study("min_turn = 2"), "line 3: study.min_turn is an unknown key; did you mean 'min_turns'?"),
        (in_study('min_turns = "2"'), "line 3: study.min_turns must be a number"),
        (in_study("conversations = -1"), "line 3: study.conversations must be from 0"),
        (in_study("conversations = 0"), "panel.size must be 1 or more, since with study.conversations = 0"),
        (in_study("min_turns = 5\nmax_turns = 4"), "must be at least min_turns"),
        (in_study("title = Pilot"), "line 3: "),
        (GOOD.replace("pilot", "my pilot"), "line 2: study.id must be"),
        (GOOD.replace('"beta"', '"Alpha"'), "line 9: models[2].name repeats"),
        (GOOD.replace('"openai"', '"opnai"'), "line 10: models[2].api must be one of"),
        (GOOD.replace("http://", ""), "line 11: models[2].base_url must be an address"),
        (GOOD.replace("[[models]]", "[[model]]"), "did you mean 'models'?"),
        (GOOD + "compete = false", "at least two that compete"),
        (GOOD + 'api_key_env = "sk-abc"', "not the key itself"),
        (GOOD + 'headers = { Authorization = "Bearer x" }', "use api_key_env"),
        (GOOD + 'headers = { X = "a\\r\\nB: c" }', "values of one line"),
        (GOOD + "parameters = { max_tokens = 9 }", "must not set 'max_tokens'"),
        (GOOD + "spend_cap = 1", "needs input_price and output_price"),
        (GOOD + "[spending]\nstudy = 5", "spending.participant must be given"),
        (GOOD + '[texts]\nsned = "Go"', "did you mean 'send'?"),
        (GOOD + '[fit]\nstrata = ["age=99"]', "unknown age '99'"),
        (GOOD + '[[attributes]]\nname = "x"\nlevels = ["NA"]', "stands for a missing value"),
        (GOOD + '[[attributes]]\nname = "winner"\nlevels = ["a"]', "is taken by a column"),
        (GOOD + "x = " + "[" * 5000, "line 13: "),
        (GOOD + "x." * 100_000 + "y = 1", "line 13: "),
        (GOOD + "[" + "x." * 100_000 + "y] # =", "line 13: "),
        (GOOD + "#" * 2_000_000, "larger than"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_broken_study_file_names_the_place_and_cause_and_changes_nothing(tmp_path, text, message):
    (tmp_path / "study.toml").write_text(text)
    refusal = run("serve", "study.toml", "--data", "data", "--port", 0, cwd=tmp_path, code=2).stderr
    assert refusal.startswith("hustings: study.toml") and message in refusal
    assert not (tmp_path / "data").exists()
