"""A table gives the same result in every format and encoding, and in any number of files."""

import bz2
import functools
import gzip
import io
import json
import lzma
import subprocess
import tarfile
import zipfile

import pytest

from tests.support import label_files
from tests.support.program import BINARY, fit, run, study_text
from tests.support.vote_files import (
    HEADER,
    WITH_DUCKDB,
    as_csv,
    as_gzip,
    as_json_lines,
    as_parquet,
    as_workbook,
    as_zip,
    some_votes,
)

ROWS = some_votes()
VOTES = [HEADER, *ROWS]
LABELS = [label_files.HEADER, *label_files.some_rows()]
POPULATION = [["age", "weight"], ["18-34", 0.3125], ["55+", 0.6875]]
NOTES = [["Collected", "in spring"], ["by us"]]


def as_tar(parts):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        for name, content in parts.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return out.getvalue()


FORMATS = {
    "gzip": lambda rows: as_gzip(as_csv(rows)),
    "gzips joined": lambda rows: as_gzip(as_csv(rows[:2])) + as_gzip(as_csv(rows[2:])),
    "JSON Lines in gzip": lambda rows: as_gzip(as_json_lines(rows)),
    "zip from a Mac": lambda rows: as_zip({"d/": "", "d/données.csv": as_csv(rows), "__MACOSX/d/._données.csv": "\0"}),
    "zip with notes": lambda rows: as_zip({"README": "Hello", "logo.png": b"\x89PNG\0", "t.csv": as_csv(rows)}),
    "tar.gz": lambda rows: as_gzip(as_tar({"t.csv": as_csv(rows)})),
    "Excel's workbook": lambda rows: as_workbook({"Notes": NOTES, "Données": [["Title"], [], *rows], "Empty": []}),
    "pandas' workbook": lambda rows: as_workbook({"Sheet1": rows}, inline=True),
    "formulas": lambda rows: as_workbook({"S": [[("=Z99", cell) if cell else cell for cell in row] for row in rows]}),
    "workbook in a zip": lambda rows: as_zip({"book.xlsx": as_workbook({"Sheet1": rows})}),
    "Parquet": lambda rows: as_parquet(as_json_lines(rows)),
}


@pytest.fixture
def save(tmp_path):
    def save_file(content, name="table"):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return save_file


def boards(*arguments, **options):
    return fit(*arguments, "--by", "age", **{"env": WITH_DUCKDB, **options})["axes"]


def figures(*arguments, **options):
    result = label_files.cohesion(*arguments, "--by", "age", "--shuffles", 40, env=WITH_DUCKDB, **options)
    return {key: value for key, value in result.items() if key != "warnings"}


def refusal(*arguments, **options):
    return run("fit", *arguments, code=2, **{"env": WITH_DUCKDB, **options}).stderr


@functools.cache
def clean_boards():
    return boards("-", stdin=as_csv(VOTES).decode())


@pytest.mark.parametrize("name", FORMATS)
def test_votes_labels_and_a_population_are_read_in_each_format(save, name):
    pack = FORMATS[name]
    plain = boards(save(as_csv(VOTES), "v.csv"), "--population", save(as_csv(POPULATION), "p.csv"))
    assert plain["overall"]["strata"]["age=55+"]["population_share"] == 0.6875
    assert boards(save(pack(VOTES), "it's [a] #1"), "--population", save(pack(POPULATION), "p")) == plain
    assert figures(save(pack(LABELS))) == figures(save(as_csv(LABELS), "l.csv"))


@pytest.mark.parametrize("name", ["gzip", "zip with notes", "pandas' workbook", "Parquet"])
def test_each_may_come_on_standard_input_and_leaves_no_file_behind(tmp_path, name):
    environment = {**WITH_DUCKDB, "TMPDIR": str(tmp_path)}
    done = subprocess.run(
        [BINARY, "fit", "-"], input=FORMATS[name](VOTES), capture_output=True, env=environment, cwd=tmp_path
    )
    assert b"48 rows read, 48 used" in done.stderr and list(tmp_path.iterdir()) == []


def test_a_study_keeps_its_workbook_of_weights_as_text(save, tmp_path, start):
    save(FORMATS["Excel's workbook"](POPULATION), "people.xlsx")
    models = [{"name": name, "api": "practice"} for name in "xy"]
    attributes = [{"name": "age", "levels": ["18-34", "55+"]}]
    save(study_text(models, {"population": "people.xlsx"}, attributes=attributes).encode(), "study.toml")
    server = start("serve", tmp_path / "study.toml")
    assert "55+,0.6875" in server.study.get("design").ok()["population"]


