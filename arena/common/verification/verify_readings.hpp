// Checks that the clock readings of a stored game could come from an honest run.
#pragma once

#include "engine/store/results.hpp"

namespace arena::verification {

// Returns why that seat's readings are impossible, if they are. A trusted game had no limits.
std::optional<std::string> objection_to_readings(const referee::Terms& terms,
                                                 const store::StoredGame& game, int seat,
                                                 bool was_trusted);

// The same, given the CPU time that the bot needs here to repeat its moves with those readings.
std::optional<std::string> objection_to_speed(const referee::Terms& terms,
                                              const store::StoredGame& game, int seat,
                                              Duration retrace_time);

}  // namespace arena::verification
