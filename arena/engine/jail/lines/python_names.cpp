#include "engine/jail/lines/python_names.hpp"

#include <algorithm>
#include <cctype>
#include <set>

namespace arena::jail {
namespace {

// The keywords of Python that C allows as names, and one name that an enumeration may not have.
const std::set<std::string> reserved = {
    "False",  "None",  "True", "and",    "as",     "assert",   "async", "await",
    "class",  "def",   "del",  "elif",   "except", "finally",  "from",  "global",
    "import", "in",    "is",   "lambda", "mro",    "nonlocal", "not",   "or",
    "pass",   "raise", "try",  "with",   "yield"};

bool starts_a_name(const std::string& text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text.front())) == 0;
}

}  // namespace

std::vector<std::string> python_field_names(std::vector<std::string> names) {
  auto taken = reserved;
  for (auto& name : names) {
    std::ranges::replace(name, '$', '_');
    name.erase(0, name.find_first_not_of('_'));
    name.erase(name.find_last_not_of('_') + 1);
    if (!starts_a_name(name)) name = std::string("field").append(name);
    while (!taken.insert(name).second) name += '_';
  }
  return names;
}

std::vector<std::string> python_member_names(std::vector<std::string> names) {
  for (std::string prefix; !names.empty();) {
    prefix = names.front().substr(0, names.front().find('_') + 1);
    const auto can_lose_it = [&](const std::string& name) {
      return name.starts_with(prefix) && starts_a_name(name.substr(prefix.size()));
    };
    if (prefix.empty() || names.size() == 1 || !std::ranges::all_of(names, can_lose_it)) break;
    for (auto& name : names) name.erase(0, prefix.size());
  }
  return python_field_names(std::move(names));
}

std::string python_type_name(std::string_view name) {
  std::string words;
  bool starts_a_word = true;
  for (const unsigned char letter : name.substr(0, name.find('<'))) {
    if (std::isalnum(letter) != 0)
      words += static_cast<char>(starts_a_word ? std::toupper(letter) : letter);
    starts_a_word = letter == '_';
  }
  return starts_a_name(words) && !reserved.contains(words) ? words : "Fields";
}

}  // namespace arena::jail
