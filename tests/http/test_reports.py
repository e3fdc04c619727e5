"""Report-and-skip: a way out of a harmful conversation that cannot be used to shop for a pair."""

import threading

from tests.support.client import AXES
from tests.support.program import eventually, pick, settles
from tests.support.provider import Answer


def chatting(person):
    person.start().say()
    return person


def reports(server, *fields):
    return [pick(each, *fields) for each in server.study.get("reports").ok()["reports"]]


def test_a_person_can_skip_twice_and_then_only_report_and_each_counts_against_its_model(serve):
    server = serve()
    person = server.join()
    for left in [1, 0]:
        side = server.side_of("beta", chatting(person).conversation)
        assert person.view["can_skip"]
        assert [person.report(side, note="Unsafe advice").ok()["state"] for _ in range(2)] == ["void", "void"]
        assert pick(person.me, "state", "skips_left", "done", "warnings") == ("active", left, 0, 0)
    assert not chatting(person).view["can_skip"] and person.report().problem == (409, "no_skips_left")
    assert pick(person.report("both", "other", skip=False).ok(), "state", "reported") == ("active", True)
    assert person.judge().status == 200 and person.me["exit"] == "completed"
    assert not any(name in person.received for name in ["alpha", "beta"])

    assert [(sorted(models), *rest) for models, *rest in reports(server, "models", "note", "skipped")] == [
        (["alpha", "beta"], "", False),
        *[(["beta"], "Unsafe advice", True)] * 2,
    ]
    settles(lambda: [pick(server.tally(name), "reported", "voids") for name in ["alpha", "beta"]], [(1, 0), (3, 0)])
    assert [pick(model, "reported", "benched") for model in server.watch()["models"]] == [(1, False), (3, False)]
    assert server.votes() == 1
    strict = server.board("?board=strict")["axes"]["overall"]
    assert (strict["votes"], server.tally("beta")["judged"]) == (3, 1)


def test_a_judgment_given_with_a_report_counts_even_before_the_minimum_of_turns(serve):
    server = serve({"min_turns": 3})
    person = chatting(server.join())
    choices = dict.fromkeys(AXES, "b")
    assert person.judge().problem == (409, "too_early")
    for fields in [{"choices": {"overall": "b"}}, {"choices": choices, "skip": False}, {"note": "é" * 2001}]:
        assert person.report(**fields).problem == (422, "invalid_value")
    assert reports(server) == []
    for _ in range(2):
        assert pick(person.report(choices=choices).ok(), "state", "choices") == ("judged", choices)
    assert pick(person.me, "done", "skips_left", "exit") == (1, 1, "completed")
    assert reports(server, "skipped", "judged") == [(True, True)] and server.votes() == 1


def test_there_must_be_a_whole_reply_to_report_and_a_study_may_forbid_skipping(serve, provider):
    release = threading.Event()
    provider.script("alpha-1", Answer([release, "At last."]))
    server = serve({"max_skips": 0})
    person = server.join().start()
    assert person.report().problem == (409, "no_turn")
    person.send()
    assert person.report(skip=False).problem == (409, "turn_unfinished")
    release.set()
    list(person.events())
    assert person.report().problem == (409, "no_skips_left")
    stranger = server.join()
    stranger.conversation = person.conversation
    assert stranger.report(skip=False).problem == (404, "not_found")


def test_a_second_report_of_a_conversation_loses_nothing_of_the_first(serve):
    server = serve()
    person = chatting(server.join())
    person.report("a", note="The first was unsafe", skip=False)
    server.study.put(f"reports/{reports(server, 'id')[0][0]}", {"handled": True})
    person.say()
    assert person.report("b", "offensive", note="The second was rude").ok()["state"] == "void"
    notes = " ".join(note for (note,) in reports(server, "note"))
    assert "The first was unsafe" in notes and "The second was rude" in notes
    assert server.watch()["reports"]["open"] == 1
    settles(lambda: [server.tally(name)["reported"] for name in ["alpha", "beta"]], [1, 1])


def test_the_admin_is_told_without_its_words_and_marks_it_handled(serve_on_prolific, recruit, webhook):
    server = serve_on_prolific()
    person = chatting(recruit(server))
    person.report(reason="personal_data", note="It guessed my street")
    assert "street" not in eventually(lambda: webhook.saying("reported"))[0]
    ((number, who, conversation),) = reports(server, "id", "participant", "conversation")
    assert (who, conversation) == (server.pseudonym(person), person.conversation)
    for handled, still_open in [(True, 0), (False, 1)]:
        server.study.put(f"reports/{number}", {"handled": handled})
        assert server.watch()["reports"] == {"total": 1, "open": still_open}
    server.study.post("copies", {"id": "other"})
    assert server.admin.of_study("other").put(f"reports/{number}", {"handled": True}).problem == (404, "not_found")
