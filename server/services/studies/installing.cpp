#include "server/services/studies/installing.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "rating/stratum_name.hpp"
#include "server/domain/input_error.hpp"
#include "server/storage/judgments.hpp"
#include "server/storage/studies.hpp"
#include "server/support/secrets.hpp"

namespace hustings::services {
namespace {

// A code stays the same across versions unless the file sets it, since a recruitment platform already has it.
void store_codes(storage::Transaction& db, const Study& study) {
  const auto stored = storage::completion_codes(db, study.id);
  for (const char* name : words(Exit())) {
    const Exit exit = *from_word<Exit>(name);
    if (study.codes.contains(exit)) {
      storage::set_completion_code(db, study.id, exit, study.codes.at(exit));
    } else if (!stored.contains(exit)) {
      // A letter first, so that a spreadsheet does not take it for a number.
      storage::set_completion_code(db, study.id, exit, fmt::format("H{:07X}", random_number() >> 36));
    }
  }
}

void check_amendment(storage::Transaction& db, const formats::StudyFile& file, const std::string& old_source) {
  const auto judgments = storage::count_judgments(db, file.study.id);
  if (judgments == 0) return;
  throw InputError(fmt::format(
      "{}: the study '{}' has {} judgments, and this file differs from the one that they were made under:\n  {}\n"
      "Give --amend to run it as a new version of the study, or give it another id.",
      file.name, file.study.id, judgments, fmt::join(formats::describe_changes(old_source, file.source), "\n  ")));
}

}  // namespace

Installed install_study(storage::Transaction& db, const formats::StudyFile& file, StudyKind kind, bool amend) {
  const Study& study = file.study;
  const auto existing = storage::find_study(db, study.id);
  auto record = existing.value_or(storage::StudyRecord{study.id, kind, study.first_state, study.first_published});
  if (existing) {
    if (existing->kind != kind || kind == StudyKind::imported) {
      throw InputError(
          fmt::format("{}: the id '{}' is taken by a study of the kind '{}'; use another id or --data folder",
                      file.name, study.id, word(existing->kind)));
    }
    const auto stored = storage::load_version(db, study.id, existing->version);
    if (stored.source == file.source) return Installed::unchanged;
    if (!amend) check_amendment(db, file, stored.source);
    // An admin may have changed these two since, so the file wins only where it has itself changed.
    const Study before = formats::read_definition(stored.definition);
    if (before.first_state != study.first_state) record.state = study.first_state;
    if (before.first_published != study.first_published) record.published = study.first_published;
  }
  ++record.version;
  storage::save_study(db, record);
  storage::add_version(db, record, {file.source, file.definition});
  storage::add_consent_text(db, study.consent_version, study.consent);
  store_codes(db, study);
  return existing ? Installed::amended : Installed::created;
}

void import_votes(storage::Transaction& db, const std::string& study, const rating::VoteSet& votes) {
  if (storage::find_study(db, study).value().kind == StudyKind::real) {
    throw InputError("a real study takes votes only from its own participants");
  }
  std::vector<std::string> levels;
  for (const auto& cell : votes.cells) {
    std::vector<rating::Condition> conditions;
    for (std::size_t i = 0; i < cell.size(); ++i) {
      if (cell[i] != rating::missing_level)
        conditions.push_back({votes.attributes[i].name, votes.attributes[i].levels[cell[i]]});
    }
    levels.push_back(conditions.empty() ? "" : rating::stratum_name(conditions));
  }
  for (const rating::Vote& vote : votes.votes) {
    storage::add_imported_vote(db, study,
                               {{votes.models[vote.model_a], votes.models[vote.model_b]},
                                votes.axes[vote.axis],
                                static_cast<Choice>(vote.outcome),
                                vote.count,
                                vote.participant == rating::no_participant ? "" : votes.participants[vote.participant],
                                levels[vote.cell]});
  }
}

}  // namespace hustings::services
