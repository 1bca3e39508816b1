// Finds the partners of students who worked together, but say so only inside one submission.
#pragma once

#include "base/file_tree.hpp"
#include "features/classroom/ids.hpp"

namespace arena::classroom {

// Returns the other students' IDs that appear in one of the paths, or together with an owner's ID
// at the top of one of the bot's files.
std::set<std::string> partners_in(const std::vector<std::string>& paths, const Files& bot,
                                  const std::set<std::string>& owners, const IdIndex& ids);

}  // namespace arena::classroom
