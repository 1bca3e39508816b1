// Students may work in pairs, and say so only within what one of them hands in.
#pragma once

#include "base/file_tree.hpp"
#include "features/classroom/ids.hpp"

namespace arena::classroom {

// The IDs, other than the owners', that stand in one of the paths, or beside an owner's ID at the
// top of one of the bot's files.
std::set<std::string> partners_in(const std::vector<std::string>& paths, const Files& bot,
                                  const std::set<std::string>& owners, const IdIndex& ids);

}  // namespace arena::classroom
