"""The server's own file of what the console may reach."""

import tomllib

import pytest

from tests.support.program import ROOT, run, toml_text


def test_the_console_is_offered_the_files_connections_and_those_of_served_studies(
    start, write_study, provider, tmp_path
):
    keyed = {"api": "anthropic", "base_url": provider.url}
    connections = [
        {"name": "set", **keyed, "api_key_env": "SET_KEY"},
        {"name": "unset", **keyed, "api_key_env": "NO_KEY"},
    ]
    (tmp_path / "providers.toml").write_text(toml_text({"providers": connections}))
    server = start("serve", write_study(), "--providers", tmp_path / "providers.toml", env={"SET_KEY": "k3y"})
    offered = server.admin.get("admin/providers")
    assert [(each["settings"], each["key_set"]) for each in offered.ok()["connections"]] == [
        ({**keyed, "api_key_env": "SET_KEY"}, True),
        ({**keyed, "api_key_env": "NO_KEY"}, False),
        ({"api": "openai", "base_url": provider.url}, None),
    ]
    assert offered.ok()["prolific"] == {"configured": False, "token_set": False} and "k3y" not in offered.text


def test_the_example_is_valid_once_it_points_at_the_stand_ins(start, provider, prolific, tmp_path):
    example = tomllib.loads((ROOT / "config" / "examples" / "providers.toml").read_text())
    example["prolific"]["url"] = prolific.url
    for connection in example["providers"]:
        connection["base_url"] = provider.url
    (tmp_path / "providers.toml").write_text(toml_text(example))
    offered = start("serve", "--providers", tmp_path / "providers.toml").admin.get("admin/providers").ok()
    assert [each["name"] for each in offered["connections"]] == [each["name"] for each in example["providers"]]
    assert offered["prolific"]["configured"]


@pytest.mark.parametrize(
    "text, complaint",
    [
        ('[prolific]\nurl = "URL"\ntoken_env = "a-pasted-s3cret"', "line 3: prolific.token_env"),
        ('[prolific]\nurl = "URL"\ntoken = "a-pasted-s3cret"', "token_env"),
        ('[prolific]\nurl = "URL/api/v1/"', "without /api/v1"),
        ('[prolific]\nurl = "URL"\nsync_seconds = 0', "line 3: prolific.sync_seconds"),
        ('[alerts]\nwebhook_env = "URL/s3cret"', "line 2: alerts.webhook_env"),
        ('[[provider]]\nname = "house"', "providers"),
        ('[[providers]]\nname = "house"\nbase_url = "URL"', "api"),
        ('[[providers]]\nname = "house"\napi = "openai"\nbase_url = "URL"\napi_key_env = "sk-s3cret"', "line 5"),
        ('[[providers]]\nname = "house"\napi = "openai"\nbase_url = "URL"\n' * 2, "line 6"),
    ],
)
def test_a_mistake_stops_the_start_with_its_place_and_without_any_secret(prolific, tmp_path, text, complaint):
    (tmp_path / "providers.toml").write_text(text.replace("URL", prolific.url))
    refusal = run("serve", "--data", tmp_path, "--port", 0, code=2).stderr
    assert "providers.toml" in refusal and complaint in refusal and "s3cret" not in refusal


def test_a_file_that_is_named_must_exist(tmp_path):
    assert "absent.toml" in run("serve", "--data", tmp_path, "--providers", tmp_path / "absent.toml", code=2).stderr
