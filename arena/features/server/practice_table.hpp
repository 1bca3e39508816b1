// Plays one practice game of a team's bot, and describes it for that team.
#pragma once

#include <stop_token>

#include "engine/referee/jailed_heat.hpp"
#include "features/server/context.hpp"
#include "features/server/http.hpp"
#include "features/server/server_database.hpp"

namespace arena::server {

struct NamedBot {
  std::string name;
  jail::BotProgram program;
};

// Returns an entrant for each seat: `first`, and copies of `other` with names of their own.
std::vector<referee::Contestant> table_of(const NamedBot& first, const NamedBot& other, int seats);
// Returns game `number` of those entrants. From game to game, each moves on by one seat.
contest::Slot slot_at_table(int seats, std::uint32_t number);
// Returns the first of those games in which the first entrant has that seat.
contest::Slot slot_with_seat(int seats, std::int64_t seat);

// The team's bot is the first entrant.
class PracticeTable {
 public:
  // Tables with the same seed and opponent have the same luck, whichever bot of the team plays.
  PracticeTable(const ServerContext& context, std::string seed, const NamedBot& own,
                const NamedBot& opponent);

  // Throws Interrupted once `stop` is requested.
  referee::PlayedGame play(std::uint32_t number, const std::stop_token& stop) const;
  // Returns the PracticeOutcome and the PracticeReplay of web/site_types.js, and the record. They
  // hold nothing that the team's seat was not shown.
  Json outcome_of(const referee::PlayedGame& game) const;
  std::string replay_of(const referee::PlayedGame& game) const;
  std::string record_of(const referee::PlayedGame& game) const;

 private:
  referee::Terms terms() const;

  const ServerContext& context_;
  std::string seed_;
  std::string own_name_;
  std::vector<referee::Contestant> contestants_;
};

}  // namespace arena::server
