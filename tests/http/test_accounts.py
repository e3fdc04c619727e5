"""Named accounts, their one-time links and sessions, and the audit log."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs

from tests.support.accounts import JSON, PASSWORD, browser, new_account, sign_in, use_link
from tests.support.program import eventually, pick, run


def code_in(link):
    return parse_qs(link.strip().partition("#")[2])["setup"][0]


def test_the_first_admin_comes_from_a_link_that_works_once(start):
    server = start("serve", env={"HUSTINGS_ADMIN_TOKEN": ""})
    assert server.console_link.startswith(f"http://127.0.0.1:{server.port}/admin#setup=")
    code = code_in(server.console_link)
    assert server.sql("SELECT count(*) FROM accounts") == [(0,)]
    for password in ["", "admin"]:
        assert sign_in(server, "admin", password).problem == (401, "wrong_password")
    for header in ["Bearer ", "Bearer", f"Bearer {code}"]:
        assert server.anyone.get("admin/studies", {"Authorization": header}).problem == (401, "unauthorized")

    assert use_link(server, "0" * len(code), name="lead").problem == (403, "link_refused")
    for fields in [{"name": "lead", "password": "é" * 11}, {"name": "two words"}, {}]:
        assert use_link(server, code, **fields).problem == (422, "invalid_value")
    lead = browser(server, use_link(server, code, name="lead"))
    assert pick(lead.get("admin/session").ok(), "name", "role") == ("lead", "admin")
    assert use_link(server, code, name="second").problem == (403, "link_refused")

    server.stop()
    server.start()
    assert server.console_link == f"http://127.0.0.1:{server.port}/admin"
    assert lead.get("admin/accounts").ok()["accounts"][0]["has_password"]


def test_a_restart_replaces_an_unused_first_link_and_a_race_makes_one_admin(start):
    server = start("serve")
    old = code_in(server.console_link)
    server.stop()
    server.start()
    assert use_link(server, old, name="late").problem == (403, "link_refused")
    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(lambda name: use_link(server, code_in(server.console_link), name=name), ["one", "two"])
    assert [answer.status for answer in answers].count(201) == 1
    assert server.sql("SELECT count(*) FROM accounts") == [(1,)]


def test_no_password_link_or_session_is_stored_as_it_is(start):
    server = start("serve")
    links = [
        server.admin.post("admin/accounts", {"name": name, "role": "admin"}).ok()["code"] for name in ["one", "two"]
    ]
    answers = [use_link(server, code) for code in links]
    cookie, *marks = answers[0].headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "SameSite=Strict"} <= set(marks) and "Secure" not in marks
    hashes = {text for (text,) in server.sql("SELECT password_hash FROM accounts")}
    assert len(hashes) == 2 and all(text.startswith("$argon2id$") for text in hashes)
    assert sign_in(server, "typed-in-the-wrong-box").status == 401
    stored = server.stored_bytes()
    for secret in [PASSWORD, *links, code_in(server.console_link), cookie.split("=")[1], "typed-in-the-wrong-box"]:
        assert secret.encode() not in stored

    body = {"name": "one", "password": PASSWORD}
    proxied = server.anyone.post("admin/session", body, {**JSON, "X-Forwarded-Proto": "https"})
    assert "Secure" in proxied.headers["Set-Cookie"].split("; ")
    assert server.anyone.post("admin/session", body, {"Content-Type": "text/plain"}).problem == (403, "csrf")


def test_guessing_is_throttled_for_that_name_alone_and_only_for_a_while(start):
    server = start("serve")
    for name in ["lead", "deputy"]:
        new_account(server, name, "admin")
    guesses = 0
    while (answer := sign_in(server, ["lead", "LEAD"][guesses % 2], "a wrong guess")).status == 401:
        guesses += 1
        assert guesses < 10
    assert guesses >= 5 and answer.problem == (429, "too_many_attempts") and answer.headers["Retry-After"]
    assert sign_in(server, "lead").problem == (429, "too_many_attempts")
    assert sign_in(server, "deputy").status == 201
    assert server.audit().count(("lead", "sign_in_failed", None)) == guesses
    eventually(lambda: sign_in(server, "lead").status == 201, 40)


def test_the_last_admin_stays_and_a_role_changes_at_once(start):
    server = start("serve")
    lead, analyst = new_account(server, "lead", "admin"), new_account(server, "analyst", "researcher")
    lead.post("admin/accounts", {"name": "invited", "role": "admin"})  # With no password yet, they cannot sign in.
    for change in [{"role": "researcher"}, {"disabled": True}]:
        assert lead.put("admin/accounts/lead", change).problem == (409, "last_admin")
    assert lead.post("admin/accounts", {"name": "Analyst", "role": "admin"}).problem == (409, "name_taken")
    assert lead.put("admin/accounts/analyst", {"role": "admin"}).ok()["role"] == "admin"
    assert analyst.put("admin/accounts/lead", {"role": "researcher"}).status == 200
    assert lead.get("admin/accounts").problem == (403, "forbidden")
    assert analyst.put("admin/accounts/nobody", {"disabled": True}).problem == (404, "not_found")


def test_disabling_ends_sessions_links_and_signing_in(start):
    server = start("serve")
    analyst = new_account(server, "analyst", "researcher")
    link = server.admin.post("admin/accounts/analyst/links").ok()["code"]
    assert server.admin.put("admin/accounts/analyst", {"disabled": True}).ok()["disabled"]
    assert sign_in(server, "analyst").problem == (401, "wrong_password")
    assert server.admin.post("admin/accounts/analyst/links").problem == (409, "account_disabled")
    server.admin.put("admin/accounts/analyst", {"disabled": False})
    assert analyst.get("admin/session").problem == (401, "unauthorized")
    assert use_link(server, link).problem == (403, "link_refused")
    assert sign_in(server, "analyst").ok()["role"] == "researcher"


def test_a_new_password_or_signing_out_ends_sessions(start):
    server = start("serve")
    here = new_account(server, "analyst", "researcher")
    there = browser(server, sign_in(server, "analyst"))
    path, new = "admin/session/password", "ein anderes längeres Passwort"
    assert here.put(path, {"current": "not the current one", "password": new}).problem == (403, "wrong_password")
    assert server.admin.put(path, {"current": PASSWORD, "password": new}).problem == (409, "no_account")
    assert here.put(path, {"current": PASSWORD, "password": new}).status == 200
    assert [client.get("admin/session").status for client in [here, there]] == [200, 401]
    assert sign_in(server, "analyst").status == 401
    there = browser(server, sign_in(server, "analyst", new))
    assert here.delete("admin/session").status == 200
    assert [client.get("admin/session").status for client in [here, there]] == [401, 200]

    reset = browser(server, use_link(server, server.admin.post("admin/accounts/analyst/links").ok()["code"]))
    assert [client.get("admin/session").status for client in [there, reset]] == [401, 200]


def test_links_and_sessions_expire(start):
    server = start("serve")
    analyst = new_account(server, "analyst", "researcher")
    link = server.admin.post("admin/accounts/analyst/links").ok()["code"]
    for table in ["sessions", "sign_in_links"]:
        server.sql(f"UPDATE {table} SET expires_at = expires_at - 31 * 86400000")
    assert analyst.get("admin/session").problem == (401, "unauthorized")
    assert use_link(server, link).problem == (403, "link_refused")


def test_the_audit_log_says_who_did_what_and_pages_back(serve):
    server = serve()
    lead = new_account(server, "lead", "admin").of_study()
    lead.put("state", {"state": "paused"})
    assert lead.put("state", {"state": "draft"}).status == 422
    lead.put("published", {"published": True})
    assert [entry[:2] for entry in server.audit("?study=pilot")[-2:]] == [
        ("lead", "study_paused"),
        ("lead", "results_published"),
    ]
    assert {"account_added", "password_set", "signed_in"} <= {action for _, action, _ in server.audit()}

    earlier = len(server.audit())
    for _ in range(100):
        server.admin.post("admin/accounts/lead/links")
    first = server.admin.get("admin/audit").ok()
    second = server.admin.get(f"admin/audit?before={first['entries'][-1]['id']}").ok()
    assert (len(first["entries"]), first["more"], len(second["entries"]), second["more"]) == (100, True, earlier, False)


def test_the_command_manages_accounts_while_the_server_runs(start, tmp_path):
    server = start("serve")

    def admin(*arguments, code=0):
        return run("admin", *arguments, "--data", server.data, code=code)

    link = admin("add", "lead", "--public-url", f"http://127.0.0.1:{server.port}/").stdout
    assert link.startswith(f"http://127.0.0.1:{server.port}/admin#setup=") and link.endswith("&name=lead\n")
    assert use_link(server, code_in(link)).ok()["role"] == "admin"
    assert use_link(server, code_in(server.console_link), name="late").problem == (403, "link_refused")
    admin("add", "analyst", "--role", "researcher")
    assert admin("list").stdout == "analyst\tresearcher\tinvited\nlead\tadmin\tactive\n"

    analyst = browser(server, use_link(server, code_in(admin("reset", "analyst").stdout)))
    admin("disable", "analyst")
    assert analyst.get("admin/session").status == 401 and "analyst\tresearcher\tdisabled" in admin("list").stdout
    admin("enable", "analyst")
    assert sign_in(server, "analyst").status == 201

    assert "no admin" in admin("disable", "lead", code=2).stderr
    assert "already" in admin("add", "lead", code=2).stderr
    assert "no such account" in admin("reset", "nobody", code=2).stderr
    assert "NAME" in admin("add", code=2).stderr
    assert "--data" in run("admin", "list", "--data", tmp_path / "mistyped", code=2).stderr


def test_admin_answers_are_not_cached_and_the_console_cannot_be_framed(start):
    server = start("serve")
    assert server.admin.get("admin/accounts").headers["Cache-Control"] == "no-store"
    policy = server.anyone.get("/admin").headers["Content-Security-Policy"].split("; ")
    assert {"default-src 'self'", "frame-ancestors 'none'", "base-uri 'none'", "object-src 'none'"} <= set(policy)
    assert not any(rule.startswith("script-src") for rule in policy)
