// From what a user typed to the settings of a plugin.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/plugin/parameters.hpp"

namespace arena::plugin {

struct Assignment {
  std::string key;
  std::string value;
  std::string origin;        // where it was typed, for messages
  std::string if_unknown{};  // a better message than the nearest spelling
};

// Reads "key=value". Throws InputError.
Assignment parse_assignment(std::string_view text, const std::string& origin);

// Those that give these settings again.
std::vector<Assignment> assignments_of(const Settings& settings);

// A value for each parameter: the last one assigned, or its default. `move_names` is indexed by
// move. Throws InputError for a bad assignment, and Refusal for a bad default.
Settings assign(const std::vector<Parameter>& parameters,
                const std::vector<Assignment>& assignments,
                const std::vector<std::string>& move_names);

}  // namespace arena::plugin
