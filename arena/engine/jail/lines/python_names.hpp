// Turns the names in a game's source into names for Python.
#pragma once

#include <string>
#include <vector>

namespace arena::jail {

// A private member such as `count_` becomes `count`, and `from` becomes `from_`. No two are equal.
std::vector<std::string> python_field_names(std::vector<std::string> names);

// The same, but without a prefix that all have: HARVEST_UP becomes UP.
std::vector<std::string> python_member_names(std::vector<std::string> names);

// `poker_player` becomes PokerPlayer.
std::string python_type_name(std::string_view name);

}  // namespace arena::jail
