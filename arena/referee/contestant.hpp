#pragma once

#include <optional>
#include <string>

#include "sandbox/jailed_player.hpp"

namespace arena::referee {

// What one game of a bot took when it was checked. It decides how many games go into a heat.
struct Appetite {
  Duration cpu_time{};
  Duration slowest_move{};
  std::uint64_t memory = 0;
  bool can_share = false;  // its moves were the same in a shared worker as in a fresh one
};

struct Contestant {
  std::string name;
  sandbox::BotProgram program;
  std::optional<Appetite> appetite;  // without one, it plays solo
};

}  // namespace arena::referee
