// What an admin needs to hear of without looking for it.
#pragma once

#include <string>

#include "server/storage/database.hpp"
#include "server/support/clock.hpp"

namespace hustings::storage {

struct Alert {
  std::string study;
  std::string kind;
  std::string text;
  std::int64_t id = 0;
  Time at = 0;
  bool seen = false;
};

// Adds nothing while the same alert is unseen and under an hour old, so that a fault that repeats cannot bury others.
void raise_alert(Transaction&, const Alert& alert);

// When the last of this kind was raised, or 0.
Time last_alert(Transaction&, const std::string& study, const std::string& kind);

std::vector<Alert> latest_alerts(Transaction&, const std::string& study, int most);
std::int64_t count_unseen_alerts(Transaction&, const std::string& study);
void mark_alerts_seen(Transaction&, const std::string& study, std::int64_t up_to);

// Those not yet passed on to the log and the webhook, oldest first.
std::vector<Alert> unsent_alerts(Transaction&);
void mark_alert_sent(Transaction&, std::int64_t id);

}  // namespace hustings::storage
