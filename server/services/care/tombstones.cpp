#include "server/services/care/tombstones.hpp"

#include <fstream>
#include <set>

#include <fmt/format.h>

#include "server/domain/text/unicode.hpp"
#include "server/formats/table/cells.hpp"
#include "server/formats/table/table.hpp"
#include "server/storage/audit.hpp"
#include "server/storage/participants.hpp"
#include "server/support/files.hpp"

namespace hustings::services {

using storage::Tombstone;

std::vector<Tombstone> read_tombstones(const std::filesystem::path& file) {
  std::vector<Tombstone> all;
  int participant = -1, time = -1, withdrawn = -1;
  const auto on_header = [&](const formats::Header& header) {
    participant = header.find("participant");
    time = header.find("erased_at_ms");
    withdrawn = header.find("withdrawn");
    return participant >= 0 && time >= 0 && withdrawn >= 0;
  };
  const auto on_row = [&](formats::Cells cells) {
    const double milliseconds = formats::read_number(cells[time], false);
    if (milliseconds > 1e15) throw formats::RowError("the time is not in milliseconds since 1970");
    const std::string pseudonym = fold_case(formats::read_name(cells[participant]));
    if (!is_pseudonym(pseudonym))
      throw formats::RowError(formats::in_quotes(pseudonym) +
                              " is not a pseudonym, which is p and 16 hexadecimal digits");
    all.push_back({pseudonym, static_cast<Time>(milliseconds), formats::read_switch(cells[withdrawn])});
  };
  formats::read_table(formats::ByteSource::open(file),
                      {"participant, erased_at_ms and withdrawn", on_header, on_header, on_row});
  return all;
}

std::vector<Tombstone> add_tombstones(const std::filesystem::path& folder, std::vector<Tombstone> more) {
  const auto file = folder / tombstones_name;
  auto all = exists(file) ? read_tombstones(file) : std::vector<Tombstone>();
  std::set<std::string> listed;
  for (const Tombstone& each : all) listed.insert(each.pseudonym);
  std::erase_if(more, [&](const Tombstone& each) { return !listed.insert(each.pseudonym).second; });
  if (more.empty()) return all;
  all.insert(all.end(), more.begin(), more.end());
  replace_file(file, [&](const std::filesystem::path& draft) {
    std::ofstream out(draft);
    out << "participant,erased_at_ms,withdrawn\n";
    for (const Tombstone& each : all)
      out << fmt::format("{},{},{}\n", formats::csv_text(each.pseudonym), each.erased_at, each.withdrawn);
    if (!out.flush()) throw std::runtime_error("cannot write " + file.string());
  });
  return all;
}

int apply_tombstones(storage::Transaction& db, const std::vector<Tombstone>& tombstones) {
  int erased = 0;
  for (const Tombstone& each : tombstones) {
    const auto person = storage::find_by_pseudonym(db, each.pseudonym);
    if (!person || person->erased) continue;
    storage::erase_participant(db, *person, each.erased_at, each.withdrawn);
    storage::audit(db, {storage::by_server, "erased_again", person->study, each.pseudonym, "from a tombstone"});
    ++erased;
  }
  return erased;
}

}  // namespace hustings::services
