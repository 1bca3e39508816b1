// From a path, as a user gives it, to the library that is loaded. Nothing here runs its code.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "compile/compiler.hpp"
#include "plugin/snapshot.hpp"

namespace arena::admission {

struct Library {
  plugin::Snapshot snapshot;
  std::optional<Hash> recipe{};      // if it was compiled here
  bool passes_over_sources = false;  // of its folder, which have no entry line
};

// `path` is a library, a source file, or a folder with either. Throws Refusal, and what the
// compiler throws.
Library library_at(const std::filesystem::path& path, compile::Wanted wanted,
                   const compile::Compiler& compiler);

}  // namespace arena::admission
