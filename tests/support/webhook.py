"""A stand-in on loopback for the chat service that receives alerts."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        text = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["text"]
        status = self.server.failures.pop(0) if self.server.failures else 200
        if status == 200:
            self.server.texts.append(text)
        self.send_response(status)
        self.send_header("Content-Length", "0")
        self.end_headers()


class Webhook(ThreadingHTTPServer):
    block_on_close = False

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hooks/secret-path"
        self.texts = []
        self.failures = []  # statuses for the next calls
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def saying(self, words):
        return [text for text in self.texts if words in text]

    def handle_error(self, request, client_address):
        """The server hangs up when it is stopped during a call."""

    def close(self):
        self.shutdown()
        self.server_close()
