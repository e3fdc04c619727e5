#include "server/domain/lineup.hpp"

#include <algorithm>
#include <cctype>

#include "rating/result.hpp"

namespace hustings {
namespace {

constexpr std::size_t longest_version_label = 60;

// Less its host, its maker or folder, and a suffix with which OpenRouter only picks a route.
std::string_view bare_model_id(std::string_view served) {
  served = served.substr(0, served.rfind(" via "));
  served.remove_prefix(served.rfind('/') + 1);
  for (const std::string_view route : {":free", ":nitro", ":floor", ":exacto"}) {
    if (served.ends_with(route)) served.remove_suffix(route.size());
  }
  return served;
}

// Its letters and then its digits, so that "Claude-4.5-Sonnet" and "claude-sonnet-4-5" are one version.
std::string version_key(std::string_view served) {
  std::string letters;
  std::string digits;
  for (const unsigned char byte : bare_model_id(served)) {
    if (std::isdigit(byte) != 0) digits += static_cast<char>(byte);
    if (std::isalpha(byte) != 0 || byte > 127) letters += static_cast<char>(std::tolower(byte));
  }
  return letters + digits;
}

// A provider wrote it, and it becomes part of a name that must survive a vote file.
std::string version_label(std::string_view served) {
  std::string label(bare_model_id(served).substr(0, longest_version_label));
  std::ranges::replace_if(
      label, [](unsigned char byte) { return std::isalnum(byte) == 0 && byte != '.' && byte != ':' && byte != '_'; },
      '-');
  return label;
}

// What the study file says to call it. An entry with a host is for that host alone.
const std::string& as_admin_calls_it(const Model& model, const std::string& served) {
  if (model.versions.contains(served)) return model.versions.at(served);
  for (const auto& [said, version] : model.versions) {
    if (said != "*" && said.find(" via ") == std::string::npos && version_key(said) == version_key(served))
      return version;
  }
  return model.versions.contains("*") ? model.versions.at("*") : served;
}

}  // namespace

Lineup::Lineup(const Study& study, const std::vector<ServedName>& served) {
  std::map<std::string, std::vector<ServedName>> by_model;
  for (const ServedName& name : served) by_model[name.model].push_back(name);
  for (const auto& name : study.contestants()) {
    const Model& model = study.model(name);
    Split found = split(model, by_model[name]);
    const bool parted = found.rows.size() > 1;
    for (std::size_t i = 0; i < (parted ? found.rows.size() : 1); ++i) {
      rows_.push_back(parted ? found.rows[i] : name);
      if (model.retired || (parted && found.replaced[i])) retired_rows_.push_back(rows_.back());
    }
    if (parted) splits_[name] = std::move(found);
  }
}

Lineup::Split Lineup::split(const Model& model, const std::vector<ServedName>& served) {
  std::map<std::string, std::int64_t> judgments;
  for (const ServedName& name : served)
    judgments[version_key(as_admin_calls_it(model, name.served_by))] += name.judgments;

  Split found;
  std::map<std::string, std::size_t> by_version;
  std::vector<std::int64_t> idle;
  for (const ServedName& name : served) {
    const std::string& called = as_admin_calls_it(model, name.served_by);
    const std::string key = version_key(called);
    if (key.empty() || judgments[key] < rating::provisional_votes) continue;
    const std::string row = model.name + "@" + version_label(called);
    const std::size_t place =
        by_version.try_emplace(key, std::ranges::find(found.rows, row) - found.rows.begin()).first->second;
    found.by_name[name.served_by] = place;
    if (place == found.rows.size()) {
      found.rows.push_back(row);
      found.since.push_back(name.first_conversation);
      idle.push_back(name.judgments_since);
    }
    idle[place] = std::min(idle[place], name.judgments_since);
  }
  for (const std::int64_t own : idle)
    found.replaced.push_back(own >= rating::provisional_votes && own > std::ranges::min(idle));
  return found;
}

const std::string& Lineup::row_of(const std::string& model, const std::string& served_by,
                                  std::int64_t conversation) const {
  const auto own = splits_.find(model);
  if (own == splits_.end()) return model;
  const auto& [rows, since, replaced, by_name] = own->second;
  if (const auto named = by_name.find(served_by); named != by_name.end()) return rows[named->second];
  return rows[std::upper_bound(since.begin() + 1, since.end(), conversation) - since.begin() - 1];
}

const std::string& Lineup::current_row(const std::string& model) const {
  const auto own = splits_.find(model);
  if (own == splits_.end()) return model;
  std::size_t row = own->second.rows.size() - 1;
  while (own->second.replaced[row]) --row;
  return own->second.rows[row];
}

std::vector<std::string> Lineup::version_rows(const std::string& model) const {
  return splits_.contains(model) ? splits_.at(model).rows : std::vector<std::string>();
}

}  // namespace hustings
