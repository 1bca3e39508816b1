// Finds the earlier stretches of the game that ended as it does now, and what a side played next.
#pragma once

#include <bit>

#include "tally.hpp"

namespace champion {

// Whose moves must be the same for two stretches to match.
enum class Watch { own, others, both };

class Matcher {
 public:
  static constexpr int max_order = 9;

  Matcher(Side side, Watch watch)
      : side_(side), own_(watch != Watch::others), others_(watch != Watch::own) {
    // Short matches are too many to visit, so they are counted as they come.
    for (int order = 0; order * (own_ + others_) <= tallied_moves; ++order) {
      tallies_.push_back(after_moves(side, order * own_, order * others_));
    }
  }

  void advance(const History& history) {
    for (Tally& tally : tallies_) tally.advance(history);
    longest_ = 0;
    for (int order = 0; order <= tallied_order(); ++order) {
      counts_[order] = tallies_[order].record().counts;
      if (latest(order) == 0) continue;
      longest_ = order;
      first_sequel_ = latest_sequel_ = (latest(order) & 3) - 1;
    }
    if (history.rounds() >= tallied_order()) find_long_matches(history);
  }

  Side side() const { return side_; }
  bool watches_own() const { return own_; }
  int tallied_order() const { return static_cast<int>(tallies_.size()) - 1; }

  // What followed the matches of at least `order` rounds.
  const Odds& counts(int order) const { return counts_[order]; }
  // As in a Record. Only up to the tallied order.
  std::uint8_t latest(int order) const { return tallies_[order].record().latest; }

  // The length of the longest match, and what followed it the first and the latest time.
  int longest() const { return longest_; }
  Move first_sequel() const { return first_sequel_; }
  Move latest_sequel() const { return latest_sequel_; }

  // Three usual ways to make one forecast of all the orders. First, the highest one, up to `order`,
  // that has `enough` matches.
  const Odds& backed_off(int order, float enough) const {
    order = std::min(order, longest_);
    while (order > 0 && total(counts_[order]) < enough) --order;
    return counts_[order];
  }

  // Second, the one that promises most.
  const Odds& surest(float doubt) const {
    int best = 0;
    float most = 0;
    for (int order = 0; order <= std::min(longest_, blended_order); ++order) {
      const Odds& counts = counts_[order];
      const float promise = highest(earnings(counts)) / (total(counts) + doubt);
      best = promise > most ? order : best;
      most = higher(most, promise);
    }
    return counts_[best];
  }

  // Third, a vote.
  Odds vote() const {
    Odds votes{};
    for (int order = 0; order <= std::min(longest_, blended_order); ++order) {
      votes = plus(votes, shares(counts_[order], 1));
    }
    return votes;
  }

 private:
  static constexpr int tallied_moves = 4;
  static constexpr int blended_order = 6;
  static constexpr int max_visits = 128;  // in a game that goes round in circles, all rounds match

  // A long match is a short one too, so only the rounds in the last tally's situation are visited.
  void find_long_matches(const History& history) {
    const int now = history.rounds();
    int round = std::exchange(latest_in_[tallies_.back().situation().number], now);
    gaps_[now % History::reach] = static_cast<std::uint16_t>(std::min(now - round, History::reach));
    const int out_of_reach = std::max(0, now - History::reach);
    std::array<Odds, max_order + 1> by_length{};
    for (int visits = 0; visits < max_visits && round > out_of_reach; ++visits) {
      const int length = match_length(history, round);
      const auto sequel = static_cast<Move>(history.runs_after(round + 1)[side_] & 3);
      ++by_length[std::min(length, max_order)][sequel];
      latest_sequel_ = length > longest_ ? sequel : latest_sequel_;
      first_sequel_ = length >= longest_ ? sequel : first_sequel_;
      longest_ = higher(longest_, length);
      round -= gaps_[round % History::reach];
    }
    Odds sum{};
    for (int order = max_order; order > tallied_order(); --order) {
      counts_[order] = sum = plus(sum, by_length[order]);
    }
  }

  int match_length(const History& history, int round) const {
    const Runs& then = history.runs_after(round);
    const Runs& now = history.runs();
    const std::uint32_t differences = (own_ ? then[side_] ^ now[side_] : 0) |
                                      (others_ ? then[other(side_)] ^ now[other(side_)] : 0);
    return std::min(std::countr_zero(differences) / 2, round);
  }

  Side side_;
  bool own_;
  bool others_;
  std::vector<Tally> tallies_;
  std::array<int, runs_of(tallied_moves)> latest_in_{};  // the latest round in each situation
  std::array<std::uint16_t, History::reach> gaps_{};     // back to the same situation
  std::array<Odds, max_order + 1> counts_{};
  int longest_ = 0;
  Move first_sequel_ = 0;
  Move latest_sequel_ = 0;
};

}  // namespace champion
