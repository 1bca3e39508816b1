// Chooses the games of a round robin or gauntlet that tell most, a batch at a time. The choice
// depends only on the seed and on the results of the earlier batches.
#pragma once

#include "engine/contest/certainty.hpp"

namespace arena::contest {

class GameChooser {
 public:
  // Games are chosen by whole deals, so that the seats stay balanced.
  struct Deal {
    std::size_t match = 0;  // an index in the round
    std::uint32_t index = 0;
  };
  enum class For { entrants_in_doubt, everybody };

  // `repeats` is by entrant: true if two such entrants can only repeat their first deal.
  GameChooser(Round whole, Field field, Ranking ranking, std::vector<bool> repeats);

  void choose(Deal deal);
  void choose(const MatchPart& part);
  ChosenGames chosen() const;
  bool has_chosen_all() const;
  Match games_of(Deal deal) const;

  // These three return deals that are not chosen yet.
  std::vector<Deal> all_left() const;
  // Marks come from these, and from the games against a twin.
  std::vector<Deal> left_against_the_house() const;
  // Any first part of the result is a fair batch too. It is empty if no game would tell more.
  std::vector<Deal> next_batch(const Evidence& evidence, For whom) const;

 private:
  struct MatchState {
    std::vector<bool> is_chosen;  // by deal
    std::uint32_t chosen = 0;
    std::uint64_t lot = 0;
  };
  class Batch;

  std::uint32_t deal_count(std::size_t match) const {
    return static_cast<std::uint32_t>(states_[match].is_chosen.size());
  }

  Round whole_;
  Field field_;
  Ranking ranking_;
  std::vector<bool> repeats_;
  std::vector<MatchState> states_;                    // by match
  std::vector<std::vector<std::size_t>> matches_of_;  // by entrant
};

}  // namespace arena::contest
