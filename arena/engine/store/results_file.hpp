// The file beneath the results: its format, and the care not to touch any other.
#pragma once

#include <filesystem>

#include "base/descriptor.hpp"
#include "engine/store/database.hpp"

namespace arena::store {

// Opens the file, or makes an empty one, and locks it against other runs for as long as the
// descriptor lives. Throws InputError for one that is not a results file of this format.
Descriptor claim_results_file(const std::filesystem::path& path);
// The same for a file that is only read. It must exist, and is not locked.
Descriptor open_results_file(const std::filesystem::path& path);

bool has_schema(const Database& database);
// A file of version 1 lacks some tables until it is written to.
bool has_table(const Database& database, const std::string& name);
// Gives a new or older file the tables that it lacks.
void update_schema(Database& database);

// Between them, these read the whole file. They throw InputError if its structure or the seal of a
// row is broken.
void check_all_but_games(const Database& database);
void check_games(const Database& database);

}  // namespace arena::store
