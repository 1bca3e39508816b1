// Why sources gave no plugin, for their author.
#pragma once

#include <optional>
#include <string>

#include "engine/jail/compile/job.hpp"
#include "engine/jail/compile/sources.hpp"

namespace arena::compile {

// Nothing if they gave one.
std::optional<std::string> why_no_plugin(const Sources& sources, const Terms& terms,
                                         const Outcome& outcome);

// Whether the same job could end otherwise once the machine has changed.
bool may_pass(const Outcome& outcome);

}  // namespace arena::compile
