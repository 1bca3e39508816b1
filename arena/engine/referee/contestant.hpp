#pragma once

#include <optional>
#include <string>

#include "engine/jail/jailed_player.hpp"

namespace arena::referee {

enum class Sharing {
  untried,  // the bot is too slow or too large to gain by sharing
  harmless,
  unsafe,
  caught,     // in a contest, it played differently than alone
  timed,      // its moves depend on its clock, which only a worker of its own can keep
  by_copies,  // harmless, if each lane loads the library for itself in place of swapping variables
};

// The time and memory that a bot used in its check. They decide how many games go into a heat.
struct Profile {
  Duration cpu_time{};  // per game, including any sleep
  Duration slowest_move{};
  std::uint64_t memory = 0;       // of a worker with one lane
  std::uint64_t lane_memory = 0;  // of each further lane
  Sharing sharing = Sharing::untried;
  // False if it used neither chance nor a clock in any test game. That proves nothing about others.
  bool uses_chance = true;

  bool is_timed() const { return sharing == Sharing::timed; }
  bool can_share() const { return sharing == Sharing::harmless || sharing == Sharing::by_copies; }
};

struct Contestant {
  std::string name;
  jail::BotProgram program;
  std::optional<Profile> profile;  // without one, it plays solo
  // Set for a timed entrant. It is equal for those with the same code, data and parameters.
  std::optional<Hash> likeness{};

  // Returns true if the bot's imports rule out sharing, whatever its profile says.
  bool must_play_solo() const {
    return program.library && program.library->imports().stateful_import;
  }
  // Returns true if the bot cannot run inside the host, even if it is trusted.
  bool needs_own_process() const { return must_play_solo() || program.library->data().has_files(); }
};

}  // namespace arena::referee
