// Turns a path from the user into a library that can be loaded. A prebuilt library beside the
// sources may be from another version of them. Modification times cannot tell, because copying
// changes them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "engine/admission/contents.hpp"
#include "engine/admission/entry.hpp"
#include "engine/admission/test_games.hpp"
#include "engine/plugin/snapshot.hpp"

namespace arena::admission {

struct Library {
  plugin::Snapshot snapshot;
  std::optional<Hash> recipe{};  // set if the arena compiled it
  std::string warnings{};        // from the compiler
};

// These throw Refusal, and whatever Compiler::compile throws.

// Ignores the prebuilt libraries.
Library library_of(const Contents& contents, const compile::Compiler& compiler);
// Used for games. `path` is a library, a source file, or a folder with either. A library beside the
// sources must be identical to what the compiler makes from them.
Library library_at(const std::filesystem::path& path, compile::Wanted wanted,
                   const compile::Compiler& compiler);
// Used for bots. A library beside the sources must be identical too, or else play all test games in
// the same way as the sources. If it does not, the verdict is `ambiguous`.
Library library_of_bot(const Entry& entry, const Contents& contents,
                       const compile::Compiler& compiler, const jail::Jail& jail,
                       const TrialTerms& conditions);

}  // namespace arena::admission
