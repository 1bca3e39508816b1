// What `arena run` stores in a results file, as its attachment, for `arena grade` to read.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/runner/plan.hpp"
#include "engine/store/results.hpp"
#include "features/classroom/register.hpp"

namespace arena::classroom {

// The teacher's own game or house bot, as it was when the contest was played.
struct CustomPlugin {
  std::filesystem::path path;
  bool is_game = false;
  std::string fingerprint{};

  static CustomPlugin at(const std::filesystem::path& path, bool is_game);
};

struct ContestInputs {
  std::filesystem::path configuration;  // empty if there was none
  std::filesystem::path folder;         // of entries; empty if there was none
  std::string register_text{};
  bool has_rubric = false;
  std::vector<CustomPlugin> custom_plugins{};
  std::string settings{};  // from settings_hash; empty if unknown
};

// Paths are stored relative to the folder of the results file, so that the whole project can be
// moved. If only the results file has moved, they are resolved from its original folder.
std::string serialise_inputs(const ContestInputs& inputs,
                             const std::filesystem::path& results_folder);
ContestInputs parse_inputs(const std::string& text, const std::filesystem::path& results_folder);
// Throws InputError, which names the file.
ContestInputs inputs_of(const store::Results& results);
// Rewrites the stored paths for a results file in another folder.
std::string relocate_inputs(const std::string& text, const std::filesystem::path& from,
                            const std::filesystem::path& to);

// Returns the register of the folder of entries, or else the stored copy. The entries are the same,
// but a later intake may have found out more about their students. Throws InputError.
Register latest_register(const ContestInputs& inputs, const std::string& origin);

// Returns a hash of the game, the house bots and the limits. Give it the plan of arena.toml, before
// any flags are applied.
std::string settings_hash(const runner::Plan& plan);

}  // namespace arena::classroom
