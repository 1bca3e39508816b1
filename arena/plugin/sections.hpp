// What a library's section headers say. Both are hints, and safe on any bytes.
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

namespace arena::plugin {

// Those of `wanted` that the library takes from the runtimes.
std::set<std::string> imports_among(std::string_view library,
                                    std::span<const std::string_view> wanted);

bool has_debug_sections(std::string_view library);

}  // namespace arena::plugin
