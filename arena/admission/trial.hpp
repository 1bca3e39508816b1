#pragma once

#include <optional>
#include <string>
#include <variant>

#include "referee/contestant.hpp"

namespace arena::admission {

// The same for every bot and contest, so that a bot that passes at home is admitted.
constexpr const char* usual_trial_seed = "1";

struct TrialTerms {
  const plugin::Rules& rules;
  contest::Limits limits;
  std::string seed = usual_trial_seed;
};

// Two launchers, because the forks of one share their addresses.
struct Launchers {
  sandbox::Launcher usual;
  sandbox::Launcher other;
};

// Plays a few games against a sparring partner, in both seats, and retraces each. Gives the first
// fault, or else what the bot needs and whether it may share a worker.
std::variant<sim::Fault, referee::Appetite> put_on_trial(Launchers& launchers,
                                                         const sandbox::BotProgram& bot,
                                                         const TrialTerms& terms);

}  // namespace arena::admission
