// A starter is a folder of files to start from. These functions throw InputError.
#pragma once

#include <vector>

#include "base/file_tree.hpp"
#include "common/starters/chosen_game.hpp"
#include "engine/admission/catalogue.hpp"
#include "engine/contest/limits.hpp"

namespace arena::starters {

struct Starter {
  std::string what;  // "a C++ bot for nim"
  Files files;
  std::string file_to_edit;
  std::vector<std::string> next_commands;  // to be run in its folder
  std::string workflow{};                  // of a bot: for GitHub Actions, and not among the files
};

// The values of --lang.
std::vector<std::string> languages();

// Returns the SDK's headers, with the paths that they have in a starter.
Files sdk_headers(const admission::Catalogue& catalogue);

// The files do not depend on the time, the user or the folder that they go into.
Starter bot_starter(const admission::Catalogue& catalogue, const GameChoice& game,
                    const std::string& language, const contest::Limits& limits);

// Returns the rules and the parameters of a game in Markdown, as a starter's README has them.
std::string rules_of(const admission::Catalogue& catalogue, const GameChoice& game);

// Gives the limits to the templates.
void describe_limits(const contest::Limits& limits, Templates& templates);

// Returns the bot's source file from the starter of each language.
Files bot_files(const admission::Catalogue& catalogue, const plugin::Rules& rules, bool shipped);

// How a contest of a game is played and marked, unless its organiser says otherwise.
struct UsualContest {
  std::vector<std::string> house;
  std::int64_t games = 0;  // for each pair
  std::string model;       // a shipped bot that plays well; empty if none is known
  std::string hint;        // for a student whose bot passes the check, but plays weakly
  std::string starter;     // its source in C, if it plays better than the trivial bots
};

UsualContest usual_contest(const admission::Catalogue& catalogue, const plugin::Rules& rules,
                           bool shipped);

}  // namespace arena::starters
