"""No two processes write to one database at once, since SQLite before 3.51.3 can then lose what was committed."""

import fcntl
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

from tests.support.labelling import annotate, study_with
from tests.support.panels import transcript
from tests.support.program import ROOT, run


def bytes_of(folder):
    """An empty WAL is made by whoever opens the database, and holds nothing."""
    paths = [folder / "hustings.db", folder / "hustings.db-wal"]
    return [path.read_bytes() if path.exists() else b"" for path in paths]


def test_while_one_process_has_its_turn_no_other_changes_the_database(serve, provider, tmp_path):
    server = study_with(serve, provider, 1, panel={"size": 1})
    server.expects_errors = True
    server.set_state("closed")
    server.board()
    (tmp_path / "votes.csv").write_text("model_a,model_b,winner\nx,y,tie\n")
    (tmp_path / "talks.jsonl").write_text(json.dumps(transcript(1)))
    new, old = tmp_path / "new", tmp_path / "old"
    for folder in new, old:
        folder.mkdir()
    with closing(sqlite3.connect(old / "hustings.db")) as db:
        db.executescript((ROOT / "schema" / "001_studies.sql").read_text())
        db.executescript("PRAGMA user_version = 1; PRAGMA journal_mode = WAL")
    commands = [
        ("annotate", "pilot", "--data", server.data),
        ("admin", "add", "analyst", "--data", server.data),
        ("backup", "--data", server.data),
        ("export", "pilot", "--out", tmp_path / "export", "--data", server.data),
        ("import", tmp_path / "votes.csv", "--data", server.data),
        ("transcripts", tmp_path / "talks.jsonl", "--study", "pilot", "--data", server.data),
        ("admin", "add", "first", "--data", new),  # This one would create its database.
        ("admin", "list", "--data", old),  # This one would migrate it.
    ]

    with ExitStack() as locks, ThreadPoolExecutor(len(commands)) as pool:
        for folder in server.data, new, old:
            fcntl.flock(locks.enter_context((folder / "writing.lock").open("a")), fcntl.LOCK_EX)
        before = [bytes_of(folder) for folder in (server.data, new, old)]
        waiting = [pool.submit(run, *command, code=1) for command in commands]
        run(
            "report", "pilot", "--private", "--out", tmp_path / "report.html", "--data", server.data
        )  # Reading needs no turn.
        assert server.study.put("published", {"published": True}).problem == (503, "busy")
        assert all("busy" in each.result().stderr for each in waiting)
        assert [bytes_of(folder) for folder in (server.data, new, old)] == before

    assert annotate(server)["job"]["labelled"] == 1
    server.study.put("published", {"published": True}).ok()
    assert server.sql("PRAGMA integrity_check") == [("ok",)]
