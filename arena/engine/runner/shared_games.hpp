#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/referee/contestant.hpp"
#include "engine/store/results.hpp"

namespace arena::runner {

// A file may hold games that shared a worker although the bot's imports do not allow that. Deletes
// those games, so that they are played again, and adds a warning that says so.
void forget_wrongly_shared_games(store::Results& results,
                                 std::span<const referee::Contestant> contestants,
                                 std::vector<std::string>& warnings);

}  // namespace arena::runner
