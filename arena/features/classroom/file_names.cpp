#include "features/classroom/file_names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "engine/jail/compile/folder.hpp"

namespace arena::classroom {

std::string file_name_for(const std::string& label) {
  constexpr std::size_t max_length = 120;
  auto name = printable(label);
  for (const char sign : std::string_view("/\\:*?\"<>|")) std::ranges::replace(name, sign, '_');
  name.erase(0, name.find_first_not_of(".- "));
  // A long name is cut at the front, because the ID is at the end.
  if (name.size() > max_length) name.erase(0, name.size() - max_length);
  while (valid_utf8_length(name) < name.size()) name.erase(0, 1);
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
