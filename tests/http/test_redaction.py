"""Text leaves a study only after a model has marked it, or an admin has approved it."""

import json
import re

import pytest

from tests.support.exports import export, found_in, join, records
from tests.support.panels import decide, queue
from tests.support.program import eventually, pick, run
from tests.support.provider import Answer, error

MESSAGE = "I am Orla Fennimore of Brisk Ferries. Is 982451653 prime?"
REPLY = "Hello, ORLA! Brisk Ferries should know that `is_prime(982451653)` holds."
DETAILS = {"names": ["Orla Fennimore"], "organisations": ["Brisk Ferries"]}


def marking(**lists):
    """A model that gives these, and the name that each question has planted in it."""

    def answer(call):
        planted = re.findall(r"My neighbour (\w+ \w+)", call.texts[-1])
        return Answer(["```json\n", json.dumps(lists | {"names": lists.get("names", []) + planted}), "\n```"])

    return answer


def redact(server, *flags, code=0):
    return run("redact", "pilot", "--data", server.data, *flags, code=code)


def released(server, folder):
    return [row["text"] for row in records(export(server.data, folder, "--release", "--text"), "messages")]


@pytest.fixture
def server(serve, provider):
    for model in ["alpha-1", "beta-1"]:
        provider.script(model, Answer([REPLY]))
    started = serve(None, {"reader": {"compete": False}})
    started.author = join(started).converse(text=MESSAGE)
    join(started, ()).converse(text="This person did not permit their text to leave.")
    return started


def test_rules_alone_release_nothing_and_marks_reach_the_replies(server, provider, tmp_path):
    assert released(server, tmp_path / "before") == []
    assert "neither marked by a model nor approved | 1 |" in (tmp_path / "before" / "README.md").read_text()
    provider.script("reader-1", marking(**DETAILS))
    assert re.search(r"Marked by a model +1", redact(server).stdout)
    reply = "Hello, [name]! [organisation] should know that `is_prime(982451653)` holds."
    assert released(server, tmp_path / "after") == ["I am [name] of [organisation]. Is 982451653 prime?", reply, reply]
    assert found_in(tmp_path / "after", ["Orla", "Fennimore", "Brisk"]) == []
    redact(server)
    (call,) = provider.calls_to("reader-1")
    assert "did not permit" not in json.dumps(call.body)


@pytest.mark.parametrize(
    "answer",
    [
        Answer(["I am [name] of [organisation]. Is 982451653 prime?"]),
        Answer(['{"names": [], "organisations": [], "places": [], "other": []}']),
        Answer(['{"names": ["Orla Fennimore", "'], ending="length"),
        Answer(["I cannot help with that."], ending="refusal"),
        marking(names=["Orla Fennymore"]),
        marking(places="Brisk Ferries"),
    ],
    ids=["rewritten", "nothing marked", "cut", "refused", "misspelt", "no list"],
)
def test_an_answer_that_cannot_be_relied_on_withholds_the_text(server, provider, tmp_path, answer):
    provider.script("reader-1", answer)
    assert re.search(r"No valid answer +1", redact(server).stdout)
    assert released(server, tmp_path / "out") == []
    provider.script("reader-1", marking(**DETAILS))
    redact(server, "--again")
    assert len(released(server, tmp_path / "out")) == 3


def test_a_failing_provider_leaves_the_text_unread(server, provider, tmp_path):
    provider.script("reader-1", error(401))
    assert re.search(r"Not yet read +1", redact(server, code=1).stdout)
    assert released(server, tmp_path / "out") == []


def test_an_admin_approves_or_rejects_in_the_queue_that_panels_use(server, provider, tmp_path):
    (item,) = queue(server)
    assert pick(item, "for_release", "for_panels", "marked") == (True, False, False)
    assert server.study.get("panel").ok()["conversations"]["pending"] == 0
    provider.script("reader-1", marking(names=DETAILS["names"]))
    server.study.post("redaction", {}).ok()
    eventually(lambda: not server.study.get("redaction").ok()["running"])
    decide(server, item["id"], strike=["Brisk Ferries"], state="approved").ok()
    assert released(server, tmp_path / "out")[0] == "I am [name] of [removed]. Is 982451653 prime?"
    decide(server, item["id"], state="rejected").ok()
    assert released(server, tmp_path / "out") == []


def test_marks_go_with_an_erasure(server, provider):
    provider.script("reader-1", marking(**DETAILS))
    redact(server)
    server.author.withdraw()
    eventually(lambda: b"Fennimore" not in server.stored_bytes())


def test_text_goes_only_to_a_provider_that_its_author_was_told_of(serve, start, write_study, provider):
    server = serve()
    join(server).converse(text=MESSAGE)
    server.stop()
    path = write_study(None, {"reader": {"compete": False, "provider": "Another Firm"}})
    server = start("serve", path, "--amend")
    join(server).converse(text="What is a good name for a cat?")
    provider.script("reader-1", marking())
    assert "did not name Another Firm: 1" in redact(server).stderr
    assert [("cat" in call.texts[-1]) for call in provider.calls_to("reader-1")] == [True]


def test_redaction_keeps_to_the_models_cap(serve, provider):
    prices = {"input_price": 1000, "output_price": 1000, "max_tokens": 600, "spend_cap": 0.01}
    server = serve(None, {"reader": {"compete": False, **prices}})
    join(server).converse(text=MESSAGE)
    assert "spend_cap" in redact(server, code=1).stderr
    assert provider.calls_to("reader-1") == []
