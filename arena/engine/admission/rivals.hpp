// A library beside a bot's sources. It may have been built from them, or from an earlier or a later
// version, and a file's time does not tell which: copying changes it.
#pragma once

#include "engine/admission/entry.hpp"
#include "engine/admission/library.hpp"
#include "engine/admission/test_games.hpp"

namespace arena::admission {

// As library_of, if each rival is the same bot as the sources: the compiler makes the same bytes of
// them, or both play all test games alike. Otherwise throws Refusal with the verdict `ambiguous`.
Library library_of_bot(const Entry& entry, const Contents& contents,
                       const compile::Compiler& compiler, const jail::Jail& jail,
                       const TrialTerms& terms);

}  // namespace arena::admission
