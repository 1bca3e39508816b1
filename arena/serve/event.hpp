// A served contest at work: all of it but the web.
#pragma once

#include "serve/checkers.hpp"
#include "serve/finals.hpp"
#include "serve/ladder.hpp"

namespace arena::serve {

struct Event {
  // Checks the configuration's own bots, and sets all to work. Throws InputError.
  Event(const Grounds& given, Log::Writer writer, const run::Progress& progress);

  const Grounds& grounds;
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

}  // namespace arena::serve
