// Failures in the words of the study file.
#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "llm_clients/client.hpp"
#include "llm_clients/stream/markup.hpp"

namespace hustings::llm {
namespace {

struct Advice {
  FailureKind kind;
  std::string_view name;
  std::string_view text;  // {key} is the model's api_key_env, and {url} its base_url.
};

constexpr std::array advice = std::to_array<Advice>({
    {FailureKind::missing_key, "missing_key",
     "set the environment variable {key}, which api_key_env names, to the key, and any that headers_env names"},
    {FailureKind::queue_timeout, "queue_timeout", "it waited too long for its turn: raise concurrency"},
    {FailureKind::connect, "connect", "nothing answers at {url}: check base_url, and that the server is running"},
    {FailureKind::tls, "tls",
     "the certificate at {url} cannot be trusted: check base_url, or name your own authority in ca_file"},
    {FailureKind::authentication, "authentication",
     "the provider does not accept the key: check api_key_env (now {key}) and its value"},
    {FailureKind::billing, "billing",
     "the account behind api_key_env has no credit left, or has reached its spending limit"},
    {FailureKind::not_found, "not_found",
     "the provider knows no such model or path: check model, and base_url, which often ends in /v1"},
    {FailureKind::redirect, "redirect", "{url} has moved: set base_url to its final address"},
    {FailureKind::context_length, "context_length",
     "the conversation does not fit the model: lower max_tokens or the study's max_turns"},
    {FailureKind::bad_request, "bad_request",
     "the provider refuses the request: check model, parameters, extra_body and token_cap_name"},
    {FailureKind::rate_limit, "rate_limit", "the provider is limiting requests: set a lower concurrency"},
    {FailureKind::provider, "provider", "the provider reports a fault of its own: try again later"},
    {FailureKind::first_token_timeout, "first_token_timeout",
     "the reply did not start in time: raise first_token_timeout"},
    {FailureKind::gap_timeout, "gap_timeout", "the reply stalled: raise gap_timeout"},
    {FailureKind::total_timeout, "total_timeout", "the reply took too long: raise total_timeout or lower max_tokens"},
    {FailureKind::interrupted, "interrupted", "the reply broke off: try again later"},
    {FailureKind::malformed, "malformed", "{url} does not speak this protocol: check api and base_url"},
    {FailureKind::empty, "empty", "the reply has no visible text: check starts_in_reasoning"},
    {FailureKind::thought_too_long, "thought_too_long",
     "reasoning used the whole cap, and left no answer: raise max_tokens or reasoning_tokens"},
    {FailureKind::cancelled, "cancelled", "the reply was no longer needed"},
    {FailureKind::unaffordable, "unaffordable", "the call could pass a cap on spending: raise it"},
    {FailureKind::shutdown, "shutdown", "the program was stopping"},
});
static_assert(advice.size() == static_cast<std::size_t>(FailureKind::shutdown) + 1);

const Advice& advice_on(FailureKind kind) { return *std::ranges::find(advice, kind, &Advice::kind); }

}  // namespace

std::string explain_markup(std::string_view reply) {
  const LeftoverMarkup markup = find_leftover_markup(reply);
  if (markup.pattern.empty()) return "";
  if (markup.closes_reasoning) {
    return fmt::format("participants would see its reasoning, which ends in {}: set starts_in_reasoning = true",
                       markup.pattern);
  }
  return fmt::format(
      "participants would see markup like {}, which gives the model away: have its server use the model's own chat "
      "template and reasoning parser",
      markup.pattern);
}

std::string explain(const ModelSettings& given, const Completion& completion) {
  if (auto markup = completion.failure ? "" : explain_markup(completion.text); !markup.empty()) return markup;
  if (completion.outcome == Outcome::cut) return "the reply was cut at its cap: raise max_tokens";
  if (completion.outcome == Outcome::refused) return "the provider refused the content: check system_prompt";
  if (!completion.failure) return "";
  const Failure& failure = *completion.failure;
  const ModelSettings settings = with_defaults(given);
  std::string text = fmt::format(fmt::runtime(advice_on(failure.kind).text),
                                 fmt::arg("key", settings.api_key_env.empty() ? "not set" : settings.api_key_env),
                                 fmt::arg("url", settings.base_url));
  if (failure.http_status >= 300) return text + fmt::format(" (HTTP {}: {})", failure.http_status, failure.detail);
  return failure.detail.empty() ? text : text + " (" + failure.detail + ")";
}

std::string_view name_of(Outcome outcome) {
  constexpr std::array names{"complete", "cut", "refused", "failed"};
  return names.at(static_cast<std::size_t>(outcome));
}

std::string_view name_of(FailureKind kind) { return advice_on(kind).name; }

}  // namespace hustings::llm
