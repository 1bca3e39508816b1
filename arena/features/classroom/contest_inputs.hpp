// What `arena run` stores in a results file, as its attachment, for `arena grade` to read.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/runner/plan.hpp"

namespace arena::classroom {

// The organiser's own game or house bot, as it was when the contest was played.
struct OwnPlugin {
  std::filesystem::path path;
  bool is_game = false;
  std::string fingerprint{};

  static OwnPlugin at(const std::filesystem::path& path, bool is_game);
};

// What `arena run` leaves in a results file for `arena grade`.
struct ContestInputs {
  std::filesystem::path configuration;  // empty if there was none
  std::filesystem::path folder;         // of entries; likewise
  std::string register_text{};
  bool has_rubric = false;
  std::vector<OwnPlugin> own_plugins{};
  std::string settings{};  // see settings_of; empty if they are not known
};

// The paths are kept from the results' folder, so that all can move together. If the results file
// has moved alone, they are read from where it was.
std::string inputs_text(const ContestInputs& inputs, const std::filesystem::path& results_folder);
ContestInputs parse_inputs(const std::string& text, const std::filesystem::path& results_folder);
std::string moved_inputs(const std::string& text, const std::filesystem::path& from,
                         const std::filesystem::path& to);

// Returns a hash of the game, the house bots and the limits. Give it the plan of arena.toml, before
// any flags are applied.
std::string settings_of(const runner::Plan& plan);

}  // namespace arena::classroom