def test_parquet_without_duckdb_says_how_to_get_it(save, tmp_path):
    message = refusal(save(FORMATS["Parquet"](VOTES)), env={"PATH": str(tmp_path)})
    assert "Parquet" in message and "pipx install duckdb-cli" in message


@pytest.mark.parametrize(
    "pack", [as_workbook, lambda parts: as_zip({name: as_csv(rows) for name, rows in parts.items()})]
)
def test_of_several_tables_in_a_file_the_user_names_those_to_read(save, pack):
    path = save(pack({"wave 1": VOTES[:20], "wave 2": [HEADER, *VOTES[20:]], "notes": NOTES}))
    assert "'wave 1', 'wave 2' could each be the table" in refusal(path)
    assert fit(f"{path}#wave 1")["input"]["rows_used"] == 19
    assert boards(f"{path}#wave*") == boards(f"{path}#wave 2", f"{path}#wave 1") == clean_boards()
    assert "has no part 'wave 3', but 'wave 1', 'wave 2', 'notes'" in refusal(f"{path}#wave 3")
    assert f"{path}#notes, line 1: no header" in refusal(f"{path}#notes")


def test_parts_that_are_not_read_are_said_to_be(save):
    warnings = fit(save(FORMATS["zip with notes"](VOTES)))["warnings"]
    assert any("only 't.csv' has the columns that are needed" in each for each in warnings)
    assert "none of 'a', 'b' has the columns" in refusal(save(as_zip({"a": "1", "b": "2"})))


def spoilt(content, at):
    return content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: as_gzip(as_csv(VOTES))[:-9], "cannot be unpacked"),
        (lambda: spoilt(gzip.compress(as_csv(VOTES), 0), -12), "cannot be unpacked (incorrect data check)"),
        (lambda: as_zip({"v.csv": as_csv(VOTES)})[:-30], "cannot be unpacked"),
        (lambda: spoilt(as_zip({"v.csv": as_csv(VOTES)}, zipfile.ZIP_STORED), 200), "cannot be unpacked"),
        (lambda: FORMATS["Parquet"](VOTES)[:-9], "this Parquet file cannot be read"),
        (lambda: as_zip({"[Content_Types].xml": "<"}), "this Excel workbook cannot be read"),
        (lambda: as_workbook({"Sheet1": []}), "the file is empty"),
        (lambda: as_gzip(b""), "the file is empty"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "an old (.xls) or locked Excel workbook"),
        (lambda: as_zip({"mimetype": "x", "content.xml": "x"}), "an OpenDocument file"),
        (lambda: bz2.compress(as_csv(VOTES)), "compressed with bzip2"),
        (lambda: lzma.compress(as_csv(VOTES)), "compressed with xz"),
        (lambda: as_zip({"inner.zip": as_zip({"v.csv": as_csv(VOTES)})}), "packed inside another"),
        (lambda: as_gzip(as_gzip(as_gzip(as_gzip(as_csv(VOTES))))), "packed inside another"),
        (lambda: as_zip({f"{n}.csv": "x" for n in range(1001)}), "more than 1000 files"),
    ],
)
def test_a_damaged_or_unknown_file_is_refused_by_its_cause(save, make, message):
    path = save(make())
    said = refusal(path)
    assert message in said and str(path) in said


def test_a_small_file_cannot_unpack_to_a_huge_one(save):
    header, row = b"model_a,model_b,winner,text\n", b"x,y,tie," + b"z" * (1 << 20) + b"\n"
    assert "more than its limit of 256 MiB" in refusal(save(as_gzip(header) + as_gzip(row) * 300))
    for parts in [{"v.csv": header + row * 300}, {"[Content_Types].xml": row * 300}]:
        assert "more than its limit of 256 MiB" in refusal(save(as_zip(parts)))


@pytest.mark.parametrize("encoding", ["utf-16", "UTF-16BE", "windows-1252", "macintosh", "gb18030"])
def test_a_named_encoding_is_read(save, encoding):
    def encoded(rows):
        return as_csv(rows).decode().encode(encoding)

    flags = ["--encoding", encoding]
    assert boards(save(encoded(VOTES)), *flags) == boards(save(as_gzip(encoded(VOTES)), "gz"), *flags) == clean_boards()
    assert figures(save(encoded(LABELS)), *flags) == figures(save(as_csv(LABELS), "l.csv"))


def test_an_encoding_may_be_one_files_own(save):
    population = save("age\tweight\n18-34\t1\n55+\t3\n".encode("utf-16"), "people.txt")
    votes = save(as_csv(VOTES))
    assert "people.txt, line 1: this is not UTF-8" in refusal(votes, "--by", "age", "--population", population)
    board = boards(votes, "--population", population, "--encoding", f"{population}=utf-16")["overall"]
    assert board["strata"]["age=55+"]["population_share"] == 0.75


