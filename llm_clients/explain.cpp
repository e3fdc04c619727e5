// Failures in the words of the study file.
#include <array>

#include <fmt/format.h>

#include "llm_clients/client.hpp"

namespace hustings::llm {
namespace {

struct Advice {
  std::string_view name;
  std::string_view text;  // {key} is the model's api_key_env, and {url} its base_url.
};

// In the order of FailureKind.
constexpr std::array advice = std::to_array<Advice>({
    {"missing_key", "set the environment variable {key}, which api_key_env names, to the key"},
    {"queue_timeout", "it waited too long for its turn: raise concurrency"},
    {"connect", "nothing answers at {url}: check base_url, and that the server is running"},
    {"tls", "the certificate at {url} cannot be trusted: check base_url, or name your own authority in ca_file"},
    {"authentication", "the provider does not accept the key: check api_key_env (now {key}) and its value"},
    {"billing", "the account behind api_key_env has no credit or quota left"},
    {"not_found", "the provider knows no such model or path: check model, and base_url, which often ends in /v1"},
    {"redirect", "{url} has moved: set base_url to its final address"},
    {"context_length", "the conversation does not fit the model: lower max_tokens or the study's max_turns"},
    {"bad_request", "the provider refuses the request: check model, parameters, extra_body and token_cap_name"},
    {"rate_limit", "the provider is limiting requests: set a lower concurrency"},
    {"provider", "the provider reports a fault of its own: try again later"},
    {"first_token_timeout", "the reply did not start in time: raise first_token_timeout"},
    {"gap_timeout", "the reply stalled: raise gap_timeout"},
    {"total_timeout", "the reply took too long: raise total_timeout or lower max_tokens"},
    {"interrupted", "the reply broke off: try again later"},
    {"malformed", "{url} does not speak this protocol: check api and base_url"},
    {"empty",
     "the reply has no visible text, as when reasoning uses the whole cap: raise max_tokens, and check "
     "starts_in_reasoning"},
    {"cancelled", "the reply was no longer needed"},
    {"shutdown", "the program was stopping"},
});
static_assert(advice.size() == static_cast<std::size_t>(FailureKind::shutdown) + 1);

}  // namespace

std::string explain(const ModelSettings& given, const Completion& completion) {
  if (completion.outcome == Outcome::cut) return "the reply was cut at its cap: raise max_tokens";
  if (completion.outcome == Outcome::refused) return "the provider refused the content: check system_prompt";
  if (!completion.failure) return "";
  const Failure& failure = *completion.failure;
  const ModelSettings settings = with_defaults(given);
  std::string text = fmt::format(fmt::runtime(advice.at(static_cast<std::size_t>(failure.kind)).text),
                                 fmt::arg("key", settings.api_key_env.empty() ? "not set" : settings.api_key_env),
                                 fmt::arg("url", settings.base_url));
  if (failure.http_status >= 300) return text + fmt::format(" (HTTP {}: {})", failure.http_status, failure.detail);
  return failure.detail.empty() ? text : text + " (" + failure.detail + ")";
}

std::string_view name_of(Outcome outcome) {
  constexpr std::array names{"complete", "cut", "refused", "failed"};
  return names.at(static_cast<std::size_t>(outcome));
}

std::string_view name_of(FailureKind kind) { return advice.at(static_cast<std::size_t>(kind)).name; }

}  // namespace hustings::llm
