"""Signing in to the console, as a browser does."""

from tests.support.client import Client

PASSWORD = "seven plain words are long enough here"
JSON = {"Content-Type": "application/json"}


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
