#include "server/formats/votes/population_file.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include <fmt/format.h>

#include "server/domain/input_error.hpp"
#include "server/formats/table/cells.hpp"
#include "server/formats/table/table.hpp"
#include "server/formats/votes/spellings.hpp"

namespace hustings::formats {
namespace {

using rating::Population;
using rating::PopulationCell;

int weight_column(const Header& header) {
  return header.find("weight") >= 0 ? header.find("weight") : header.find("share");
}

// Columns that document a row, and the index that R and pandas add.
bool is_remark(const std::string& name) {
  static const std::set<std::string> remarks{"",      "source",    "caveat", "date", "note",
                                             "notes", "unnamed:0", "x",      "index"};
  return remarks.contains(column_key(name));
}

bool is_total(std::string_view level) {
  static const std::set<std::string> totals{"total", "totals", "subtotal", "grandtotal"};
  return totals.contains(column_key(level));
}

// The rows of one level of the grouping attribute, or of the whole file if there is none.
struct Group {
  double weight = 1;
  std::map<std::size_t, std::vector<PopulationCell>> shares;  // By attribute.
};

// Attributes are taken to be independent within a group.
std::vector<PopulationCell> multiply_out(const Group& group, std::size_t width, std::size_t room) {
  std::vector<PopulationCell> cells{{std::vector<std::string>(width), group.weight}};
  for (const auto& [attribute, shares] : group.shares) {
    if (cells.size() * shares.size() > room)
      throw RowError(fmt::format("the shares make more than {} cells", rating::max_cells));
    double total = 0;
    for (const auto& share : shares) total += share.weight;
    if (total == 0) throw RowError("an attribute's shares are all zero");
    std::vector<PopulationCell> product;
    for (const auto& cell : cells) {
      for (const auto& share : shares) {
        product.push_back({cell.levels, cell.weight * share.weight / total});
        product.back().levels[attribute] = share.levels[attribute];
      }
    }
    cells = std::move(product);
  }
  return cells;
}

std::vector<std::size_t> named_in(const PopulationCell& row, std::size_t apart_from) {
  std::vector<std::size_t> named;
  for (std::size_t i = 0; i < row.levels.size(); ++i) {
    if (i != apart_from && !row.levels[i].empty()) named.push_back(i);
  }
  return named;
}

// The attribute, such as country, that every row names and that marginal shares are given within; else `width`.
std::size_t grouping_attribute(const Population& rows) {
  std::size_t attribute = 0;
  const auto names_it = [&](const PopulationCell& row) { return !row.levels[attribute].empty(); };
  while (attribute < rows.attributes.size() && !std::ranges::all_of(rows.cells, names_it)) ++attribute;
  return attribute;
}

// Rows are marginal shares when none names more than one attribute beside the grouping one, and not all the same one.
Population expand_if_marginal(Population rows) {
  const std::size_t width = rows.attributes.size();
  const std::size_t within = grouping_attribute(rows);
  std::map<std::string, Group> groups;
  std::set<std::string> weighed;
  std::set<std::size_t> kinds;
  for (const auto& row : rows.cells) {
    const auto named = named_in(row, within);
    if (named.size() > 1) return rows;
    const std::string group = within < width ? row.levels[within] : "";
    kinds.insert(named.empty() ? within : named[0]);
    if (named.empty()) {
      groups[group].weight = row.weight;
      weighed.insert(group);
    } else {
      groups[group].shares[named[0]].push_back(row);
    }
  }
  if (kinds.size() < 2) return rows;
  rows.cells.clear();
  for (const auto& [name, group] : groups) {
    if (groups.size() > 1 && !weighed.contains(name)) {
      throw RowError(fmt::format("{} needs a row of its own, with its weight and no other level", in_quotes(name)));
    }
    for (auto& cell : multiply_out(group, width, rating::max_cells - std::min(rating::max_cells, rows.cells.size()))) {
      if (within < width) cell.levels[within] = name;
      rows.cells.push_back(std::move(cell));
    }
  }
  return rows;
}

class PopulationReader {
 public:
  explicit PopulationReader(const std::vector<std::string>& wanted) : wanted_(wanted) {}

  void on_header(const Header& header) {
    weight_ = weight_column(header);
    decimal_comma_ = header.decimal_comma;
    attribute_ = header.find("level") >= 0 ? header.find("attribute") : -1;
    level_ = attribute_ >= 0 ? header.find("level") : -1;
    columns_.clear();
    for (int i = 0; i < static_cast<int>(header.names.size()); ++i) {
      if (i == weight_ || i == attribute_ || i == level_) continue;
      if (is_remark(header.names[i]) && std::ranges::count(wanted_, header.names[i]) == 0) continue;
      columns_.emplace_back(header.find(header.names[i]), place_of(header.names[i]));
    }
  }

