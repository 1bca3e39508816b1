// From a path, as a user gives it, to the library that is loaded. Nothing here runs its code.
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
  std::optional<Hash> recipe{};  // if it was compiled here
  std::string warnings{};        // of the compiler
};

// These throw Refusal, and what the compiler throws.

// Does not look at the rivals.
Library library_of(const Contents& contents, const compile::Compiler& compiler);
// For a game. `path` is a library, a source file, or a folder with either. A library beside the
// sources must be what the compiler makes of them.
Library library_at(const std::filesystem::path& path, compile::Wanted wanted,
                   const compile::Compiler& compiler);

// Asks which of the two is meant. `evidence` is a sentence on how they differ.
plugin::Refusal doubt_between(const Contents& contents, const std::filesystem::path& rival,
                              const std::string& evidence);

}  // namespace arena::admission
