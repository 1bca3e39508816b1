// Turns the key=value pairs that a user typed into the settings of a plugin.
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
  std::string if_unknown{};  // if set, the message for a key that the plugin does not have
};

// Reads "key=value". Throws InputError.
Assignment parse_assignment(std::string_view text, const std::string& origin);

// The reverse of `assign`.
std::vector<Assignment> assignments_of(const Settings& settings);

// Gives each parameter the last value that was assigned to it, or else its default. Throws
// InputError for a bad assignment, and Refusal for a bad default.
Settings assign(const std::vector<Parameter>& parameters,
                const std::vector<Assignment>& assignments,
                const std::vector<std::string>& move_names);

}  // namespace arena::plugin
