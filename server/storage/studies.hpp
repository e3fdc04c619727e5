#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/domain/study.hpp"
#include "server/storage/database.hpp"

namespace hustings::storage {

// What changes about a study without making a new version.
struct StudyRecord {
  std::string id;
  StudyKind kind = StudyKind::real;
  StudyState state = StudyState::draft;
  bool published = false;
  int version = 0;
};

struct StudyVersion {
  std::string source;
  std::string definition;
};

std::optional<StudyRecord> find_study(Transaction&, const std::string& id);
std::vector<std::string> study_ids(Transaction&);
void save_study(Transaction&, const StudyRecord& record);

StudyVersion load_version(Transaction&, const std::string& study, int version);
void add_version(Transaction&, const StudyRecord& record, const StudyVersion& version);
void add_consent_text(Transaction&, const std::string& version, const std::string& text);

std::map<Exit, std::string> completion_codes(Transaction&, const std::string& study);
void set_completion_code(Transaction&, const std::string& study, Exit exit, const std::string& code);

}  // namespace hustings::storage
