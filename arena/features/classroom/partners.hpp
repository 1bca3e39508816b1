#pragma once

#include "features/classroom/class_archive.hpp"

namespace arena::classroom {

// Returns the other students' IDs that appear in a path of the submission, or together with an
// owner's ID at the top of one of the bot's files.
std::set<std::string> partners_in(const Submitter& submitter, const Layout& layout,
                                  const Files& bot, const IdIndex& ids,
                                  const std::set<std::string>& owners);

}  // namespace arena::classroom
