// A Setup as rows.
#pragma once

#include "store/database.hpp"
#include "store/setup.hpp"

namespace arena::store {

// The file may be a stranger's, so whatever no run could have written counts as damage.
Setup read_setup(const Database& database);
// Replaces what is there.
void write_setup(Database& database, const Setup& setup);

}  // namespace arena::store
