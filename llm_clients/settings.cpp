#include "llm_clients/settings.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "llm_clients/address.hpp"
#include "llm_clients/protocols/protocol.hpp"

namespace hustings::llm {
namespace {

std::string host_of(std::string_view address) { return Address::parse(std::string(address)).value_or(Address()).host; }

bool is_name(std::string_view text, std::string_view punctuation) {
  return std::ranges::all_of(
      text, [&](char c) { return std::isalnum(static_cast<unsigned char>(c)) || punctuation.find(c) != text.npos; });
}

void check_address(const ModelSettings& settings, std::vector<SettingsProblem>& problems) {
  const auto url = Address::parse(settings.base_url);
  if (!url || (url->scheme != "http" && url->scheme != "https") || url->has_fragment) {
    problems.push_back({"base_url", "must be an address that starts with http:// or https://"});
  } else if (url->has_user || ("&" + url->query).find("&key=") != std::string::npos) {
    problems.push_back({"base_url", "must not hold a key or password, since it is stored; use api_key_env"});
  }
  if (settings.model.empty()) problems.push_back({"model", "must name the provider's model"});
  if (dialect_of(settings).model_in_address &&
      (!is_name(settings.model, "-_./@") || settings.model.find("..") != std::string::npos)) {
    problems.push_back(
        {"model", "may hold only letters, digits and - _ . / @, and no .., since it is part of the address"});
  }
}

void check_headers(const ModelSettings& settings, std::vector<SettingsProblem>& problems) {
  for (const auto& [name, value] : settings.headers) {
    const std::string lower = boost::to_lower_copy(name);
    if (name.empty() || !is_name(name, "-_") || std::ranges::any_of(value, [](unsigned char c) { return c < ' '; })) {
      problems.push_back({"headers", "must have plain names, and values of one line"});
    } else if (lower == "authorization" || lower.ends_with("api-key")) {
      problems.push_back({"headers", "must not hold a key, since they are stored; use api_key_env or headers_env"});
    }
  }
  for (const auto& [name, variable] : settings.headers_env) {
    if (name.empty() || !is_name(name, "-_") || variable.empty() || !is_name(variable, "_"))
      problems.push_back({"headers_env", "must give each header the name of an environment variable, not its value"});
  }
}

// Gemini keeps its cap one level down.
bool sets(const nlohmann::json& fields, const std::string& name) {
  const auto is_in = [&](const char* table) { return fields.contains(table) && fields[table].contains(name); };
  return fields.contains(name) || is_in("generationConfig") || is_in("generation_config");
}

}  // namespace

std::vector<std::string> secret_variables(const ModelSettings& settings) {
  std::vector<std::string> variables;
  if (!settings.api_key_env.empty()) variables.push_back(settings.api_key_env);
  for (const auto& header : settings.headers_env) variables.push_back(header.second);
  return variables;
}

std::span<const std::string_view> api_names() {
  static const auto names = [] {
    std::array<std::string_view, presets.size()> all;
    std::ranges::transform(presets, all.begin(), &Preset::api);
    return all;
  }();
  return names;
}

ModelSettings with_defaults(ModelSettings settings) {
  const Preset* preset = find_preset(settings.api);
  if (preset == nullptr || preset->dialect == nullptr) return settings;
  if (settings.base_url.empty()) settings.base_url = preset->base_url;
  const bool at_vendor =
      settings.base_url.starts_with("https:") && host_of(settings.base_url) == host_of(preset->base_url);
  if (settings.api_key_env.empty() && at_vendor) settings.api_key_env = preset->key_variable;
  if (settings.token_cap_name.empty()) {
    // OpenAI itself refuses the older name for some models, while many compatible servers know only that one.
    settings.token_cap_name = settings.api == "openai" && at_vendor ? "max_completion_tokens" : preset->token_cap_name;
  }
  return settings;
}

std::vector<SettingsProblem> find_problems(const ModelSettings& given) {
  const Preset* preset = find_preset(given.api);
  if (preset == nullptr) return {{"api", fmt::format("must be one of {}", fmt::join(api_names(), ", "))}};
  const ModelSettings settings = with_defaults(given);
  std::vector<SettingsProblem> problems;
  if (preset->dialect != nullptr) {
    check_address(settings, problems);
  } else if (!settings.model.empty() && std::ranges::count(practice_models(), settings.model) == 0) {
    problems.push_back({"model", fmt::format("must be one of {}", fmt::join(practice_models(), ", "))});
  }
  check_headers(settings, problems);
  if (!is_name(settings.api_key_env, "_")) {
    problems.push_back({"api_key_env", "must be the name of an environment variable, not the key itself"});
  }
  // Each of these could make a reply cost more than was set aside for it.
  const std::vector<std::string> reserved{settings.token_cap_name,
                                          "max_tokens",
                                          "max_completion_tokens",
                                          "maxOutputTokens",
                                          "max_output_tokens",
                                          "n_predict",
                                          "messages",
                                          "contents",
                                          "stream",
                                          "n",
                                          "best_of",
                                          "candidateCount",
                                          "candidate_count"};
  for (const auto& [key, text] : {std::pair("parameters", settings.parameters), {"extra_body", settings.extra_body}}) {
    const auto fields = nlohmann::json::parse(text, nullptr, false);
    if (!fields.is_object()) problems.push_back({key, "must be a table"});
    const auto field = std::ranges::find_if(reserved, [&](const std::string& name) { return sets(fields, name); });
    if (field == reserved.end()) continue;
    problems.push_back({key, fmt::format("must not set '{}'; a reply's cap is the model's own max_tokens", *field)});
  }
  for (const auto& [key, seconds] : {std::pair("connect_timeout", settings.connect_timeout),
                                     {"first_token_timeout", settings.first_token_timeout},
                                     {"gap_timeout", settings.gap_timeout},
                                     {"total_timeout", settings.total_timeout}}) {
    if (!(seconds >= 0.001 && seconds <= 86'400)) problems.push_back({key, "must be from 0.001 to 86400 seconds"});
  }
  if (settings.max_tokens.value_or(1) < 1) problems.push_back({"max_tokens", "must be above 0"});
  if (settings.reasoning_tokens.value_or(0) < 0 || settings.reasoning_tokens.value_or(0) > 1'000'000) {
    problems.push_back({"reasoning_tokens", "must be from 0 to 1000000"});
  }
  if (settings.concurrency < 0) problems.push_back({"concurrency", "must be 0 (no limit) or more"});
  if (!settings.host.empty() && settings.api != "openrouter") {
    problems.push_back({"host", "applies only to api = \"openrouter\"; did you mean base_url?"});
  }
  return problems;
}

bool is_local(const ModelSettings& settings) {
  if (settings.api == "practice") return true;
  const auto url = Address::parse(with_defaults(settings).base_url);
  return url && url->is_loopback();
}

bool is_same_model(const ModelSettings& a, ModelSettings b) {
  const auto how_reached = [](auto& s) {
    return std::tie(s.api_key_env, s.headers, s.headers_env, s.ca_file, s.connect_timeout, s.first_token_timeout,
                    s.gap_timeout, s.total_timeout, s.concurrency, s.reasoning_tokens);
  };
  how_reached(b) = how_reached(a);
  return a == b;
}

std::optional<int> required_cap(const ModelSettings& settings) {
  const auto* preset = find_preset(settings.api);
  return preset != nullptr && preset->dialect != nullptr ? preset->dialect->required_cap : std::nullopt;
}

bool cap_covers_reasoning(const ModelSettings& settings) {
  const std::string host = host_of(with_defaults(settings).base_url);
  // Routers and clouds pass the cap on to xAI, so its models are known by name too.
  const bool xai = settings.api == "xai" || host.ends_with(".x.ai") ||
                   boost::to_lower_copy(settings.model).find("grok-") != std::string::npos;
  const bool alibaba = host.ends_with(".aliyuncs.com") && settings.token_cap_name != "max_completion_tokens";
  return !xai && !alibaba;
}

std::string provider_name(const ModelSettings& settings) {
  if (is_local(settings)) return "the research team's own server";
  std::string host = host_of(with_defaults(settings).base_url);
  for (const Preset& preset : presets) {
    const bool matches = preset.base_url.empty() ? preset.api == settings.api : host_of(preset.base_url) == host;
    if (matches && !preset.company.empty()) return std::string(preset.company);
  }
  return host;
}

}  // namespace hustings::llm
