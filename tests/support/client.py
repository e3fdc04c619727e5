"""The HTTP API as a participant or admin uses it."""

import http.client
import json
import os
from dataclasses import dataclass

PATIENCE = float(os.environ.get("HUSTINGS_PATIENCE", "1"))  # multiplies every time limit, for slow builds
AXES = ["task", "communication", "fluidity", "trust", "overall"]


@dataclass
class Response:
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)

    @property
    def problem(self):
        assert self.headers["Content-Type"] == "application/problem+json", self.text
        assert self.json["status"] == self.status and self.json["detail"]
        return self.status, self.json["code"]


@dataclass
class Event:
    id: str
    name: str
    data: dict


def text_of(events, side):
    text = ""
    for event in events:
        if event.data.get("side") == side:
            text = "" if event.name == "reset" else text + event.data.get("text", "")
    return text


class Client:
    def __init__(self, port, token=None):
        self.port, self.token = port, token
        self.received = ""  # every byte, headers included

    def open(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30 * PATIENCE)
        headers = {
            "Connection": "close",
            **({"Authorization": f"Bearer {self.token}"} if self.token else {}),
            **(headers or {}),
        }
        payload = body if body is None or isinstance(body, bytes) else json.dumps(body, ensure_ascii=False).encode()
        connection.request(method, path if path.startswith("/") else f"/api/v1/{path}", payload, headers)
        response = connection.getresponse()
        self.received += str(response.headers)
        return response

    def request(self, method, path, body=None, headers=None):
        with self.open(method, path, body, headers) as response:
            text = response.read().decode()
        self.received += text
        return Response(response.status, response.headers, text)

    def get(self, path, headers=None):
        return self.request("GET", path, None, headers)

    def post(self, path, body, headers=None):
        return self.request("POST", path, body, headers)

    def put(self, path, body):
        return self.request("PUT", path, body)


class Person(Client):
    conversation = None
    turn = 0

    @property
    def me(self):
        return self.get("me").json

    @property
    def view(self):
        return self.get(f"conversations/{self.conversation}").json

    def start(self):
        answer = self.post("conversations", {})
        assert answer.status in (200, 201), answer.text
        self.conversation, self.turn = answer.json["id"], len(answer.json["turns"])
        return self

    def send(self, text=None, turn=None):
        number = self.turn if turn is None else turn
        text = f"Please explain point {number} of {self.conversation[:6]}" if text is None else text
        answer = self.put(f"conversations/{self.conversation}/turns/{number}", {"text": text})
        self.turn += answer.status == 202
        return answer

    def events(self, after=None):
        headers = {"Last-Event-ID": after} if after else {}
        with self.open("GET", f"conversations/{self.conversation}/events", None, headers) as response:
            assert response.status == 200, response.read()
            fields = {}
            for line in map(bytes.decode, response):
                self.received += line
                name, _, value = line.rstrip("\n").partition(": ")
                fields[name] = value
                if line == "\n" and "event" in fields:
                    yield Event(fields["id"], fields.pop("event"), json.loads(fields["data"]))

    def say(self, text=None):
        """Sends a message, and returns its turn's events."""
        answer = self.send(text)
        assert answer.status == 202, answer.text
        events = list(self.events())
        assert events[-1].name == "end"
        return events

    def judge(self, choice="a", axes=AXES):
        return self.put(f"conversations/{self.conversation}/judgment", {"choices": dict.fromkeys(axes, choice)})

    def converse(self, choice="a"):
        self.start().say()
        assert self.judge(choice).status == 200
        return self
