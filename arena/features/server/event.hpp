// A served contest at work: all of it but the web.
#pragma once

#include "features/server/checkers.hpp"
#include "features/server/finals.hpp"
#include "features/server/ladder.hpp"

namespace arena::server {

struct Event {
  // Checks the configuration's own bots, and sets all to work. Throws InputError.
  Event(const ServerContext& given, Log::Writer writer, const runner::Progress& progress);

  const ServerContext& context;
  Log log;
  Ledger ledger;
  Residents residents;
  std::vector<std::string> warnings;  // for the organiser
  // These three start threads, so they come last.
  std::unique_ptr<Ladder> ladder;
  std::unique_ptr<Finals> finals;
  std::unique_ptr<Checkers> checkers;
};

// Whether it looks like something that a person has thought of.
bool is_guessable(std::string_view seed);

}  // namespace arena::server
