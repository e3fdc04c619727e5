"""Caps are never passed, even by a provider that bills all that it may."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.program import eventually, run
from tests.support.provider import Answer

PRICED = {"input_price": 1, "output_price": 1000, "max_tokens": 100}  # so a whole reply costs a little over 0.1
ROSTER = {"alpha": PRICED, "beta": PRICED}


@pytest.fixture(autouse=True)
def greedy(provider):
    for model in ["alpha-1", "beta-1", "gamma-1"]:
        provider.script(model, lambda call: Answer(usage=(10, call.body["max_tokens"])))


def billed(calls):
    return sum(10 + 1000 * call.body["max_tokens"] for call in calls) / 1e6


def test_a_reply_cap_shortens_the_reply(serve, provider):
    server = serve(None, ROSTER, spending={"reply": 0.05})
    server.join().converse()
    assert [call.body["max_tokens"] for call in provider.calls] == [49, 49]
    assert server.summary()["spent"] == pytest.approx(billed(provider.calls))


def test_at_the_studys_cap_nobody_new_gets_in_and_those_inside_finish(serve, provider):
    server = serve({"min_turns": 2, "conversations": 2}, ROSTER, spending={"study": 1.7, "participant": 0.5})
    inside = [server.join() for _ in range(3)]
    assert server.anyone.post("studies/pilot/participants", {"consent": True}).problem == (409, "study_full")

    def talk_as_much_as_allowed(person):
        while person.me["state"] == "active":
            person.start()
            while person.view["can_send"]:
                person.say()
            assert person.judge().status == 200
        return person.me["exit"]

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(talk_as_much_as_allowed, inside)) == ["completed"] * 3
    assert 1.2 < billed(provider.calls) <= 1.5
    assert server.sql("SELECT max(spent) <= 500000 FROM participants") == [(1,)]


def test_an_unspent_allowance_goes_to_someone_else(serve):
    server = serve(None, ROSTER, spending={"study": 1.3, "participant": 1})
    server.join().converse()
    idler = server.join().start()
    assert server.anyone.post("studies/pilot/participants", {"consent": True}).status == 409
    server.sql("UPDATE participants SET active_at = active_at - 3700000")
    newcomer = server.join()
    assert idler.say()[-1].data == {"state": "void"}
    assert idler.me["exit"] == "our_fault"
    assert newcomer.converse().me["exit"] == "completed"


def test_a_model_at_its_cap_stops_playing_and_is_not_blamed(serve, provider):
    server = serve(None, {"alpha": {**PRICED, "spend_cap": 0.35}, "beta": PRICED, "gamma": PRICED})
    people = [server.join().start() for _ in range(20)]
    with ThreadPoolExecutor(20) as pool:
        list(pool.map(lambda person: person.say(), people))
    assert [person.view["state"] for person in people].count("void") > 0
    assert 0.3 < billed(call for call in provider.calls if call.model == "alpha-1") <= 0.35
    assert server.tally("alpha")["voids"] == 0
    assert "alpha" not in server.models_in(server.join().start().conversation).values()


def test_a_call_cut_off_by_a_crash_stays_charged(serve, provider):
    provider.script("alpha-1", Answer([threading.Event()]), Answer(usage=(0, 0)))
    server = serve(None, {"alpha": PRICED})
    person = server.join().start()
    person.send()
    eventually(lambda: provider.calls_to("alpha-1"))
    server.kill()
    server.start()
    list(person.events())
    assert server.tally("alpha")["spent"] > 0.1


def test_open_entry_to_paid_models_in_public_needs_a_cap(serve, write_study, tmp_path):
    refusal = run(
        "serve",
        write_study(None, ROSTER),
        "--data",
        tmp_path / "other",
        "--port",
        0,
        "--public-url",
        "https://study.example",
        code=2,
    )
    assert "[spending]" in refusal.stderr
    server = serve(None, ROSTER)
    server.expects_errors = True
    proxied = server.anyone.post("studies/pilot/participants", {"consent": True}, {"X-Forwarded-For": "192.0.2.1"})
    assert proxied.problem == (409, "study_not_open")


def test_joining_is_limited_in_speed_whatever_the_address(serve):
    server = serve({"joins_per_minute": 3})
    answers = [
        server.anyone.post("studies/pilot/participants", {"consent": True}, {"X-Forwarded-For": f"192.0.2.{n}"})
        for n in range(4)
    ]
    assert [answer.status for answer in answers] == [201, 201, 201, 429]
    assert answers[-1].headers["Retry-After"]
    server.stop()
    assert b"192.0.2." not in (server.data / "hustings.db").read_bytes() + server.log.read_bytes()
