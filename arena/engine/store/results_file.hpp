// The format of a results file, and the checks that keep us from touching any other file.
#pragma once

#include <filesystem>
#include <functional>

#include "engine/store/database.hpp"

namespace arena::store {

// Opens the file, or makes an empty one, and locks it against other runs for as long as the
// database lives. Throws InputError for one that is not a results file of this format.
Database claim_results_file(const std::filesystem::path& path);
// Like `claim_results_file`, but gives a snapshot for reading. The file must exist.
Database open_results_file(const std::filesystem::path& path);

bool has_schema(const Database& database);
// A file of version 1 lacks some tables until it is written to.
bool has_table(const Database& database, const std::string& name);
// Gives a new or older file the tables that it lacks, and runs `change`, in one transaction.
void change_with_schema(Database& database, const std::function<void()>& change);

// Returns true if every row of the table matches its seal.
bool is_sealed(const Database& database, const std::string& table);
// Throws InputError if the file's structure is broken, or a row outside `games` has been changed.
void check_all_but_games(const Database& database);

}  // namespace arena::store
