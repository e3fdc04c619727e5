"""Our record against Prolific's list: the right people are listed, for the right amount, once."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.program import pick, run
from tests.support.prolific import CHILD_STUDY
from tests.support.provider import error

PAY = {"reward": 3, "bonus": 0.25, "bonus_per_conversation": 0.1, "screened_out": 0.14}
NO_OLD = [{"stratum": "age=55+", "places": 0}]


def id_of(person):
    return person.submission.participant


def ends(person, status="AWAITING REVIEW"):
    person.submission.set(status, person.me["completion_code"])
    return person


def sync(server):
    return server.study.post("submission-syncs").ok()


def doubts(due):
    return sorted(pick(each, "recruitment_id", "reason") for each in due["review"])


def make_list(server, kind):
    """Its lines, or none if nobody is due."""
    answer = server.study.post("pay-lists", {"kind": kind})
    if answer.status != 201:
        assert answer.problem == (409, "nothing_to_list")
        return []
    return answer.json["text"].splitlines()


def decide(server, person, **change):
    return server.study.put(f"participants/{server.pseudonym(person)}/pay", change)


@pytest.fixture
def finisher(recruit):
    return lambda server, status="AWAITING REVIEW": ends(recruit(server).converse(), status)


def test_each_kind_of_person_lands_on_the_right_list(serve_on_prolific, recruit, finisher, prolific, provider):
    server = serve_on_prolific(pay=PAY, quotas=NO_OLD, failures={"attempts": 1, "voids_in_a_row": 1})
    done, excluded, erased, codeless = (finisher(server) for _ in range(4))
    server.review(excluded, "excluded")
    erased.withdraw()
    codeless.submission.code = "NOCODE"
    quitter = recruit(server)
    quitter.withdraw()
    review = {
        "returned": finisher(server, "RETURNED"),
        "timed_out": finisher(server, "TIMED-OUT"),
        "rejected": finisher(server, "REJECTED"),
        "not_on_list": finisher(server),
        "failed_checks": ends(recruit(server).be_removed()),
        "unfinished": ends(recruit(server).start()),
        "withdrew": ends(quitter),
        "screened_out": ends(recruit(server, age="55+")),
    }
    del prolific.submissions[review["not_on_list"].submission.id]
    stranger, decliner = prolific.start_submission(), prolific.start_submission()
    server.anyone.post("studies/pilot/declines", {"ticket": server.arrive(decliner.parameters).ok()["ticket"]})
    for submission in [stranger, decliner]:
        submission.set("AWAITING REVIEW", done.me["completion_code"])
    approved = finisher(server, "APPROVED")
    finisher(server, "ACTIVE")
    ends(recruit(server), "RETURNED")
    prolific.start_submission().set("RETURNED")
    let_down = recruit(server).start()
    provider.script("alpha-1", error(500))
    let_down.say()
    ends(let_down)

    due = sync(server)
    expected = [(id_of(person), reason) for reason, person in review.items()]
    assert doubts(due) == sorted([*expected, (stranger.participant, "no_record"), (decliner.participant, "declined")])
    assert due["settled"] == {"listed": 0, "approved": 1, "withheld": 0, "under_way": 1, "nothing_due": 1}
    paid = [done, excluded, erased, codeless, let_down]
    assert [pick(each, "recruitment_id", "amount") for each in due["approve"]] == [(id_of(each), 3) for each in paid]
    assert make_list(server, "approve") == [id_of(each) for each in paid]
    bonuses = [f"{id_of(each)},0.35" for each in [*paid[:4], approved]] + [f"{id_of(let_down)},0.25"]
    assert make_list(server, "bonus") == bonuses


def test_nobody_is_listed_twice_through_a_race_a_crash_and_prolifics_approval(serve_on_prolific, finisher):
    server = serve_on_prolific(pay=PAY)
    early = [finisher(server) for _ in range(3)]
    with ThreadPoolExecutor(6) as pool:
        lines = [
            line for made in pool.map(lambda kind: make_list(server, kind), ["approve", "bonus"] * 3) for line in made
        ]
    assert sorted(lines) == sorted([*map(id_of, early), *(f"{id_of(person)},0.35" for person in early)])
    server.kill()
    server.start()
    ends(early[0], "APPROVED")
    late = finisher(server)
    assert [make_list(server, "approve"), make_list(server, "bonus")] == [[id_of(late)], [f"{id_of(late)},0.35"]]
    assert make_list(server, "approve") == make_list(server, "bonus") == []
    due = server.study.get("reconciliation").ok()
    assert pick(due["settled"], "listed", "approved") == (3, 1)
    assert sorted(pick(each, "kind", "people", "amount") for each in due["lists"]) == [
        ("approve", 1, 3),
        ("approve", 3, 9),
        ("bonus", 1, 0.35),
        ("bonus", 3, 1.05),
    ]


def test_a_list_can_be_shown_again_or_discarded(serve_on_prolific, finisher):
    server = serve_on_prolific(pay=PAY)
    person = finisher(server)
    server.study.post("copies", {"id": "other"})
    for kind in ["approve", "bonus"]:
        made = server.study.post("pay-lists", {"kind": kind}).ok()
        path = f"pay-lists/{made['id']}"
        person.withdraw()
        assert server.admin.of_study("other").delete(path).problem == (404, "not_found")
        assert server.study.get(path).ok() == made
        assert [server.study.delete(path).status for _ in range(2)] == [200, 404]
        assert server.audit()[-1][1:] == ("pay_list_discarded", f"list {made['id']}")
        assert make_list(server, kind) == made["text"].splitlines()


def test_a_return_after_finishing_drops_the_votes_and_is_paid_only_by_decision_and_once(serve_on_prolific, finisher):
    server = serve_on_prolific(pay=PAY)
    person = finisher(server)
    assert len(sync(server)["approve"]) == 1 and server.votes() == 1
    ends(person, "RETURNED")
    assert make_list(server, "approve") == make_list(server, "bonus") == []
    assert server.dossier(person)["person"]["left_out"] == "submission_returned"
    assert decide(server, person, decision="pay").ok()["left_out"] == "submission_returned"
    assert [make_list(server, "approve"), make_list(server, "bonus")] == [[], [f"{id_of(person)},3.35"]]
    assert sync(server)["review"] == [] and make_list(server, "bonus") == []
    assert server.votes() == 0
    assert server.review(person, "kept").ok()["left_out"] is None
    sync(server)
    assert server.votes() == 1

    ends(person)
    assert doubts(sync(server)) == [(id_of(person), "paid_by_bonus")] and make_list(server, "approve") == []


@pytest.mark.parametrize("first", ["AWAITING REVIEW", "APPROVED"])
def test_a_second_submission_goes_to_review_and_earns_nothing(serve_on_prolific, finisher, prolific, first):
    server = serve_on_prolific(pay=PAY)
    person = finisher(server)
    assert make_list(server, "approve") == [id_of(person)] and len(make_list(server, "bonus")) == 1
    ends(person, first)
    prolific.start_submission(id_of(person), CHILD_STUDY).set("AWAITING REVIEW", person.me["completion_code"])
    assert doubts(sync(server)) == [(id_of(person), "second_submission")]
    assert make_list(server, "approve") == make_list(server, "bonus") == []


def test_an_id_with_two_submissions_awaiting_review_is_not_approved_in_bulk(serve_on_prolific, finisher, prolific):
    server = serve_on_prolific(pay=PAY)
    person = finisher(server)
    second = prolific.start_submission(id_of(person), CHILD_STUDY)
    second.set("AWAITING REVIEW")
    assert doubts(sync(server)) == [(id_of(person), "second_submission")] and make_list(server, "approve") == []
    second.set("RETURNED")
    assert make_list(server, "approve") == [id_of(person)]


def test_an_admins_decision_overrules_the_rule_and_leaves_the_votes_alone(serve_on_prolific, recruit, finisher):
    server = serve_on_prolific(pay={"reward": 3})
    good, removed = finisher(server), ends(recruit(server).be_removed())
    assert pick(decide(server, good, decision="withhold").ok(), "pay", "left_out") == (
        {"decision": "withhold", "bonus": 0},
        None,
    )
    server.review(removed, "kept")
    assert make_list(server, "approve") == [] and sync(server)["settled"]["withheld"] == 1
    decide(server, removed, decision="pay")
    decide(server, good, decision=None)
    assert make_list(server, "approve") == [id_of(good), id_of(removed)] and server.votes() == 1

    for whole, line in [(4.25, "4.25"), (5.4, "1.15"), (1, None), (5.41, "0.01")]:
        decide(server, good, bonus=whole)
        assert make_list(server, "bonus") == ([f"{id_of(good)},{line}"] if line else [])
    for bonus in [-1, 0.005, "4.25", 1e18]:
        assert decide(server, good, bonus=bonus).problem == (422, "invalid_value")


def test_each_person_gets_the_better_of_the_old_terms_and_the_new(serve_on_prolific, finisher):
    server = serve_on_prolific(pay={"reward": 3, "bonus": 1})
    early = finisher(server)
    server.amend(pay={"bonus": 0.5})
    late = finisher(server)
    assert make_list(server, "bonus") == [f"{id_of(early)},1.00", f"{id_of(late)},0.50"]
    server.amend(pay={"bonus": 1.2})
    assert make_list(server, "bonus") == [f"{id_of(early)},0.20", f"{id_of(late)},0.70"]


def test_screening_is_paid_as_a_bonus_only_if_prolific_has_not_paid_it(serve_on_prolific, recruit):
    server = serve_on_prolific(pay=PAY, quotas=NO_OLD)
    statuses = ["RETURNED", "SCREENED OUT", "ACTIVE", "AWAITING REVIEW", "APPROVED"]
    people = [ends(recruit(server, age="55+"), status) for status in statuses]
    assert [make_list(server, "approve"), make_list(server, "bonus")] == [[], [f"{id_of(people[0])},0.14"]]


def test_every_page_is_fetched_through_a_429_and_half_a_list_is_not_used(serve_on_prolific, finisher, prolific):
    server = serve_on_prolific()
    prolific.largest_page = 3
    for number in range(8):
        prolific.start_submission(**({"study": CHILD_STUDY} if number % 2 else {})).set("AWAITING REVIEW")
    last = finisher(server)
    prolific.script("/submissions/", None, 500)
    assert server.study.post("submission-syncs").problem == (502, "prolific_failed")
    assert server.study.get("reconciliation").ok()["approve"] == []
    prolific.script("/submissions/", None, 429)
    due = sync(server)
    assert len(due["review"]) == 8 and [each["recruitment_id"] for each in due["approve"]] == [id_of(last)]


def test_without_a_token_nobody_is_listed_until_the_export_is_imported(serve_on_prolific, finisher, prolific):
    server = serve_on_prolific(recruitment={"check": "none"}, token="")
    person = finisher(server)
    assert server.study.post("submission-syncs").problem == (409, "no_prolific_token")
    assert server.study.post("pay-lists", {"kind": "approve"}).problem == (409, "list_needed")
    server.study.put("demographics", prolific.export().encode()).ok()
    assert make_list(server, "approve") == [id_of(person)] and prolific.calls == []


def test_off_prolific_our_record_decides_and_people_are_named_by_label_or_pseudonym(serve):
    server = serve(recruitment={"entry": "invitation"}, pay=PAY)
    for label in ["Desk 4, east", "=1+1"]:
        server.enter(server.invite(label=label)).converse()
    unnamed = server.pseudonym(server.enter(server.invite()).converse())
    server.enter(server.invite(label="Under way")).start()
    server.enter(server.invite(label="Removed")).be_removed()
    server.enter(server.invite("preview", "Our own look")).converse()
    due = server.study.get("reconciliation").ok()
    assert not due["needs_list"] and doubts(due) == [("Removed", "failed_checks")]
    assert make_list(server, "approve") == ['"Desk 4, east"', "'=1+1", unnamed]
    assert make_list(server, "bonus") == ['"Desk 4, east",0.35', "'=1+1,0.35", f"{unnamed},0.35"]


def test_withholding_after_an_approve_list_also_withholds_the_bonus(serve_on_prolific, recruit):
    server = serve_on_prolific(pay={"reward": 3, "bonus": 1})
    person = recruit(server).converse()
    person.submission.set("AWAITING REVIEW")
    recruit(server).converse().submission.set("RETURNED")
    server.study.post("pay-lists", {"kind": "approve"}).ok()
    assert server.watch()["pay"]["earned"] == 4
    server.study.put(f"participants/{server.pseudonym(person)}/pay", {"decision": "withhold"}).ok()
    assert server.study.get("reconciliation").ok()["bonus"] == []


def test_a_return_stands_whatever_comes_later_and_is_not_exported(serve_on_prolific, recruit, prolific, tmp_path):
    server = serve_on_prolific()
    person = recruit(server, ethnicity="Black").converse()
    person.submission.set("TIMED-OUT")
    old_export = prolific.export()
    person.submission.set("RETURNED")
    prolific.start_submission(person.submission.participant).set("TIMED-OUT")
    server.study.post("submission-syncs", {}).ok()
    server.study.request("PUT", "demographics", old_export.encode()).ok()
    assert server.dossier(person)["person"]["left_out"] == "submission_returned"
    recruit(server).converse()
    run("export", "pilot", "--data", server.data, "--out", tmp_path / "out")
    assert "Black" not in "".join((tmp_path / "out" / name).read_text() for name in ("votes.csv", "left_out.csv"))
