// Handles a library that lies beside a bot's sources. It may have been built from them, or from an
// older or newer version. Modification times cannot tell, because copying changes them.
#pragma once

#include "engine/admission/entry.hpp"
#include "engine/admission/library.hpp"
#include "engine/admission/test_games.hpp"

namespace arena::admission {

// Like `library_of`, but first checks that each prebuilt library is the same bot as the sources:
// either the compiler makes the same bytes, or both play all test games in the same way. Otherwise
// it throws Refusal with the verdict `ambiguous`.
Library library_of_bot(const Entry& entry, const Contents& contents,
                       const compile::Compiler& compiler, const jail::Jail& jail,
                       const TrialTerms& conditions);

}  // namespace arena::admission
