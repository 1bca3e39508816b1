#pragma once

#include "engine/sim/player.hpp"

namespace arena::jail {

// How much longer than its CPU time limit a bot may sleep.
constexpr Duration sleep_margin = std::chrono::seconds(1);

// How long a worker may take for an answer.
struct TimeBudget {
  Duration left;          // CPU time
  Duration blocked_left;  // time spent sleeping or waiting
  Duration limit;         // the whole limit, of which `left` remains
  const char* purpose;    // what the limit is for, in a message: "a move"
  bool is_for_many_answers = false;
  bool is_for_moves = false;  // so the bot can ask how much of it is left
};

// `used` is the CPU time for this answer. If the bot has not answered, it was stopped then.
sim::Fault overrun_fault(const TimeBudget& budget, Duration used, bool has_answered,
                         plugin::Language language);
sim::Fault sleep_fault(const TimeBudget& budget);

}  // namespace arena::jail
