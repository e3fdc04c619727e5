"""Signing in to the console, as a browser does."""

import base64
import hmac
import struct
import time

from tests.support.client import Client

PASSWORD = "seven plain words are long enough here"
JSON = {"Content-Type": "application/json"}
CODES = "admin/session/one-time-codes"


def code_of(secret, steps_on=0):
    """RFC 6238, apart from the library that the server uses."""
    digest = hmac.digest(base64.b32decode(secret), struct.pack(">Q", int(time.time()) // 30 + steps_on), "sha1")
    return f"{(int.from_bytes(digest[digest[-1] & 15 :][:4]) & 0x7FFFFFFF) % 10**6:06}"


def use_link(server, code, password=PASSWORD, **fields):
    return server.anyone.post("admin/setup", {"code": code, "password": password, **fields}, JSON)


def sign_in(server, name, password=PASSWORD):
    return server.anyone.post("admin/session", {"name": name, "password": password}, JSON)


def browser(server, answer):
    """A client that holds the session which this answer began."""
    headers = {"Hustings-CSRF": answer.ok()["csrf_token"], "Cookie": answer.headers["Set-Cookie"].split(";")[0]}
    return Client(server.port, headers=headers)


def new_account(server, name, role):
    link = server.admin.post("admin/accounts", {"name": name, "role": role}).ok()
    return browser(server, use_link(server, link["code"]))


def turn_codes_on(client):
    """Gives the secret."""
    secret = client.get(CODES).ok()["secret"]
    assert client.put(CODES, {"password": PASSWORD, "secret": secret, "one_time_code": code_of(secret)}).ok()["on"]
    return secret
