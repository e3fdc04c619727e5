"""Prolific's demographic export, set beside the answers given here."""

import csv
import io

import pytest

from tests.support.program import pick
from tests.support.prolific import new_id

US, UK = ({"Country of residence": name} for name in ["United States", "United Kingdom"])


@pytest.fixture
def server(serve_on_prolific):
    return serve_on_prolific(recruitment={"check": "none"}, token="")


def upload(server, text):
    return server.study.put("demographics", text if isinstance(text, bytes) else text.encode())


def mismatches(server):
    found = server.study.get("demographics").ok()["mismatches"]
    return [pick(each, "recruitment_id", "attribute", "ours", "theirs") for each in found]


def test_only_real_differences_are_mismatches_and_our_answers_stay_in_use(server, recruit, prolific):
    for theirs, ours in [
        (US | {"Age": "34", "U.s. political affiliation": "Democrat"}, ("US", "18-34", None, "Democrat")),
        (UK | {"Age": "35", "Political affiliation (uk)": "Green Party"}, ("UK", "35-54", None, "Green")),
        ({"Age": "55", "Ethnicity simplified": "Mixed"}, ("UK", "55+", "Other", None)),
        ({"Age": "DATA_EXPIRED", "Ethnicity simplified": "Prefer not to say"}, (None, "55+", "Asian", None)),
        ({"Age": "CONSENT_REVOKED", "Country of residence": "Ireland"}, ("UK", "55+", None, None)),
    ]:
        recruit(server, theirs, **dict(zip(["country", "age", "ethnicity", "politics"], ours, strict=True)))
    differs = recruit(server, US | {"Age": "54", "Language": "Tok Pisin"}, country="UK", age="55+").converse()
    differs.submission.set("AWAITING REVIEW")
    prolific.start_submission(demographics={"Age": "20"})

    for _ in range(2):
        imported = upload(server, prolific.export()).ok()
    assert pick(imported, "rows", "matched") == (7, 6)
    assert len(imported["notes"]) == 1 and "Ireland" in imported["notes"][0]
    counts = [tuple(each.values()) for each in imported["demographics"]["attributes"]]
    assert counts == [("country", 3, 1), ("age", 4, 1), ("ethnicity", 1, 0), ("politics", 2, 0)]
    name = differs.submission.participant
    assert mismatches(server) == [(name, "country", "UK", "US"), (name, "age", "55+", "35-54")]
    assert server.dossier(differs)["person"]["attributes"] == {"country": "UK", "age": "55+"}
    assert len(server.study.get("reconciliation").ok()["approve"]) == 1
    assert b"Tok Pisin" not in server.stored_bytes() and b"Ireland" not in server.stored_bytes()


def test_the_export_is_read_as_a_spreadsheet_saves_it(server, recruit, prolific):
    person = recruit(server, {"Age": "60", "Language": 'Français; "un peu",\nanglais'}, age="18-34")
    header, *rows = csv.reader(io.StringIO(prolific.export()))
    for delimiter, encoding in [(";", "utf-8-sig"), ("\t", "utf-8"), (",", "utf-8")]:
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows([cell.upper() for cell in row[::-1]] for row in [header, *rows])
        assert pick(upload(server, text.getvalue().encode(encoding)).ok(), "rows", "matched") == (1, 1)
        assert mismatches(server) == [(person.submission.participant, "age", "18-34", "55+")]


def test_a_wrong_file_names_its_fault_and_changes_nothing(server, recruit, prolific):
    recruit(server, {"Age": "60"}, age="18-34")
    last = prolific.start_submission()
    export = prolific.export()
    for file, words in [
        ("", "empty"),
        ("model_a,model_b,winner\nx,y,tie\n", "Participant id"),
        (b"PK\x03\x04" + bytes(60), "CSV"),
        (export.replace(f"{last.participant},ACTIVE", f"{last.participant},DONE"), "line 3"),
        (export.replace(last.participant, "6.1E+23"), "line 3"),
        (f"Submission id,Participant id,Status\n{new_id()},{new_id()},AWAITING REVIEW\n", "another study"),
    ]:
        answer = upload(server, file)
        assert answer.problem == (422, "invalid_file") and words in answer.json["detail"], answer.text
    assert pick(server.study.get("demographics").ok(), "imported_at", "mismatches") == (None, [])
    assert server.study.get("reconciliation").ok()["synced_at"] is None


def test_revoked_or_erased_answers_do_not_come_back(server, recruit, prolific):
    returned, erased = (recruit(server, {"Age": "60"}, age="18-34") for _ in range(2))
    upload(server, prolific.export())
    assert len(mismatches(server)) == 2
    returned.submission.set("RETURNED")
    erased.withdraw()
    upload(server, prolific.export())
    assert mismatches(server) == [] and server.sql("SELECT * FROM platform_levels WHERE levels != ''") == []


def test_an_older_export_undoes_no_approval_claim_or_return(server, recruit, prolific):
    people = {status: recruit(server).converse() for status in ["APPROVED", "AWAITING REVIEW", "RETURNED"]}
    older = prolific.export()
    for status, person in people.items():
        person.submission.set(status)
    upload(server, prolific.export())
    upload(server, older)
    assert [server.dossier(person)["person"]["recruitment"]["status"] for person in people.values()] == list(people)
    assert server.dossier(people["RETURNED"])["person"]["left_out"] == "submission_returned"


def test_a_large_studys_export_is_taken(server, recruit, prolific):
    recruit(server)
    for _ in range(5000):
        prolific.start_submission(demographics=US | {"Age": "41"}).set("RETURNED")
    assert len(prolific.export()) > 2**19
    assert pick(upload(server, prolific.export()).ok(), "rows", "matched") == (5001, 1)
