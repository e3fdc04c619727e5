#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace hustings::llm {

// Each is defined in a file of protocols/.
struct Dialect;
extern const Dialect chat_completions;
extern const Dialect anthropic_messages;
extern const Dialect gemini;

// What one value of `api` implies. A new vendor is one more row.
struct Preset {
  std::string_view api;
  const Dialect* dialect;    // Null for the built-in practice models.
  std::string_view company;  // Empty for a server that users run themselves.
  std::string_view base_url;
  std::string_view key_variable;
  std::string_view token_cap_name = "max_tokens";
  std::string_view key_header = "Authorization: Bearer ";
  bool asks_for_usage = true;  // Mistral refuses stream_options, and sends usage unasked.
};

inline constexpr std::array presets = std::to_array<Preset>({
    {"openai", &chat_completions, "OpenAI", "https://api.openai.com/v1", "OPENAI_API_KEY"},
    {"anthropic", &anthropic_messages, "Anthropic", "https://api.anthropic.com/v1", "ANTHROPIC_API_KEY", "max_tokens",
     "x-api-key: "},
    {"gemini", &gemini, "Google", "https://generativelanguage.googleapis.com/v1beta", "GEMINI_API_KEY",
     "maxOutputTokens", "x-goog-api-key: "},
    {"azure", &chat_completions, "Microsoft", "", "", "max_completion_tokens", "api-key: "},
    {"openrouter", &chat_completions, "OpenRouter", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"},
    {"mistral", &chat_completions, "Mistral AI", "https://api.mistral.ai/v1", "MISTRAL_API_KEY", "max_tokens",
     "Authorization: Bearer ", false},
    {"deepseek", &chat_completions, "DeepSeek", "https://api.deepseek.com", "DEEPSEEK_API_KEY"},
    {"xai", &chat_completions, "xAI", "https://api.x.ai/v1", "XAI_API_KEY"},
    {"vllm", &chat_completions, "", "http://127.0.0.1:8000/v1", ""},
    {"llamacpp", &chat_completions, "", "http://127.0.0.1:8080/v1", ""},
    {"ollama", &chat_completions, "", "http://127.0.0.1:11434/v1", ""},
    {"practice", nullptr, "", "", ""},
});

// Null for an unknown api.
inline const Preset* find_preset(std::string_view api) {
  const auto found = std::ranges::find(presets, api, &Preset::api);
  return found == presets.end() ? nullptr : &*found;
}

}  // namespace hustings::llm
