// How `search` ranks moves that look alike to it: by random games from each, and by the centre.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

#include "centre.hpp"
#include "explorer.hpp"

namespace lookahead {

// The legal moves, the most promising first. Uses up to half of what is left of the budget.
inline std::vector<Move> likeliest_first(const Position& root, Explorer& explorer,
                                         arena::Turn& turn) {
  // The budget buys a few hundred playouts, which tell little if they are spread over many moves.
  constexpr std::size_t most_sampled = 9;
  // Even so they are noisy: a move must do this much better to pass one that is nearer the centre.
  constexpr double handicap = 3 * won;
  // Near the end playouts are cheap, and more of them would add nothing.
  constexpr std::int64_t work_per_round = 100;

  struct Sample {
    Move move;
    double total;
  };
  const bool trusts_centre = explorer.counts_wins() && moves_are_places(*turn.raw()->shape);
  std::vector<Move> moves = centre_first(turn);
  std::vector<Sample> samples;
  for (const Move move : std::span(moves).first(std::min(most_sampled, moves.size()))) {
    samples.push_back({move, trusts_centre ? -handicap * static_cast<double>(samples.size()) : 0});
  }

  const std::int64_t most_positions = std::midpoint(explorer.positions(), turn.work_budget());
  const std::int64_t least_effort = explorer.allowance().left() / 2;
  const auto may_go_on = [&] {
    return explorer.positions() < most_positions && explorer.allowance().left() > least_effort;
  };
  Position end;
  for (std::int64_t round = 0; round <= turn.work_budget() / work_per_round; ++round) {
    std::vector<Sample> updated = samples;
    for (Sample& sample : updated) {
      if (!may_go_on()) break;
      explorer.play(root, sample.move, end);
      explorer.play_out(end, most_positions);
      sample.total += explorer.final_worth(end);
    }
    if (!may_go_on()) break;  // only a whole round is fair to all
    samples = std::move(updated);
  }
  std::ranges::stable_sort(samples, std::greater(), &Sample::total);
  std::ranges::transform(samples, moves.begin(), &Sample::move);
  return moves;
}

}  // namespace lookahead
