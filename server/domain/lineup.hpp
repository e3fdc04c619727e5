// The rows of a study's boards. A provider may start to serve another model under the same id, and votes on the two
// must not be pooled. So a contestant that has been served in several versions has a row for each: "name@version".
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "server/domain/study.hpp"

namespace hustings {

// One thing that a provider has called one contestant, such as "openai/gpt-4o-2024-08-06 via Azure".
struct ServedName {
  std::string model;
  std::string served_by;  // Empty if the provider did not say.
  std::int64_t judgments = 0;
  std::int64_t first_conversation = 0;  // Conversations are numbered as they begin.
  std::int64_t judgments_since = 0;     // Of the contestant, since the last under this name.
};

class Lineup {
 public:
  Lineup() = default;

  // `served` is in the order of first conversations.
  Lineup(const Study& study, const std::vector<ServedName>& served);

  // In the roster's order, and each contestant's oldest first.
  const std::vector<std::string>& rows() const { return rows_; }

  // Those of retired contestants, and of versions that others have replaced for the last 30 judgments.
  const std::vector<std::string>& retired_rows() const { return retired_rows_; }

  // A version that is unnamed, or has too few judgments for a row, counts in the row that was newest at the time.
  const std::string& row_of(const std::string& model, const std::string& served_by, std::int64_t conversation) const;

  // The newest that has not been replaced.
  const std::string& current_row(const std::string& model) const;

  // Oldest first. None if the contestant has only one row.
  std::vector<std::string> version_rows(const std::string& model) const;

  // Whether every vote has the same row in both.
  bool operator==(const Lineup&) const = default;

 private:
  struct Split {
    std::vector<std::string> rows;
    std::vector<std::int64_t> since;  // Each row's first conversation.
    std::vector<bool> replaced;
    std::map<std::string, std::size_t> by_name;  // The row of each served name whose version has one.

    bool operator==(const Split&) const = default;
  };

  static Split split(const Model& model, const std::vector<ServedName>& served);

  std::vector<std::string> rows_;
  std::vector<std::string> retired_rows_;
  std::map<std::string, Split> splits_;  // By contestant.
};

}  // namespace hustings
