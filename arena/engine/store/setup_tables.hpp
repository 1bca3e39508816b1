// Reads and writes a Setup in the tables of a results file.
#pragma once

#include "engine/store/database.hpp"
#include "engine/store/setup.hpp"

namespace arena::store {

// The file may be a stranger's, so anything that no run could have written counts as damage.
Setup read_setup(const Database& database);
std::string read_attachment(const Database& database);
// Replaces the stored setup.
void write_setup(Database& database, const Setup& setup, const std::string& attachment);

}  // namespace arena::store
