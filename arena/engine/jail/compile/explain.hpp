// Explains to an author why the sources did not compile into a plugin.
#pragma once

#include <optional>
#include <string>

#include "engine/jail/compile/job.hpp"
#include "engine/jail/compile/sources.hpp"

namespace arena::compile {

// Returns nothing if the outcome is a usable plugin.
std::optional<std::string> explain_failure(const Sources& sources, const Options& options,
                                           const Outcome& outcome);

// Returns true if the same job could end differently after a change to the machine. Such an outcome
// is not cached.
bool may_be_temporary(const Outcome& outcome);

}  // namespace arena::compile
