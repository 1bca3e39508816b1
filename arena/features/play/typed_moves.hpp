// From what a person typed to a move.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/sim/player.hpp"

namespace arena::play {

// The other ways in which the game lets a person type that move.
std::vector<std::string> spellings_of(const plugin::Rules& rules, sim::Move move);

class TypedMoves {
 public:
  explicit TypedMoves(const plugin::Rules& rules);

  // The moves that `entry` names outright: by a name, one of the game's spellings, or a number.
  // This and the next take folded text.
  std::vector<sim::Move> named(const std::string& entry) const;
  // Those with a name or spelling that begins so.
  std::vector<sim::Move> begun(const std::string& entry) const;

 private:
  std::multimap<std::string, sim::Move> spellings_;
  sim::Move move_count_;
};

}  // namespace arena::play
