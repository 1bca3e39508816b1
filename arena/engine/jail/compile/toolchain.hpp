// Finds the compilers on this machine.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/jail/compile/terms.hpp"
#include "engine/jail/landlock.hpp"

namespace arena::compile {

struct Toolchain {
  Arguments command;  // its first word is an absolute path
  std::string search_path;
  std::vector<jail::Grant> grants;  // its programs, headers and libraries
  std::string stamp;                // changes when the compiler does
};

// Finds the compiler from CC, CXX or RUSTC, or else by its usual names on the PATH. The result is
// cached.
const std::optional<Toolchain>& toolchain_for(Language language);

// For example "C++".
const char* name_of(Language language);
// A sentence that tells the user how to get a compiler for the language.
std::string how_to_get(Language language);

}  // namespace arena::compile
