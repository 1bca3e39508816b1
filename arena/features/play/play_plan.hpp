// What `arena play` is asked for, and how a saved game says the same.
#pragma once

#include "engine/runner/plan.hpp"
#include "features/play/save_file.hpp"

namespace arena::play {

// Stands where a bot would be named.
constexpr const char* another_person = "person";

struct PlayPlan : runner::Plan {
  std::optional<admission::Mention> against;
  int seat = 0;  // the person's, in the first game
  bool log = false;

  PlayPlan() { tournament.games = 1; }
  bool is_for_two_people() const { return against && against->text == another_person; }
};

// These three throw InputError.

// Reads "first" or "second".
int parse_seat(std::string_view text);

// The plan that continues a saved game; a blank one if nothing is saved.
PlayPlan plan_in(const SaveFile& save);

// Unless nothing is saved, `wanted` may differ from it only in what changes no move.
void require_same_play(const SaveFile& save, const SaveFile::Heading& wanted);

SaveFile::Heading heading_of(const PlayPlan& plan, const plugin::Rules& rules,
                             const std::string& seed, const admission::Catalogue& catalogue);

}  // namespace arena::play
