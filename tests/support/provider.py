"""A scriptable stand-in for model providers on loopback, speaking Chat Completions, Anthropic Messages and Gemini."""

import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Answer:
    """A chunk is text, raw bytes, seconds to sleep, an Event to wait for, or a Thought."""

    chunks: list = field(default_factory=lambda: ["A fair ", "answer."])
    ending: str | None = "stop"  # or "length", "refusal"; None sends no finish reason, "drop" cuts the connection
    status: int = 200
    headers: dict = field(default_factory=dict)
    body: str = ""
    usage: tuple | None = (11, 7)
    served_by: str | None = None  # by default, the model that was asked for


class Thought(str):
    pass


def error(status, message="secret-vendor is unwell", **headers):
    body = json.dumps({"error": {"message": message, "type": "api_error"}})
    return Answer(status=status, body=body, headers={name.replace("_", "-"): text for name, text in headers.items()})


# Ends one conversation at once, and is no sign that its model is down.
TOO_LONG = error(400, "maximum context length exceeded")


@dataclass
class Call:
    path: str
    headers: dict
    body: dict
    model: str
    port: int
    at: float = field(default_factory=time.time)

    @property
    def is_probe(self):
        return "Reply with the one word" in json.dumps(self.body)

    @property
    def texts(self):
        return [message["content"] for message in self.body["messages"]]


def event(data, name=None):
    return ((f"event: {name}\n" if name else "") + f"data: {json.dumps(data, ensure_ascii=False)}\n\n").encode()


class ChatCompletions:
    def __init__(self, model):
        self.base = {"id": "chatcmpl-secret-id", "object": "chat.completion.chunk", "created": 1, "model": model}

    def chunk(self, delta, reason=None):
        return event({**self.base, "choices": [{"index": 0, "delta": delta, "finish_reason": reason}]})

    def opening(self, usage):
        return self.chunk({"role": "assistant", "content": None})

    def text(self, text):
        return self.chunk({"reasoning_content" if isinstance(text, Thought) else "content": text})

    def closing(self, ending, usage):
        out = self.chunk({}, {"refusal": "content_filter"}.get(ending, ending))
        if usage:
            counts = {"prompt_tokens": usage[0], "completion_tokens": usage[1], "total_tokens": sum(usage)}
            out += event({**self.base, "choices": [], "usage": counts})
        return out + b"data: [DONE]\n\n"


class Anthropic:
    def __init__(self, model):
        self.model, self.block, self.index = model, None, -1

    def named(self, name, **fields):
        return event({"type": name, **fields}, name)

    def opening(self, usage):
        message = {"id": "msg_secret-id", "type": "message", "role": "assistant", "model": self.model, "content": []}
        counts = {"input_tokens": usage[0], "output_tokens": 1}
        return self.named("message_start", message={**message, "usage": counts}) + self.named("ping")

    def end_block(self):
        return self.named("content_block_stop", index=self.index) if self.block else b""

    def text(self, text):
        kind, out = "thinking" if isinstance(text, Thought) else "text", b""
        if kind != self.block:
            out, self.block, self.index = self.end_block(), kind, self.index + 1
            out += self.named("content_block_start", index=self.index, content_block={"type": kind, kind: ""})
        return out + self.named("content_block_delta", index=self.index, delta={"type": f"{kind}_delta", kind: text})

    def closing(self, ending, usage):
        reason = {"stop": "end_turn", "length": "max_tokens"}.get(ending, ending)
        delta = self.named("message_delta", delta={"stop_reason": reason}, usage={"output_tokens": usage[1]})
        return self.end_block() + delta + self.named("message_stop")


class Gemini:
    def __init__(self, model):
        self.model = model

    def response(self, candidate, **fields):
        return event({"candidates": [candidate], "modelVersion": self.model, **fields}).replace(b"\n", b"\r\n")

    def opening(self, usage):
        return b""

    def text(self, text):
        part = {"text": text, "thought": True} if isinstance(text, Thought) else {"text": text}
        return self.response({"content": {"role": "model", "parts": [part]}})

    def closing(self, ending, usage):
        reason = {"stop": "STOP", "length": "MAX_TOKENS", "refusal": "SAFETY"}.get(ending, ending)
        counts = {"promptTokenCount": usage[0], "candidatesTokenCount": usage[1]}
        return self.response({"finishReason": reason}, usageMetadata=counts)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        model = body.get("model") or self.path.split("/models/")[1].split(":")[0]
        headers = {name.lower(): value for name, value in self.headers.items()}
        answer = self.server.answer_for(Call(self.path, headers, body, model, self.client_address[1]))
        self.send_response(answer.status)
        for name, value in {"X-Vendor": "secret-vendor", **answer.headers}.items():
            self.send_header(name, value)
        if answer.status != 200 or answer.body:
            self.send_header("Content-Length", str(len(answer.body.encode())))
            self.end_headers()
            self.wfile.write(answer.body.encode())
            return
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        dialect = Gemini if "Content" in self.path else Anthropic if "/messages" in self.path else ChatCompletions
        self.stream(dialect(answer.served_by or model), answer)

    def write(self, data):
        if data:
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))

    def stream(self, dialect, answer):
        self.write(dialect.opening(answer.usage))
        for chunk in answer.chunks:
            if isinstance(chunk, threading.Event):
                chunk.wait(120)
            elif isinstance(chunk, float):
                time.sleep(chunk)
            else:
                self.write(chunk if isinstance(chunk, bytes) else dialect.text(chunk))
        if answer.ending == "drop":
            self.close_connection = True
            return
        if answer.ending:
            self.write(dialect.closing(answer.ending, answer.usage))
        self.wfile.write(b"0\r\n\r\n")


class Provider(ThreadingHTTPServer):
    request_queue_size = 1024
    block_on_close = False

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}/v1"
        self.calls, self.probes, self.scripts, self.lock = [], [], {}, threading.Lock()
        self.well_at_first = True  # each model passes its first probe, which the server makes as it starts
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def script(self, model, *answers):
        """Each call takes the next answer, and the last one repeats. An answer may be a function of the call."""
        self.scripts[model] = list(answers)

    def answer_probe(self, call):
        """A probe uses up no script, and costs nothing. It fails if the script ends in a failure."""
        with self.lock:
            excused = self.well_at_first and not self.probes_of(call.model)
            self.probes.append(call)
        answer = Answer() if excused else self.scripts.get(call.model, [Answer()])[-1]
        answer = answer(call) if callable(answer) else answer
        return answer if answer.status != 200 or answer.ending == "drop" else Answer(usage=(0, 0))

    def answer_for(self, call):
        if call.is_probe:
            return self.answer_probe(call)
        with self.lock:
            self.calls.append(call)
            script = self.scripts.get(call.model, [Answer()])
            answer = script.pop(0) if len(script) > 1 else script[0]
        return answer(call) if callable(answer) else answer

    def calls_to(self, model):
        return [call for call in self.calls if call.model == model]

    def probes_of(self, model):
        return [call for call in self.probes if call.model == model]

    def handle_error(self, request, client_address):
        """Clients hang up on purpose in many tests."""

    def close(self):
        self.shutdown()
        self.server_close()
