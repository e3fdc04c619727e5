#include "server/formats/votes/spellings.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/domain/text/unicode.hpp"
#include "server/formats/table/cells.hpp"

namespace hustings::formats {

void Spellings::prefer(const std::string& name) { preferred_.emplace(fold_case(name), name); }

std::string_view Spellings::read(std::string_view cell) {
  if (last_ == nullptr || last_->text != cell) {
    const auto found = index_.find(cell);
    if (found != index_.end()) {
      last_ = found->second;
    } else {
      const std::string name = clean_(cell);
      last_ = &cells_.emplace_back(Cell{std::string(cell), name, fold_case(name)});
      index_[last_->text] = last_;
    }
  }
  ++last_->count;
  return last_->folded;
}

void Spellings::settle(std::vector<std::string>& names, std::vector<std::string>& notes) const {
  std::map<std::string, std::map<std::string, std::int64_t>> counts;
  for (const Cell& cell : cells_) counts[cell.folded][cell.name] += cell.count;
  for (std::string& name : names) {
    const auto& spellings = counts.at(name);
    const auto commonest = std::ranges::max_element(spellings, {}, [](const auto& entry) { return entry.second; });
    const auto preferred = preferred_.find(name);
    name = preferred == preferred_.end() ? commonest->first : preferred->second;
    if (spellings.size() > 1) {
      notes.push_back(
          fmt::format("{} spellings of {} differ only in case, and count as one", spellings.size(), in_quotes(name)));
    }
  }
}

}  // namespace hustings::formats
