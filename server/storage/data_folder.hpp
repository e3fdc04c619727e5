#pragma once

#include <filesystem>
#include <functional>

namespace hustings::storage {

// Only its owner may look inside, since messages and attributes are sensitive. Throws InputError.
void make_data_folder(const std::filesystem::path& folder);

// Makes the folder if need be, and takes it until this process ends: two servers would both retry, and pay for, the
// same replies. Throws InputError.
void claim_folder(const std::filesystem::path& folder);

// Has the folder only for as long as the work takes. False, with nothing done, if another process has it.
bool with_folder_alone(const std::filesystem::path& folder, const std::function<void()>& work);

// Makes the database's file if there is none, and lets nobody else read it, whatever its folder allows.
void keep_to_owner(const std::filesystem::path& database);

}  // namespace hustings::storage
