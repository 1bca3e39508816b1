// What a library's section headers say. They are hints, and these are safe on any bytes.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace arena::plugin {

// Those of `wanted` that the library takes from the runtimes.
std::set<std::string> imports_among(std::string_view library,
                                    std::span<const std::string_view> wanted);

// Returns false if the library has no table of symbols to take them from.
bool for_each_import(std::string_view library, const std::function<void(std::string_view)>& visit);

bool exports(std::string_view library, std::string_view wanted);
// The libraries that it is linked with, by the names that the loader looks for.
std::vector<std::string> needed_libraries(std::string_view library);

// The offset of `st_info` in each of its unique symbols, as GCC makes them for the statics of
// inline functions and templates. The loader shares those with other libraries, whatever it is
// told, and never unloads one that has any.
std::vector<std::uint64_t> find_unique_bindings(std::string_view library);

bool has_debug_sections(std::string_view library);

}  // namespace arena::plugin
