// How each student's bot did against each house bot.
#pragma once

#include "run/record.hpp"

namespace arena::classroom {

struct Meeting {
  std::string opponent;
  contest::Tally tally{};
  double squares = 0;  // of its scores
  bool only_repeats = false;
  std::optional<run::ChosenSeat> lost{};  // its first forfeit, or else its first loss

  double games() const { return static_cast<double>(tally.games()); }
  // With a draw as half.
  double share() const {
    return static_cast<double>(tally.merit(contest::Ranking::by_wins)) / 2 / games();
  }
  double mean_score() const { return static_cast<double>(tally.score) / games(); }
};

// Those of the field that were not in the folder of entries.
std::vector<store::Entrant> house_bots_of(const store::Setup& setup);

// The first in which everybody meets every house bot, whatever their classmates do.
std::optional<std::size_t> marking_stage_of(const store::Setup& setup);

// By the entry's name, in the order of the house bots.
std::map<std::string, std::vector<Meeting>> meetings_in(const store::Results& results,
                                                        std::size_t stage);

}  // namespace arena::classroom
