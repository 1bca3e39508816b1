// Makes compilers and processors agree on a source, so that its verdict does not depend on the
// machine. The measure is what GCC 12 accepts, and what x86-64 does.
#pragma once

#include <array>
#include <string_view>

#include "engine/jail/compile/terms.hpp"

namespace arena::compile {

// For C or C++. This machine must have a compiler for the language.
Arguments portable_flags(Language language, const Options& options);

// Other standard headers used to include these, and each new C++ library does so less. A source
// that misses a name is therefore tried again with them.
inline constexpr std::array usual_headers = {"algorithm", "cstdint", "cstdio",      "cstdlib",
                                             "ostream",   "string",  "system_error"};
bool may_lack_a_header(std::string_view messages);

}  // namespace arena::compile
