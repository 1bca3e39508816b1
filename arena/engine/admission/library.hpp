// Turns a path from the user into a library that can be loaded. Nothing here runs the library's
// code.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "engine/admission/contents.hpp"
#include "engine/jail/compile/compiler.hpp"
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

// Returns a refusal that asks whether the sources or the library is meant. `evidence` is a sentence
// that says how they differ.
plugin::Refusal ambiguous_library(const Contents& contents, const std::filesystem::path& prebuilt,
                                  const std::string& evidence);

}  // namespace arena::admission
