// What a library's section headers say. They are hints, and these are safe on any bytes.
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

namespace arena::plugin {

// Those of `wanted` that the library takes from the runtimes.
std::set<std::string> imports_among(std::string_view library,
                                    std::span<const std::string_view> wanted);

// g++ marks the static variables of inline functions and templates so that all libraries in a
// process share them, and that none of those can be unloaded. This takes the marks off.
std::string without_unique_symbols(std::string_view library);

bool has_debug_sections(std::string_view library);

}  // namespace arena::plugin
