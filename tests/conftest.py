import os
from pathlib import Path

import pytest

from tests.support.program import ROOT, Server, study_text
from tests.support.provider import Provider


@pytest.fixture
def provider():
    stand_in = Provider()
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
def public_data():
    folder = Path(os.environ.get("HUSTINGS_PUBLIC_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("the public vote files are not part of the project; set HUSTINGS_PUBLIC_DATA to their folder")
    return folder
