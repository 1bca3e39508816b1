// The library that `arena debug` loads.
#pragma once

#include "engine/admission/entry.hpp"
#include "engine/admission/test_games.hpp"

namespace arena::debug {

// Returns the bot's library. A source is compiled for a debugger. Throws Refusal and InputError.
plugin::Snapshot debugged_library(const admission::Entry& entry, compile::Options options,
                                  bool sanitize, const admission::TrialTerms& trial,
                                  const admission::Catalogue& catalogue);

// Writes the library to a file on disk, because valgrind and the sanitizers read symbols only from
// there. The file is not deleted afterwards, because a core dump needs it.
std::filesystem::path file_for_tools(const plugin::Snapshot& library,
                                     const admission::Entry& entry);

}  // namespace arena::debug
