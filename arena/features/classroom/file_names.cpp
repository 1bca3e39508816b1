#include "features/classroom/file_names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "engine/jail/compile/folder.hpp"

namespace arena::classroom {

std::string file_name_for(const std::string& label) {
  constexpr std::size_t longest = 120;
  auto name = printable(label);
  std::ranges::replace_if(
      name,
      [](char character) {
        return std::string_view("/\\:*?\"<>|").find(character) != std::string_view::npos;
      },
      '_');
  name.erase(0, name.find_first_not_of(".- "));
  // A long name is cut at the front, because the ID is at the end.
  while (name.size() > longest || valid_utf8_length(name) < name.size())
    name.erase(0, std::max<std::size_t>(1, name.size() - std::min(name.size(), longest)));
  name.erase(name.find_last_not_of(". ") + 1);
  return name.empty() || compile::is_clutter(name) ? "entry" + name : name;
}

std::string take_unique_name(const std::string& name, std::set<std::string>& taken) {
  auto unique = name;
  for (int number = 2; !taken.insert(folded(unique)).second; ++number)
    unique = fmt::format("{}#{}", name, number);
  return unique;
}

}  // namespace arena::classroom
