// Finds the game that a command line names in a results file. These functions throw InputError.
#pragma once

#include "engine/runner/record.hpp"

namespace arena::results {

// Returns the game with this number, without its moves. If there are `names`, only the games
// between those entrants are counted.
runner::ChosenGame find_game(const store::Results& results, const std::vector<std::string>& names,
                             std::int64_t number);

struct SeatChoice {
  std::string bot;
  std::optional<std::string> opponent{};
  // Counts as in `find_game`. Without a number, the choice is the bot's first forfeit, or else its
  // first loss.
  std::optional<std::int64_t> number{};
};

// Returns none if there is no number and the bot has lost no such game.
std::optional<runner::ChosenSeat> choose_seat(const store::Results& results,
                                              const SeatChoice& choice);

}  // namespace arena::results
