// Folders to start from, as values. All throw InputError.
#pragma once

#include <optional>
#include <vector>

#include "base/file_tree.hpp"
#include "engine/admission/catalogue.hpp"

namespace arena::starters {

struct Starter {
  std::string what;  // "a C++ bot for nim"
  Files files;
  std::string file_to_edit;
  std::vector<std::string> next_commands;  // to be run in its folder
};

struct Written {
  std::filesystem::path folder;
  Starter starter;
};

// Without one, the usual game.
using GameChoice = std::optional<admission::Mention>;

// Its files depend on nothing else: not on the time, the user or the folder that they go into.
Starter bot_starter(const admission::Catalogue& catalogue, const GameChoice& game,
                    const std::string& language);

// The file to edit of each language's starter.
Files bot_files(const admission::Catalogue& catalogue, const plugin::Rules& rules, bool shipped);

// How a contest of a game is played and marked, unless its organiser says otherwise.
struct UsualContest {
  std::vector<std::string> house;
  std::int64_t games = 0;  // for each pair
  std::string model;       // the shipped bot that stands for good play; empty if none is known
};

UsualContest usual_contest(const admission::Catalogue& catalogue, const plugin::Rules& rules,
                           bool shipped);

// These two are named after the folder that they are for.
Starter contest_starter(const admission::Catalogue& catalogue, const GameChoice& game,
                        const std::filesystem::path& folder);
Starter game_starter(const admission::Catalogue& catalogue, const std::filesystem::path& folder);

}  // namespace arena::starters
