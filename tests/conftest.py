import os
from pathlib import Path

import pytest

from tests.support.program import ROOT, Server, eventually, study_text, toml_text
from tests.support.prolific import STUDY, TOKEN, Prolific
from tests.support.provider import Provider
from tests.support.webhook import Webhook


@pytest.fixture
def provider():
    stand_in = Provider()
    yield stand_in
    stand_in.close()


@pytest.fixture
def prolific():
    stand_in = Prolific()
    yield stand_in
    stand_in.close()


@pytest.fixture
def webhook():
    stand_in = Webhook()
    yield stand_in
    stand_in.close()


@pytest.fixture
def write_study(tmp_path, provider):
    """Writes a study of alpha and beta, served as alpha-1 and beta-1. `models` adjusts them or adds others."""

    def write(study=None, models=None, **tables):
        roster = [
            {"name": name, "api": "openai", "base_url": provider.url, "model": f"{name}-1", **settings}
            for name, settings in {"alpha": {}, "beta": {}, **(models or {})}.items()
        ]
        path = tmp_path / "study.toml"
        path.write_text(study_text(roster, study, **tables))
        return path

    return write


@pytest.fixture
def start(tmp_path):
    servers = []

    def start_server(*arguments, env=None):
        servers.append(Server(tmp_path, *arguments, env=env))
        return servers[-1]

    yield start_server
    for server in servers:
        server.stop()
        assert '"level":"error"' not in server.log.read_text() or getattr(server, "expects_errors", False)


@pytest.fixture
def serve(start, write_study):
    return lambda *arguments, env=None, **tables: start("serve", write_study(*arguments, **tables), env=env)


@pytest.fixture
def serve_on_prolific(prolific, webhook, start, write_study, tmp_path):
    """Like `serve`, for a study that recruits on the stand-in. The list is fetched only on request, unless told."""

    def serve(study=None, models=None, recruitment=None, token=TOKEN, sync_seconds=86_400, **tables):
        providers = tmp_path / "providers.toml"
        settings = {"url": prolific.url, "token_env": "STAND_IN_TOKEN", "sync_seconds": sync_seconds}
        providers.write_text(toml_text({"prolific": settings, "alerts": {"webhook_env": "STAND_IN_WEBHOOK"}}))
        exit_link = prolific.url + "/submissions/complete?cc={code}"
        recruitment = {"entry": "prolific", "platform_study": STUDY, "exit_link": exit_link, **(recruitment or {})}
        path = write_study(study, models, recruitment=recruitment, **tables)
        env = {"STAND_IN_TOKEN": token, "STAND_IN_WEBHOOK": webhook.url}
        server = start("serve", path, "--providers", providers, env=env)
        if token == TOKEN and server.summary()["state"] == "open":
            # So that the fetch at the start is over before a test scripts a failure.
            eventually(lambda: server.study.get("reconciliation").ok()["synced_at"])
        return server

    return serve


@pytest.fixture
def recruit(prolific):
    """Starts a submission, follows its link and joins."""

    def recruit_one(server, demographics=None, **attributes):
        submission = prolific.start_submission(demographics=demographics)
        person = server.enter(submission.parameters, **attributes)
        person.submission = submission
        return person

    return recruit_one


@pytest.fixture
def public_data():
    folder = Path(os.environ.get("HUSTINGS_PUBLIC_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("the public vote files are not part of the project; set HUSTINGS_PUBLIC_DATA to their folder")
    return folder