def test_no_character_is_lost_between_the_blocks_of_a_long_file(save):
    text = "model_a,model_b,winner,note\n" + f"😀é,y,tie,{'😀' * 997}\n" * 900
    result = fit(save(text.encode("utf-16")), "--encoding", "utf-16")["axes"]["overall"]
    assert result["votes"] == 900 and {row["model"] for row in result["strata"]["all"]["models"]} == {"😀é", "y"}


def test_a_wrong_encoding_is_refused(save):
    path = save(b"model_a,model_b,winner\nx,y,tie\nx,\x81,tie\n")
    assert "line 3: this is not windows-1252 text" in refusal(path, "--encoding", "windows-1252")
    assert "there is no encoding 'ansi-ish'" in refusal(path, "--encoding", "ansi-ish")


def test_several_files_are_one_table_whatever_their_layouts(save, tmp_path):
    other = [
        ["age", "left", "right", "winner", "worker"],
        *([age, a, b, w, float(p)] for a, b, w, p, age in ROWS[15:31]),
    ]
    parts = [as_csv(VOTES[:16]), as_gzip(as_csv(other)), as_json_lines([HEADER, *ROWS[31:]])]
    paths = [save(part, f"wave{n}") for n, part in enumerate(parts)]
    assert boards(*paths) == boards(tmp_path / "wave*") == clean_boards()
    assert fit(*paths)["input"]["rows_read"] == 48
    assert "wave0 is named twice" in refusal(paths[0], tmp_path / "wave*")
    assert "--draws would overwrite" in refusal(tmp_path / "wave*", "--draws", paths[1])
    assert "give the study an id" in run("import", *paths, "--data", tmp_path / "data", code=2).stderr
    run("import", *paths, "--id", "waves", "--data", tmp_path / "data")
    run("report", *paths, "--no-fragility", "--out", tmp_path / "report.html")
    assert "wave0 and 2 more" in (tmp_path / "report.html").read_text()
    assert "late, line 2: unknown outcome" in refusal(*paths, save(b"model_a,model_b,winner\nx,y,?\n", "late"))


def test_labels_and_a_population_may_be_in_several_files_too(save, tmp_path):
    halves = [save(as_csv(LABELS[:30]), "l1"), save(as_json_lines([LABELS[0], *LABELS[30:]]), "l2")]
    assert figures(*halves) == figures(save(as_csv(LABELS)))
    for n in (1, 2):
        save(as_csv([POPULATION[0], POPULATION[n]]), f"p{n}")
    board = boards(save(as_csv(VOTES)), "--population", tmp_path / "p?")["overall"]
    assert board["strata"]["age=55+"]["population_share"] == 0.6875


NESTED = [
    {
        "user_id": person,
        "chat": {f"m{n}-{k}": {"text": "…"} for k in range(60)},
        "data": {
            "model": a,
            "siblings": [b],
            "both": [a, b],
            "rating": {"model_a": 1, "tie": 0, "model_b": -1}[winner],
        },
        "user": {"profile": {"age": age}} if age else None,
    }
    for n, (a, b, winner, person, age) in enumerate(ROWS)
]
DOTTED = ["--column=winner=data.rating", "--column=age=user.profile.age", "--outcome=1=a,0=tie,-1=b"]


@pytest.mark.parametrize("models", [("data.model", "data.siblings"), ("data.both.0", "data.both.1")])
def test_nested_fields_are_read_by_dotted_names(save, models):
    flags = [*DOTTED, f"--column=model_a={models[0]}", f"--column=model_b={models[1]}"]
    lines = "\n".join(json.dumps(record | {"chat": None}) for record in NESTED).encode()
    assert boards(save(json.dumps(NESTED, indent=1).encode()), *flags) == clean_boards()
    assert boards(save(as_parquet(lines)), *flags) == clean_boards()


def test_a_nested_field_that_cannot_be_read_is_explained(save):
    path = save(json.dumps([record | {"chat": None} for record in NESTED]).encode())
    assert "'data.model', 'data.siblings'" in refusal(path)
    flags = [*DOTTED, "--by=age", "--column=model_a=data.model"]
    assert "did you mean 'data.siblings'?" in refusal(path, *flags, "--column=model_b=data.sibling")
    assert "is a list of several, where one is needed" in refusal(path, *flags, "--column=model_b=data.both")


