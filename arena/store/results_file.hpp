// The file beneath the results: its format, and the care not to touch any other.
#pragma once

#include <filesystem>

#include "base/descriptor.hpp"
#include "store/database.hpp"

namespace arena::store {

// Opens the file, or makes an empty one, and locks it against other runs for as long as the
// descriptor lives. Throws InputError for one that is not a results file of this format.
Descriptor claim_results_file(const std::filesystem::path& path);
// The same for a file that is only read. It must exist, and is not locked.
Descriptor open_results_file(const std::filesystem::path& path);

bool has_schema(const Database& database);
void create_schema(Database& database);

// Between them, these read the whole file. They throw InputError if its structure or the seal of a
// row is broken.
void check_all_but_games(const Database& database);
void check_games(const Database& database);

}  // namespace arena::store
