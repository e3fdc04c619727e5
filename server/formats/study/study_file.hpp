// Study files, and the form in which the database keeps them. Everything here throws InputError.
#pragma once

#include <string>
#include <vector>

#include "server/domain/study.hpp"
#include "server/formats/table/byte_source.hpp"
#include "server/support/json.hpp"

namespace hustings::formats {

struct StudyFile {
  std::string name;  // Of the file.
  Study study;
  // JSON of what the author wrote, apart from comments and layout. The same source means an unchanged file.
  std::string source;
  // JSON with every default filled in, so that a later release's defaults cannot change a stored study.
  std::string definition;
};

StudyFile read_study(ByteSource source);

// A study that was never a file. `settings` has a file's keys; the population replaces any default.
StudyFile make_study(const std::string& name, const Json& settings,
                     const std::optional<rating::Population>& population);

Study read_definition(const std::string& definition);

// A line for each value that differs between two sources.
std::vector<std::string> describe_changes(const std::string& old_source, const std::string& new_source);

}  // namespace hustings::formats