  void on_row(Cells cells) {
    if (rows_.cells.size() == rating::max_cells)
      throw RowError(fmt::format("there are more than {} cells", rating::max_cells));
    if (is_absent(cells[weight_])) throw RowError("the row has no weight; write 0 for a group of nobody");
    PopulationCell row{{}, read_number(cells[weight_], decimal_comma_)};
    const auto set = [&](std::size_t place, std::string_view level) {
      if (is_total(level)) throw RowError("the row is a total, which would count people twice; remove it");
      row.levels.resize(rows_.attributes.size());
      row.levels[place] = spellings_[place].read(level);
    };
    for (const auto& [column, place] : columns_) set(place, cells[column]);
    if (attribute_ >= 0 && !cells[attribute_].empty()) set(place_of(cells[attribute_]), cells[level_]);
    if (named_in(row, row.levels.size()).empty()) throw RowError("the row has a weight but no level; remove any total");
    rows_.cells.push_back(std::move(row));
  }

  Population finish() {
    for (auto& row : rows_.cells) row.levels.resize(rows_.attributes.size());
    for (std::size_t i = 0; i < rows_.attributes.size(); ++i) {
      std::map<std::string, std::string> settled;
      for (const auto& row : rows_.cells) settled[row.levels[i]];
      settled.erase("");
      std::vector<std::string> names, notes;
      names.reserve(settled.size());
      for (const auto& entry : settled) names.push_back(entry.first);
      spellings_[i].settle(names, notes);
      for (auto name = names.begin(); auto& entry : settled) entry.second = *name++;
      for (auto& row : rows_.cells) row.levels[i] = settled[row.levels[i]];
    }
    if (std::ranges::all_of(rows_.cells, [](const auto& row) { return row.weight == 0; })) {
      throw RowError("no row has a weight above zero");
    }
    return expand_if_marginal(std::move(rows_));
  }

 private:
  std::size_t place_of(std::string_view column) {
    const auto matches = [&](const std::string& name) { return column_key(name) == column_key(column); };
    const auto place = std::ranges::find_if(rows_.attributes, matches) - rows_.attributes.begin();
    if (place < std::ssize(rows_.attributes)) return place;
    if (rows_.attributes.size() == rating::max_attributes) {
      throw RowError(fmt::format("there are more than {} attributes", rating::max_attributes));
    }
    const auto wanted = std::ranges::find_if(wanted_, matches);
    rows_.attributes.push_back(wanted == wanted_.end() ? read_name(column) : *wanted);
    spellings_.emplace_back(read_level);
    return place;
  }

  const std::vector<std::string>& wanted_;
  Population rows_;
  std::deque<Spellings> spellings_;
  std::vector<std::pair<int, std::size_t>> columns_;
  int weight_ = -1;
  int attribute_ = -1;
  int level_ = -1;
  bool decimal_comma_ = false;
};

}  // namespace

Population read_population(ByteSource source, const std::vector<std::string>& attributes) {
  const std::string name = source.name();
  PopulationReader population(attributes);
  read_table(
      std::move(source),
      {"a column for each attribute, and weight",
       [](const Header& header) { return header.names.size() > 1 && weight_column(header) >= 0; },
       [&](const Header& header) { population.on_header(header); }, [&](Cells cells) { population.on_row(cells); }});
  try {
    return population.finish();
  } catch (const RowError& error) {
    throw InputError(name + ": " + error.what());
  }
}

std::string population_csv(const Population& population) {
  auto cells = population.attributes;
  cells.emplace_back("weight");
  std::string text = csv_line(cells);
  for (const auto& cell : population.cells) {
    cells = cell.levels;
    cells.push_back(fmt::format("{}", cell.weight));
    text += csv_line(cells);
  }
  return text;
}

std::vector<rating::Attribute> levels_of(const Population& population) {
  std::vector<rating::Attribute> attributes;
  for (std::size_t i = 0; i < population.attributes.size(); ++i) {
    auto& levels = attributes.emplace_back(rating::Attribute{population.attributes[i], {}}).levels;
    std::set<std::string_view> seen{""};
    for (const auto& cell : population.cells) {
      if (seen.insert(cell.levels[i]).second) levels.push_back(cell.levels[i]);
    }
  }
  return attributes;
}

}  // namespace hustings::formats
