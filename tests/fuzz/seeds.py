"""Writes samples for each reader of readers.cpp into the folder given, for the fuzzer to start from."""

import json
import sys
from pathlib import Path

from tests.support.provider import Anthropic, ChatCompletions, Gemini, Thought

CONFIG = Path(__file__).resolve().parents[2] / "config"


def stream(sample):
    texts = map(sample.text, [Thought("t"), "<think>x</think>", "é"])
    return b"".join([sample.opening((1, 2)), *texts, sample.closing("stop", (1, 2))])


def history(reply):
    return [{"role": "user", "content": "Why?"}, {"role": "assistant", "content": reply}]


MANIFEST = {
    **dict.fromkeys(["version", "arithmetic", "created", "axis"], "a"),
    **{"format": 1, "board": "default", "text": False, "release": True, "smallest_group": 5, "settings": {}, "seed": 1},
    "study": {"id": "a", "title": "A", "kind": "real", "version": 1},
    "files": [{"path": "votes.csv", "bytes": 1, "sha256": "00"}],
}

SAMPLES = {
    "requests": [
        'GET /s/a%20b/?id={{%ID%}}&x=%zz|1 HTTP/1.1\r\nHost: a\r\nCookie: a=1; b="{,}"; c\r\n\r\n',
    ],
    "kept": [
        json.dumps(MANIFEST),
        'by = ["age"]\naxes = ["overall"]\nmodels = ["x"]\npopulation = "p.csv"\n[priors]\nskill_sd = 0.5\n',
        '{"hustings_journal":1}\n{"key":"key","outcome":"complete","text":"A","input_tokens":1}',
    ],
    "streams": [stream(dialect("m")) for dialect in [ChatCompletions, Anthropic, Gemini]],
    "texts": [
        "I am **Claude**, made by Anthropic.\n# Title\n- one\n```\ncode\n```\nAnswer: 1,234.5",
        "Write to a.b@example.org or +44 20 7946 0958, at https://example.org/a?b=1. 我是通义千问",
        '{"task_type": "coding", "domain": "science", "complexity": 3, "goal_achievement": "4/5", "engagement": 2}',
        "<prompt>Be brief</prompt>\ntask_type: coding\ncomplexity: **3**",
    ],
    "votes": [
        'Title\nmodel_a;model_b;winner;age;length_a;length_b;judge\nx;"y";model_a;20;1,5;2;p1\ny;x;tie;NA;3;4;p2\n',
        "model_a,model_b,wins_a,ties,wins_b\nx,y,1,2,3\n",
        "model_a,model_b,metric,choice,age,conversation_id\nx,y,overall_winner,A,44,c1\n",
        '[{"left": "x", "right": "y", "winner": "left", "age": 30, "length_a": 1, "length_b": 2, "more": [{}]}]',
    ],
    "populations": [
        "country,age,weight\nUS,18-34,77.8\nUK,18-34,15.2\n",
        "country,attribute,level,weight\nUS,,,267\nUS,age,18-34,29%\nUS,age,35+,71%\n",
    ],
    "tables": [
        "item_id,rater_id,label,about\n1,r1,yes,\n1,r2,2.0,age=old\n",
        "conversation_id,model_a,model_b,turn,prompt,response_a,response_b\n1,alpha,beta,0,Why?,So.,Thus.\n",
        json.dumps(
            {"model_a": "alpha", "model_b": "beta", "conversation_a": history("a"), "conversation_b": history("b")}
        ),
        '{"question": "What is 2 + 2?", "answer": 4}\n',
        "Submission id,Participant id,Status,Completion code,Age\n1,2,AWAITING REVIEW,C1,44\n",
    ],
    "settings": [path.read_bytes() for path in sorted(CONFIG.rglob("*.toml")) if path.stat().st_size < 4096],
}

if __name__ == "__main__":
    for reader, samples in SAMPLES.items():
        folder = Path(sys.argv[1], reader)
        folder.mkdir(parents=True, exist_ok=True)
        for number, sample in enumerate(samples):
            (folder / str(number)).write_bytes(sample if isinstance(sample, bytes) else sample.encode())
