// What the user asks `arena play` for, and how that is written in the header of a saved game.
#pragma once

#include "engine/runner/plan.hpp"
#include "features/play/save_file.hpp"

namespace arena::play {

// The value of --against for a game between people.
constexpr const char* another_person = "person";

struct PlayPlan : runner::Plan {
  // One for each other seat, or one for all of them.
  std::vector<admission::PluginName> against;
  int seat = 0;  // the person's, in the first game
  bool log = false;

  PlayPlan() { tournament.games = 1; }
};

inline bool is_person(const admission::PluginName& opponent) {
  return opponent.text == another_person;
}
// Returns "library" for the first opponent, "library2" for the second, and so on.
std::string key_for_opponent(const std::string& key, std::size_t index);

// These three throw InputError.

// Reads "first", "second" and so on.
int parse_seat(std::string_view text);

// Returns the plan that continues a saved game, or a default plan if nothing is saved.
PlayPlan plan_in(const SaveFile& save);

// Throws if the saved header differs from `wanted` in anything that could change a move.
void require_same_play(const SaveFile& save, const SaveFile::Header& wanted);

SaveFile::Header header_of(const PlayPlan& plan, const plugin::Rules& rules,
                           const std::string& seed, const admission::Catalogue& catalogue);

}  // namespace arena::play
