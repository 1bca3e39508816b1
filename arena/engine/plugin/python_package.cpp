#include "engine/plugin/python_package.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/plugin/file_kind.hpp"
#include "engine/plugin/verdict.hpp"

namespace arena::plugin {
namespace {

constexpr std::string_view python_mark = "arena-python 1\n";

}  // namespace

std::string python_package_of(const std::string& main_file, const Files& files) {
  auto package = fmt::format("{}{}\n", python_mark, main_file);
  append_data(package, files);
  return package;
}

bool is_python_package(std::string_view bytes) { return bytes.starts_with(python_mark); }

std::size_t main_file_in(std::string_view package, const DataIndex& index) {
  const auto header = package.substr(0, index.library_size());
  const auto found = std::ranges::find_if(index.items(), [&](const DataIndex::Item& item) {
    return !item.is_folder && header == fmt::format("{}{}\n", python_mark, item.path);
  });
  if (found == index.items().end())
    throw Refusal(Verdict::unloadable, "Its Python files are damaged.\nHand them in again.");
  return found - index.items().begin();
}

Imports imports_of_python(std::string_view package, const DataIndex& index) {
  const bool numpy = std::ranges::any_of(index.items(), [&](const DataIndex::Item& item) {
    return is_python_name(item.path) &&
           package.substr(item.offset, item.size).find("numpy") != std::string_view::npos;
  });
  return {.stateful_import = {}, .language = Language::python, .numpy = numpy};
}

}  // namespace arena::plugin
