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
  std::string warnings{};            // of the compiler
};

// `path` is a library, a source file, or a folder with either. Throws Refusal, and what the
// compiler throws.
Library library_at(const std::filesystem::path& path, compile::Wanted wanted,
                   const compile::Compiler& compiler);

// The two steps of that.
struct Makings {
  std::optional<compile::Sources> sources;
  std::filesystem::path library{};  // if there are none
  bool passes_over_sources = false;
};
Makings makings_at(const std::filesystem::path& path, compile::Wanted wanted);
Library library_of(const Makings& makings, const compile::Compiler& compiler);

}  // namespace arena::admission
