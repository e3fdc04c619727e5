// The process's Prometheus metrics. Safe from any thread.
#pragma once

#include <map>
#include <string>

namespace hustings::metrics {

using Labels = std::map<std::string, std::string>;

struct Metric {
  const char* name;
  const char* help;
};

inline constexpr Metric requests{"hustings_requests_total", "HTTP requests, by route and status."};
inline constexpr Metric joins{"hustings_joins_total", "Participants admitted."};
inline constexpr Metric judgments{"hustings_judgments_total", "Judgments stored."};
inline constexpr Metric calls{"hustings_calls_total", "Attempts at a reply, by outcome or kind of failure."};
inline constexpr Metric chunks{"hustings_chunks_total", "Pieces of text received in finished attempts."};
inline constexpr Metric voids{"hustings_voids_total", "Conversations voided, by the model that could not reply."};
inline constexpr Metric benched{"hustings_model_benched", "1 while a model waits for a probe to pass."};
inline constexpr Metric live_turns{"hustings_live_turns", "Turns whose replies are under way."};
inline constexpr Metric first_token{"hustings_first_token_seconds", "Time to a reply's first visible text."};
inline constexpr Metric fit_time{"hustings_fit_seconds", "Time to refit one board of a study."};

void count(Metric metric, const Labels& labels, double amount = 1);
void set(Metric metric, const Labels& labels, double value);
void observe(Metric metric, const Labels& labels, double seconds);

std::string exposition();

}  // namespace hustings::metrics
