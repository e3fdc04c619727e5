"""The vendors' own SDKs read our stand-in provider as we do, and word their requests as we do."""

import anthropic
import openai
import pytest
from google import genai

from tests.support.program import run
from tests.support.provider import Answer, Thought, error

QUESTION = "In one short sentence, what is the capital of France?"


def ask_openai(url):
    client = openai.OpenAI(base_url=url, api_key="k3y", max_retries=0)
    messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": QUESTION}]
    chunks = list(
        client.chat.completions.create(
            model="alpha-1", messages=messages, max_tokens=50, stream=True, stream_options={"include_usage": True}
        )
    )
    choices = [choice for chunk in chunks for choice in chunk.choices]
    usage = chunks[-1].usage
    return (
        "".join(choice.delta.content or "" for choice in choices),
        choices[-1].finish_reason,
        usage.prompt_tokens,
        usage.completion_tokens,
    )


def ask_anthropic(url):
    client = anthropic.Anthropic(base_url=url.removesuffix("/v1"), api_key="k3y", max_retries=0)
    with client.messages.stream(
        model="alpha-1", system="Be brief.", messages=[{"role": "user", "content": QUESTION}], max_tokens=50
    ) as stream:
        reply = stream.get_final_message()
    assert [block.type for block in reply.content] == ["thinking", "text"]
    return reply.content[1].text, reply.stop_reason, reply.usage.input_tokens, reply.usage.output_tokens


def ask_gemini(url):
    client = genai.Client(
        api_key="k3y", vertexai=False, http_options={"base_url": url.removesuffix("/v1"), "api_version": "v1"}
    )
    config = {"system_instruction": "Be brief.", "max_output_tokens": 50}
    chunks = list(client.models.generate_content_stream(model="alpha-1", contents=QUESTION, config=config))
    usage = chunks[-1].usage_metadata
    return (
        "".join(chunk.text or "" for chunk in chunks),
        chunks[-1].candidates[0].finish_reason.name,
        usage.prompt_token_count,
        usage.candidates_token_count,
    )


@pytest.mark.parametrize(
    ("api", "ask", "cut", "header", "failure"),
    [
        ("openai", ask_openai, "length", "authorization", openai.RateLimitError),
        ("anthropic", ask_anthropic, "max_tokens", "x-api-key", anthropic.RateLimitError),
        ("gemini", ask_gemini, "MAX_TOKENS", "x-goog-api-key", genai.errors.ClientError),
    ],
)
def test_the_sdk_agrees(write_study, provider, api, ask, cut, header, failure):
    provider.script("alpha-1", Answer([Thought("hmm"), "Pa", "ris 🙂"], "length"))
    assert ask(provider.url) == ("Paris 🙂", cut, 11, 7)

    alpha = {"api": api, "api_key_env": "KEY", "system_prompt": "Be brief.", "max_tokens": 50}
    run("check", write_study(None, {"alpha": alpha}), env={"KEY": "k3y"})
    theirs, ours = provider.calls_to("alpha-1")
    theirs.body.get("systemInstruction", {}).pop("role", None)
    assert (ours.path, ours.body) == (theirs.path, theirs.body)
    # Anthropic's SDK has moved from x-api-key to a bearer token, and counts both as valid.
    assert ours.headers[header] == (
        theirs.headers.get(header) or theirs.headers["authorization"].removeprefix("Bearer ")
    )
    assert ours.headers.get("anthropic-version") == theirs.headers.get("anthropic-version")

    provider.script("alpha-1", error(429))
    with pytest.raises(failure, match="unwell"):
        ask(provider.url)
