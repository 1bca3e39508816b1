// The commands that build one of a starter's programs with nothing but compilers.
#pragma once

#include <string>
#include <vector>

namespace arena::starters {

enum class System { unix_like, mingw, msvc };

// `files` are C, C++ and Rust sources and Linux libraries, with names that need no quotes. The
// first is the one with main.
std::vector<std::string> build_lines(System system, const std::vector<std::string>& files,
                                     const std::string& program);

}  // namespace arena::starters
