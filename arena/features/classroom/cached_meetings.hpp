// Keeps the results of reference bots in the cache, because they are the same for every student.
#pragma once

#include "base/hash.hpp"
#include "features/classroom/meetings.hpp"

namespace arena::classroom {

// Only what a meeting's value and its standard error depend on is kept.
void save_meetings(const Hash& key, const Meetings& meetings);
std::optional<Meetings> load_meetings(const Hash& key);

}  // namespace arena::classroom
