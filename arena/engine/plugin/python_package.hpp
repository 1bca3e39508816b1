// A Python bot has no library. It travels as a package: two lines, of which the second names its
// main file, and then its sources and data, packed like the data behind a library.
#pragma once

#include <string>
#include <string_view>

#include "engine/plugin/data_files.hpp"
#include "engine/plugin/imports.hpp"

namespace arena::plugin {

std::string python_package_of(const std::string& main_file, const Files& files);

// These are safe on any bytes.
bool is_python_package(std::string_view bytes);
// Returns the place of the main file among the items of `index`. Throws Refusal.
std::size_t main_file_in(std::string_view package, const DataIndex& index);
Imports imports_of_python(std::string_view package, const DataIndex& index);

// One call in a stack trace. `file` is a place among the items of the package's index.
constexpr std::uint64_t python_place(std::uint64_t file, std::uint32_t line) {
  return file << 32 | line;
}

}  // namespace arena::plugin
