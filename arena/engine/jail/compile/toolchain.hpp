// The compilers of this machine.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/jail/compile/terms.hpp"
#include "engine/jail/landlock.hpp"

namespace arena::compile {

struct Toolchain {
  Words command;  // starting with a whole path
  std::string search_path;
  std::vector<jail::Grant> grants;  // its programs, headers and libraries
  std::string stamp;                // changes when the compiler does
};

// From CC, CXX or RUSTC, or else by its usual names on the PATH. Looked up once.
const std::optional<Toolchain>& toolchain_for(Language language);

// "C++"
const char* name_of(Language language);
// What to do if there is none.
std::string how_to_get(Language language);

}  // namespace arena::compile
