// Alpha-beta search to a given depth. Every value is the bot's: it maximises, its rival minimises,
// and chance averages. So it does not matter if a seat moves twice in a row.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "explorer.hpp"
#include "move_order.hpp"
#include "transpositions.hpp"

namespace lookahead {

// A win is worth this much less for each turn that it takes, and a loss this much more.
inline constexpr double delay = 0x1p30;
// Every win is above this, however slow.
inline constexpr double decided = won - 0x1p20 * delay;

inline bool is_decided(double value) { return std::abs(value) > decided; }

inline double delayed(double value, int turns) {
  return is_decided(value) ? value - std::copysign(delay, value) * turns : value;
}

// Only values between these two matter. Of any other, it is enough to know which side it is on.
struct Window {
  double alpha = -decided;
  double beta = decided;
};

struct Finding {
  double value = 0;
  bool proven = false;  // or else it rests on a line that was cut short
  Move best = no_move;
};

class AlphaBeta {
 public:
  // A depth that stands for the end of the game. Each turn takes a few hundred bytes of stack.
  static constexpr int deepest = 4000;

  AlphaBeta(Explorer& explorer, const arena_shape& shape) : explorer_(explorer) {
    if (!moves_are_places(shape)) return;
    for (Move move = 0; move < shape.move_count; ++move) {
      remoteness_.push_back(remoteness(move, shape));
    }
  }

  Transpositions& table() { return table_; }

  // Searching stops at this count of positions, or when the effort runs out.
  void limit(std::int64_t most_positions) {
    most_positions_ = most_positions;
    stopped_ = false;
    recalled_ = 0;
  }
  // Then the latest finding means nothing.
  bool stopped() const { return stopped_; }
  // How many positions the table has answered for, since `limit`.
  std::int64_t recalled() const { return recalled_; }

  // The value of an option, and the best reply to it. `depth` counts the option itself.
  Finding after(const Position& from, Move option, int depth, Window window) {
    stopped_ =
        stopped_ || explorer_.positions() >= most_positions_ || explorer_.allowance().left() <= 0;
    if (stopped_) return {};
    explorer_.allowance().spend(step_effort);
    Position next;
    explorer_.play(from, option, next);
    Finding found =
        search(next, option, depth - 1, {delayed(window.alpha, -1), delayed(window.beta, -1)});
    found.value = delayed(found.value, 1);
    return found;
  }

 private:
  static constexpr std::int64_t step_effort = 100;
  static constexpr std::size_t most_line_bytes = 16 << 20;

  Finding search(const Position& at, Move previous, int depth, Window window) {
    if (at.is_over()) return {explorer_.worth(at), true};
    // Nothing that starts here can beat a win that is known to be quicker.
    if (window.alpha >= won - delay) return {won - delay, true};
    if (window.beta <= delay - won) return {delay - won, true};
    if (depth == 0 || line_bytes_ > most_line_bytes) return {explorer_.worth(at), false};

    explorer_.allowance().spend(step_effort + 3 * explorer_.state_effort());
    const std::uint64_t key = key_of(at);
    const auto known = table_.find(key);
    const bool is_enough = known.at_least >= window.beta || known.at_least == known.at_most;
    if (known.depth >= depth && (is_enough || known.at_most <= window.alpha)) {
      ++recalled_;
      return {is_enough ? known.at_least : known.at_most, known.is_proven(), known.best};
    }

    // On the last turn in sight, the move to try is the one that won in the line before.
    const Move hint = depth == 1 && known.best == no_move ? finisher_ : known.best;
    const auto options = explorer_.options(at);
    const std::size_t bytes = at.state.size() + options.size_bytes() * (at.is_chance() ? 4 : 1);
    line_bytes_ += bytes;
    const Finding found = at.is_chance()
                              ? average(at, options, depth)
                              : best_of(at, {options, remoteness_, hint, previous}, depth, window);
    line_bytes_ -= bytes;
    if (stopped_) return {};
    if (depth == 1 && found.best != no_move && is_decided(found.value)) finisher_ = found.best;

    if (at.is_chance()) window = {};
    table_.store(
        {.key = key,
         .at_least = found.value > window.alpha ? found.value : -won,
         .at_most = found.value < window.beta ? found.value : won,
         .best = found.best,
         .depth = found.proven ? Transpositions::proven : static_cast<std::int16_t>(depth)});
    return found;
  }

  Finding best_of(const Position& at, MoveOrder order, int depth, Window window) {
    const bool mine = explorer_.is_my_turn(at);
    const auto is_better = [mine](double a, double b) { return mine ? a > b : a < b; };
    double& assured = mine ? window.alpha : window.beta;
    Finding best = {mine ? -won : won, true};
    while (!order.empty() && !stopped_) {
      explorer_.allowance().spend(order.effort());
      const Move move = order.next();
      const Finding found = after(at, move, depth, window);
      order.note_reply(found.best);
      best.proven = best.proven && found.proven;
      if (is_better(found.value, best.value)) best.value = found.value;
      if (!is_better(found.value, assured)) continue;
      assured = found.value;
      best.best = move;
      // The other seat would not let the game come here, so the other moves do not matter.
      if (window.alpha >= window.beta) return {found.value, found.proven, move};
    }
    return best;
  }

  // An average needs the value of each outcome, so no narrower window applies.
  Finding average(const Position& at, std::span<const Move> outcomes, int depth) {
    std::vector<std::pair<Move, double>> weighted;
    weighted.reserve(outcomes.size());
    for (const Move outcome : outcomes) {
      weighted.emplace_back(outcome, static_cast<double>(explorer_.weights()[outcome]));
    }
    double sum = 0;
    double total = 0;
    bool proven = true;
    for (const auto& [outcome, weight] : weighted) {
      const Finding found = after(at, outcome, depth, {});
      if (stopped_) return {};
      sum += weight * found.value;
      total += weight;
      proven = proven && found.proven;
    }
    return {sum / total, proven};
  }

  Explorer& explorer_;
  std::vector<int> remoteness_;
  Transpositions table_;
  Move finisher_ = no_move;
  std::size_t line_bytes_ = 0;  // what the calls of `search` now under way hold
  std::int64_t most_positions_ = 0;
  std::int64_t recalled_ = 0;
  bool stopped_ = false;
};

}  // namespace lookahead
