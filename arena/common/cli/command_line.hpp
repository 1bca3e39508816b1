#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace arena::cli {

// What was typed, still as text: quantities are read in one place, shared with the configuration.
struct CommandLine {
  std::vector<std::string> words;             // all, from the program's name on
  std::string command;                        // empty after --help or --version
  std::string help;                           // what those print
  std::vector<std::string> operands;          // bots, a configuration, or results
  std::map<std::string, std::string> values;  // by flag, such as "--games"
  std::vector<std::string> assignments;       // each --set
  bool json = false;
  bool log = false;
  bool trusted = false;
  bool until_sure = false;
  bool contest = false;
  bool rules = false;
  bool sanitize = false;
  bool dry_run = false;
  bool pseudonyms = false;
  bool trust_game = false;
  bool allow_no_landlock = false;

  std::optional<std::string> value(const std::string& flag) const {
    const auto found = values.find(flag);
    return found != values.end() ? std::optional(found->second) : std::nullopt;
  }
};

// Throws InputError.
CommandLine parse_command_line(int count, const char* const* words);

}  // namespace arena::cli