def test_the_rows_may_be_a_list_inside_one_object(save):
    records = [json.loads(line) for line in as_json_lines(VOTES).splitlines()]
    path = save(json.dumps({"total": 48, "page": {"rows": records, "links": [{"model_a": "x"}]}}).encode())
    assert "add '#page.rows' to the file's name" in refusal(path)
    assert boards(f"{path}#page.rows") == clean_boards()
    assert "there is no list 'rows'" in refusal(f"{path}#rows")


def test_nested_labels_are_read_by_dotted_names(save):
    records = [
        {"task": {"id": item}, "rater": rater, "result": [{"value": {"choices": [label]}}], "age": age}
        for item, rater, label, age in LABELS[1:]
    ]
    flags = ["--column=item_id=task.id", "--column=label=result.0.value.choices"]
    assert figures(save(json.dumps(records).encode()), *flags) == figures(save(as_csv(LABELS), "l.csv"))


def test_cells_merged_down_a_column_all_have_its_value(save):
    """pandas writes a repeated index so."""
    rows = [[f"p{n // 3}", "ant", "bee", "ab"[n % 5 // 3]] for n in range(30)]
    header = ["participant_id", "model_a", "model_b", "winner"]
    merged = [header, *([row[0] if n % 3 == 0 else None, *row[1:]] for n, row in enumerate(rows))]
    book = as_workbook({"S": merged}, merged=[f"A{y}:A{y + 2}" for y in range(2, 32, 3)])
    assert fit(save(book))["axes"] == fit(save(as_csv([header, *rows]), "plain"))["axes"]
    assert "the voter is blank in 20 of the rows" in run("fit", save(as_workbook({"S": merged}))).stderr


def test_a_part_is_read_once_whatever_else_shares_its_name(save):
    path = save(as_zip({"v.csv": as_csv(VOTES), "old/v.csv": as_csv(VOTES), "a/w.csv": "1", "b/w.csv": "2"}))
    assert boards(f"{path}#v.csv") == boards(save(as_csv(VOTES), "plain"))
    assert "could be any of 'a/w.csv', 'b/w.csv'" in run("fit", f"{path}#w.csv", code=2).stderr
    single = save(as_zip({"d/v.csv": as_csv(VOTES)}), "single")
    assert "named twice" in run("fit", f"{single}#d/v.csv", single, code=2).stderr


def test_a_file_that_is_marked_as_utf8_is_not_read_in_another_encoding(save, tmp_path):
    text = "model_a,model_b,winner\nMéxico,bee,a\n"
    files = [save(text.encode("cp1252"), "old"), save(text.encode("utf-8-sig"), "new")]
    assert "new: this file is marked as UTF-8" in run("fit", *files, "--encoding", "cp1252", code=2).stderr
    board = fit(*files, "--encoding", "./old=cp1252", cwd=tmp_path)["axes"]["overall"]["strata"]["all"]
    assert [(each["model"], each["votes"]) for each in board["models"]] == [("México", 2), ("bee", 2)]


def test_a_populations_weight_can_be_nested(save):
    nested = json.dumps([{"age": age, "n": {"adults": weight}} for age, weight in POPULATION[1:]]).encode()
    votes = save(as_csv(VOTES))
    assert boards(votes, "--population", save(nested, "nested"), "--column", "weight=n.adults") == boards(
        votes, "--population", save(as_csv(POPULATION), "plain")
    )


@pytest.mark.parametrize("shape", ["question", "qid", "id", "beside its own id", "messages"])
def test_a_shared_prompt_is_found_in_any_usual_shape(save, shape):
    def votes(prompt):
        rows = [
            {"model_a": "ant", "model_b": "bee", "winner": "ab"[n // 10 % 3 // 2], "judge": n % 10} for n in range(120)
        ]
        return save(json.dumps([row | prompt(n) for n, row in enumerate(rows)]).encode())

    shapes = {
        "beside its own id": lambda n: {"conversation_id": n, "prompt": f"Why {n // 10}?"},
        "messages": lambda n: {"prompt": [{"role": "user", "content": f"Why {n // 10}?"}]},
    }
    expected = fit(votes(lambda n: {"question_id": n // 10}))["axes"]
    assert expected["overall"]["shared"]["conversations"] == 12
    assert fit(votes(shapes.get(shape, lambda n: {shape: n // 10})))["axes"] == expected


def test_a_band_as_r_writes_it_is_a_level(save):
    rows = [["model_a", "model_b", "winner", "age"], ["ant", "bee", "a", "[18,35]"], ["ant", "bee", "b", "(35,55]"]]
    assert "age=[18,35]" in boards(save(as_csv(rows)))["overall"]["strata"]
