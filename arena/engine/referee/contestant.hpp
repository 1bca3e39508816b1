#pragma once

#include <optional>
#include <string>

#include "engine/jail/jailed_player.hpp"

namespace arena::referee {

enum class Sharing {
  untried,  // the bot is too slow or too large to gain by sharing
  harmless,
  unsafe,
  caught,  // in a contest, it played differently than alone
};

// The time and memory that a bot used in its check. They decide how many games go into a heat.
struct Profile {
  Duration cpu_time{};  // per game, including any sleep
  Duration slowest_move{};
  std::uint64_t memory = 0;       // of a worker with one lane
  std::uint64_t lane_memory = 0;  // of each further lane
  Sharing sharing = Sharing::untried;

  bool can_share() const { return sharing == Sharing::harmless; }
};

struct Contestant {
  std::string name;
  jail::BotProgram program;
  std::optional<Profile> profile;  // without one, it plays solo

  // Returns true if the bot's imports rule out sharing, whatever its profile says.
  bool must_play_solo() const {
    return program.library && program.library->imports().stateful_import;
  }
};

}  // namespace arena::referee
