// A running contest: its database, ladder, finals and upload checks. It knows nothing of the
// routes.
#pragma once

#include "features/server/checkers.hpp"
#include "features/server/finals.hpp"
#include "features/server/ladder.hpp"

namespace arena::server {

struct LiveContest {
  // Checks the bots of the configuration, and starts the threads. Throws InputError.
  LiveContest(const ServerContext& given, Log::Writer writer, const runner::Progress& progress);

  const ServerContext& context;
  Log log;
  ServerDatabase database;
  ConfiguredBots configured;
  std::vector<std::string> warnings;  // for the organiser
  // These three start threads that use the members above, so they are declared last.
  std::unique_ptr<Ladder> ladder;
  std::unique_ptr<Finals> finals;
  std::unique_ptr<Checkers> checkers;
};

}  // namespace arena::server
