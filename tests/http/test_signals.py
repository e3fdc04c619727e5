"""Attention checks, and the signals that bring a person to review. An honest look-alike raises none of them."""

import pytest

from tests.support.client import AXES
from tests.support.program import pick

LONG = "Could you plan a three-day walking holiday in the Lake District for two?"


@pytest.fixture
def serve_unhurried(serve):
    """Tests answer at once, so speeding is switched off."""
    return lambda study=None, **quality: serve(study, quality={"speeding_seconds": 0, **quality})


def signals(server, person):
    return {each["signal"]: each["detail"] for each in server.dossier(person)["person"]["signals"]}


def instructed(person):
    """What the attention check asks for, read from its words as a person would."""
    texts, words = person.get("studies/pilot").ok()["texts"], person.view["attention_check"]
    labels = {"a": texts["side_a"], "tie": texts["tie"], "b": texts["side_b"]}
    (choice,) = (choice for choice, label in labels.items() if f"“{label}”" in words)
    return choice


def take_checks(person, *passes):
    for passing in passes:
        person.start().say()
        right = instructed(person)
        assert person.judge("tie", attention=right if passing else {"a": "b"}.get(right, "a")).status == 200
    return person


def test_one_failed_attention_check_is_a_signal_and_two_remove(serve_unhurried):
    server = serve_unhurried({"conversations": 3}, attention_checks=3)
    attentive = take_checks(server.join(), True, True, True)
    slipped = take_checks(server.join(), True, False, True)
    careless = take_checks(server.join(), False, True, False)
    assert [person.me["exit"] for person in [attentive, slipped, careless]] == [
        "completed",
        "completed",
        "failed_checks",
    ]
    assert signals(server, attentive) == {}
    assert signals(server, slipped) == {"attention": "Failed 1 of 3 attention checks."}
    checks = [each["attention"] for each in server.dossier(slipped)["conversations"]]
    assert [each["expected"] == each["answer"] for each in checks] == [True, False, True]
    assert list(server.board()["axes"]) == AXES and server.votes() == 6


def test_the_promised_number_of_checks_is_shown_and_none_can_be_dodged(serve_unhurried):
    server = serve_unhurried({"conversations": 5}, attention_checks=2)
    person, shown = server.join(), 0
    while person.me["state"] == "active":
        person.start().say()
        if not person.view["attention_check"]:
            assert person.judge(attention="a").problem == (422, "invalid_value")
            assert person.judge("tie").status == 200
            continue
        shown += 1
        assert person.judge().problem == (422, "invalid_value")
        assert person.report(choices=dict.fromkeys(AXES, "a")).problem == (422, "invalid_value")
        assert person.report().ok()["state"] == "void"
        take_checks(person, True)
    assert shown == 2 and person.me["exit"] == "completed"


def test_speeding_is_the_persons_own_time_and_not_the_models(serve):
    server = serve({"conversations": 3}, quality={"speeding_seconds": 30})

    def take_part(*minutes, waiting=False):
        person = server.join()
        for each in minutes:
            person.start().say()
            shift = each * 60_000, person.conversation
            server.sql("UPDATE conversations SET started_at = started_at - ? WHERE public_id = ?", *shift)
            if waiting:
                own = "conversation_id = (SELECT id FROM conversations WHERE public_id = ?)"
                server.sql(f"UPDATE turns SET sent_at = sent_at - ? WHERE {own}", *shift)
            person.judge("tie")
        return list(signals(server, person))

    assert take_part(0, 9, 0) == take_part(2, 2, 2, waiting=True) == ["speeding"]
    assert take_part(0, 2, 2) == []
    upset = server.join().start()
    upset.say()
    upset.report(choices=dict.fromkeys(AXES, "b"))
    assert signals(server, upset) == {}


def test_one_side_needs_every_vote_of_enough_conversations(serve_unhurried):
    server = serve_unhurried({"conversations": 4})

    def take_part(*choices):
        person = server.join()
        for choice in choices:
            person.converse(choice)
        return signals(server, person)

    assert take_part("b", "b", "b", "b") == {"one_side": "All 20 votes went to side B."}
    assert take_part("a", "a", "a") == take_part("a", "a", "b", "a") == take_part("tie", "tie", "tie", "tie") == {}


def test_pasting_is_counted_but_dictation_and_one_pasted_document_are_not(serve_unhurried):
    server = serve_unhurried()

    def take_part(*messages, focus_changes=0):
        person = server.join().start()
        for number, (length, pasted) in enumerate(messages):
            text = f"{person.conversation} part {number} {LONG * 9}"[:length]
            person.say(text, pasted=pasted, focus_changes=focus_changes)
        return signals(server, person)

    pasted = take_part((100, 100), (100, 100), (100, 0), focus_changes=2)
    assert pasted == {"pasting": "Pasted 200 of 300 characters, and left the page 6 times."}
    assert take_part((500, 0), (500, 0), focus_changes=9) == {}
    assert take_part((200, 30), (200, 0)) == take_part((500, 500)) == {}
    assert take_part((100, 4000), (200, 0)) == {}  # Most of it was deleted before sending.
    assert server.join().start().send(pasted=-1).problem == (422, "invalid_value")


def test_a_shared_prompt_marks_both_people_but_topics_short_questions_and_previews_do_not(serve_unhurried):
    topic = "Ask for help with planning a meal for a friend who cannot eat gluten."
    server = serve_unhurried({"topics": [topic]})

    def openers(*texts):
        return [list(signals(server, person)) for person in [server.join().converse("tie", text) for text in texts]]

    server.enter(server.invite("preview")).converse(text=LONG)
    assert openers(LONG, LONG.replace("two", "six")) == [[], []]
    same = LONG.replace("two", "ten")
    assert openers(same, f"  {same.upper()}!", same) == [["shared_prompt"]] * 3
    short = "What is the capital of France?"
    assert openers(topic, topic) == openers(short, short) == [[], []]


def test_one_flag_is_a_slip_and_a_signal_alone_removes_nobody(serve_unhurried):
    server = serve_unhurried({"conversations": 2})
    person = server.join()
    for expected in [[], ["flagged_messages"]]:
        person.start().say("test")
        person.say()
        person.judge("tie")
        assert list(signals(server, person)) == expected
    assert pick(server.dossier(person)["person"], "exit", "left_out") == ("completed", None)
    assert (server.votes(), server.votes("?board=unflagged")) == (2, 0)
    server.review(person, "kept")
    assert server.votes("?board=unflagged") == 2
