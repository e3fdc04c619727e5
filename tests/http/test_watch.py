"""The live figures of a running study."""

import threading

import pytest

from tests.support.program import eventually, pick, settles
from tests.support.provider import TOO_LONG, Answer, error


def test_the_funnel_counts_each_person_once_from_arrival_to_completion(serve_on_prolific, recruit, prolific, provider):
    quotas = [{"stratum": "age=55+", "places": 0}]
    server = serve_on_prolific({"conversations": 2}, quotas=quotas, failures={"attempts": 1, "voids_in_a_row": 1})
    assert set(server.watch()["funnel"].values()) == {0}
    recruit(server).start()
    server.sql("UPDATE participants SET active_at = active_at - 3700000")
    looker, decliner = prolific.start_submission(), prolific.start_submission()
    for _ in range(2):
        server.arrive(looker.parameters)
        server.anyone.post("studies/pilot/declines", {"ticket": server.arrive(decliner.parameters).ok()["ticket"]})
    recruit(server, age="55+")
    recruit(server).converse()
    recruit(server).converse().converse()
    recruit(server).converse().withdraw()
    recruit(server).be_removed()
    recruit(server).submission.set("RETURNED")
    server.study.post("submission-syncs")
    provider.script("alpha-1", TOO_LONG)
    recruit(server).start().say()
    steps = {"timed_out": 0, "arrived": 10, "declined": 1, "consented": 8, "chatted": 5, "judged": 3}
    ends = ["screened_out", "completed", "finished", "active", "idle", "removed", "our_fault", "withdrawn", "returned"]
    settles(lambda: server.watch()["funnel"], steps | dict.fromkeys(ends, 1))
    assert server.watch()["flags"]["rules"] == {"throwaway_opening": 1, "nonsense": 2}


def test_finished_means_the_same_in_every_figure_and_every_run(serve):
    server = serve(quotas=[{"stratum": "age=55+", "places": 9}])
    for run in "main", "pilot":
        people = [server.enter(server.invite(run), age="55+") for _ in range(6)]
        _, excluded, erased, sent_away = (person.converse() for person in people[:4])
        server.review(excluded, "excluded").ok()
        server.erase(erased)
        server.sql("UPDATE participants SET exit = 'our_fault' WHERE pseudonym = ?", server.pseudonym(sent_away))
        server.review(people[4], "excluded").ok()
        settles(lambda run=run: pick(server.watch(f"?run={run}")["funnel"], "finished", "active"), (1, 1))
    watch = server.watch()
    for places in server.summary()["places"], watch["places"], watch["quotas"][0]:
        assert pick(places, "finished", "in_progress") == (1, 1)


def test_an_invitation_shows_the_run_that_its_holder_joined(serve):
    server = serve({"state": "draft"})
    used = server.invite("main", "used")
    server.invite("main", "unused")
    server.study.put("pilot", {"piloting": True}).ok()
    server.enter(used)
    runs = {each["label"]: each["run"] for each in server.study.get("invitations").ok()["invitations"]}
    assert runs == {"used": "pilot", "unused": "main"}


def test_hourly_pay_is_at_the_median_time_and_the_top_up_reaches_the_minimum(serve):
    server = serve(pay={"reward": 2, "bonus": 0.5, "minutes": 20})
    assert pick(server.watch()["pay"], "median_minutes", "hourly", "top_up", "earned") == (None, None, None, 0)
    for minutes in [10, 300, 30]:
        name = server.pseudonym(server.join().converse())
        server.sql("UPDATE participants SET arrived_at = ended_at - ? WHERE pseudonym = ?", minutes * 60_000, name)
    server.join().be_removed()
    server.join().start()
    server.enter(server.invite("preview")).converse()
    figures = "median_minutes", "hourly", "least_hourly", "top_up", "earned", "fees"
    settles(lambda: pick(server.watch()["pay"], *figures), (30, 5, 6, 0.5, 7.5, 2.5))
    server.amend(pay={"bonus": 1})
    settles(lambda: pick(server.watch()["pay"], *figures), (30, 6, 6, None, 9, 3))


def test_each_models_errors_latency_and_spend_are_its_own(serve, provider):
    provider.script("alpha-1", error(429), Answer([0.05, "Slow."], usage=(100, 10)))
    provider.script("beta-1", Answer(usage=(100, 20)))
    priced = {"input_price": 10, "output_price": 100, "max_tokens": 100}
    server = serve(
        None, {"alpha": priced, "beta": {**priced, "spend_cap": 5}}, spending={"study": 10, "participant": 1}
    )
    server.join().converse()
    server.join().converse()
    server.join()
    figures = "name", "role", "calls", "errors", "recent_errors", "spent", "spend_cap"
    expected = [("alpha", "contestant", 3, 1, 1, 0.004, None), ("beta", "contestant", 2, 0, 0, 0.006, 5)]
    settles(lambda: [pick(model, *figures) for model in server.watch()["models"]], expected)
    watch = server.watch()
    alpha, beta = watch["models"]
    assert alpha["last_error"] and beta["last_error"] is None and "secret-vendor" not in server.study.received
    assert 50 <= alpha["first_token_ms"] <= alpha["first_token_p95_ms"] and alpha["first_token_ms"] <= alpha["total_ms"]
    assert watch["spend"] == {"spent": pytest.approx(0.01), "set_aside": 1, "cap": 10}

    server.sql("UPDATE calls SET started_at = started_at - 16 * 60000")
    settles(lambda: pick(server.watch()["models"][0], "errors", "recent_calls", "recent_errors"), (1, 0, 0))


def test_a_call_that_is_under_way_does_not_thin_a_models_errors(serve, provider):
    release = threading.Event()
    provider.script("alpha-1", error(429), Answer([release, "Late."]))
    server = serve()
    server.join().start().send()
    eventually(lambda: len(provider.calls_to("alpha-1")) == 2)
    settles(lambda: pick(server.watch()["models"][0], "calls", "errors"), (1, 1))
    release.set()
    settles(lambda: pick(server.watch()["models"][0], "calls", "errors"), (2, 1))


def test_a_sample_that_misses_most_of_the_population_is_pointed_out(serve):
    server = serve()

    def concerns():
        return [item["text"] for item in server.watch()["checklist"] if "population" in item["text"]]

    for number in range(10):
        assert concerns() == []
        server.join(country="UK", age=["18-34", "35-54", "55+"][number % 3], ethnicity="White")
    assert [text.partition(",")[0] for text in concerns()] == ["The boards speak only for UK adults"]
    server.join(country="US", politics="Independent")
    assert concerns() == []
