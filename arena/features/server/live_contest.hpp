// A running contest: its database, and all the work that goes on in it. It knows nothing of the
// routes.
#pragma once

#include "features/server/checkers.hpp"
#include "features/server/house_bots.hpp"
#include "features/server/ladder.hpp"
#include "features/server/practice.hpp"
#include "features/server/show.hpp"
#include "features/server/visitor_games.hpp"

namespace arena::server {

struct LiveContest {
  // Checks the bots of the configuration, and starts the threads. Throws InputError.
  LiveContest(const ServerContext& given, Log::Writer writer, const runner::Progress& progress);

  const ServerContext& context;
  Log log;
  ServerDatabase database;
  ConfiguredBots configured;
  std::vector<std::string> warnings;  // for the organiser
  std::optional<HouseBots> house_bots;
  SharedValue<std::string>
      join_code;  // the latest that was made since the start; it is never stored
  Timestamp started = now();
  // These start threads that use the members above, so they are declared last.
  std::unique_ptr<Ladder> ladder;
  std::unique_ptr<Finals> finals;
  std::unique_ptr<Checkers> checkers;
  std::unique_ptr<Show> show;
  std::unique_ptr<Practice> practice;
  std::unique_ptr<VisitorGames> visitor_games;
};

}  // namespace arena::server
