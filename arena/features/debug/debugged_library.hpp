// The library that `arena debug` loads.
#pragma once

#include "engine/admission/test_games.hpp"
#include "features/debug/debug.hpp"

namespace arena::debug {

// A source is compiled for a debugger. Throws Refusal and InputError.
plugin::Snapshot debugged_library(const admission::Entry& entry, const DebugPlan& plan,
                                  const admission::TrialTerms& trial,
                                  const admission::Catalogue& catalogue);

// The library as a worker gets it, but in a real file: valgrind and the sanitizers read symbols
// from no other. The file outlasts the process, for a core dump's sake.
std::filesystem::path file_for_tools(const plugin::Snapshot& library,
                                     const admission::Entry& entry);

}  // namespace arena::debug
