// Tries out moves in any game with open information, through the rules that the arena hands over.
#pragma once

#include <algorithm>
#include <arena/bot.hpp>
#include <array>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "allowance.hpp"

namespace lookahead {

using arena::Move;
using arena::no_move;

inline constexpr double largest_lead = 0x1p64;
// The worth of a won game.
inline constexpr double won = 0x1p80;

struct Position {
  std::vector<char> state;
  arena_seats to_act = ARENA_GAME_OVER;
  // Where both seats act at once, the bot imagines that it moves first and that its rival sees the
  // move, so it plays what is safest. That move waits here for the rival's.
  Move waiting = no_move;

  bool is_over() const { return to_act == ARENA_GAME_OVER; }
  bool is_chance() const { return to_act == ARENA_CHANCE; }
};

class Explorer {
 public:
  explicit Explorer(arena::Turn& turn)
      : turn_(turn), rules_(turn.raw()->rules), shape_(*turn.raw()->shape), allowance_(turn) {
    if (rules_ == nullptr) {
      turn.refuse(
          "this game gives bots no rules to look ahead with; this bot is for turn-based games with "
          "open information");
      return;
    }
    moves_.resize(std::max(shape_.move_count, shape_.chance_count));
    weights_.resize(shape_.chance_count);
  }

  // Call it first in `choose`. Gives the position on the table.
  Position begin_move() {
    allowance_.begin_move(turn_);
    positions_ = 0;
    const char* state = static_cast<const char*>(turn_.raw()->view);
    Position root = {{state, state + shape_.state_size}, rules_->to_act(state)};
    if (!first_score_) first_score_ = scores(root)[0];
    return root;
  }

  // How many have been reached in this move.
  std::int64_t positions() const { return positions_; }
  Allowance& allowance() { return allowance_; }

  bool is_my_turn(const Position& at) const {
    return (at.to_act & ARENA_SEAT(turn_.seat())) != 0 && at.waiting == no_move;
  }

  // The legal moves, or the possible outcomes of chance, ascending. Valid until the next call.
  std::span<const Move> options(const Position& at) {
    if (!at.is_chance()) {
      const int count = rules_->legal_moves(at.state.data(), mover(at), moves_.data());
      // Rules tend to test every move, but hardly more moves than the state has bits.
      const auto tested = std::min<std::int64_t>(shape_.move_count, 8 * std::ssize(at.state));
      allowance_.spend(call_effort + option_effort * tested + count / 2);
      return std::span(moves_).first(count);
    }
    allowance_.spend(call_effort + 2 * option_effort * shape_.chance_count);
    std::ranges::fill(weights_, 0);
    rules_->chance_weights(at.state.data(), weights_.data());
    int count = 0;
    for (Move outcome = 0; outcome < shape_.chance_count; ++outcome) {
      if (weights_[outcome] > 0) moves_[count++] = outcome;
    }
    return std::span(moves_).first(count);
  }

  // By outcome, as of the last call of `options` for chance.
  const std::vector<std::uint64_t>& weights() const { return weights_; }

  Move random_option(const Position& at) {
    const auto all = options(at);
    if (!at.is_chance()) return all[turn_.random().below(static_cast<int>(all.size()))];
    const auto total = std::accumulate(weights_.begin(), weights_.end(), std::uint64_t{0});
    double drawn = turn_.random().fraction() * static_cast<double>(total);
    for (const Move outcome : all) {
      drawn -= static_cast<double>(weights_[outcome]);
      if (drawn < 0) return outcome;
    }
    return all.back();
  }

  void play(Position& at, Move option) {
    ++positions_;
    allowance_.spend(call_effort + state_effort());
    std::array moves = {no_move, no_move};
    if (at.is_chance()) {
      at.to_act = rules_->apply_chance(at.state.data(), option, moves.data());
    } else if (at.to_act == both_seats && at.waiting == no_move) {
      at.waiting = option;
    } else {
      moves[turn_.seat()] = at.waiting;
      moves[mover(at)] = option;
      at.waiting = no_move;
      at.to_act = rules_->apply(at.state.data(), moves.data());
    }
  }

  // Leaves `from` as it is.
  void play(const Position& from, Move option, Position& to) {
    allowance_.spend(call_effort + state_effort());
    to = from;
    play(to, option);
  }

  // Plays at random to the end of the game, or until the effort or `most_positions` is reached.
  void play_out(Position& at, std::int64_t most_positions = INT64_MAX) {
    const std::int64_t end = std::min(most_positions, positions_ + longest_playout);
    while (!at.is_over() && positions_ < end && allowance_.left() > 0) play(at, random_option(at));
  }

  // The bot's score less its rival's.
  double lead(const Position& at) {
    const auto [mine, theirs] = scores(at);
    return difference(mine, theirs);
  }

  // What the bot wants high, and fears that its rival wants low: whatever ranks the contest.
  double worth(const Position& at) {
    if (rules_->ranking == ARENA_RANK_BY_PAYOFF)
      return difference(scores(at)[0], first_score_.value_or(0));
    return at.is_over() ? final_worth(at) : lead(at);
  }

  // The same, as if the game ended here.
  double final_worth(const Position& at) {
    if (rules_->ranking == ARENA_RANK_BY_PAYOFF) return worth(at);
    return counts_wins() ? won * std::clamp(lead(at), -1.0, 1.0) : lead(at);
  }

  bool counts_wins() const { return rules_->ranking == ARENA_RANK_BY_WINS; }
  // For reading the whole state once.
  std::int64_t state_effort() const { return static_cast<std::int64_t>(shape_.state_size / 4); }

 private:
  static constexpr arena_seats both_seats = ARENA_SEAT(0) | ARENA_SEAT(1);
  static constexpr std::int64_t call_effort = 15;
  static constexpr std::int64_t option_effort = 3;
  // What random play does after this many turns says little about the move before them.
  static constexpr std::int64_t longest_playout = 250;

  static double difference(arena::Score a, arena::Score b) {
    // Unsigned, since it may not fit in a score.
    const auto gap =
        static_cast<std::uint64_t>(std::max(a, b)) - static_cast<std::uint64_t>(std::min(a, b));
    return (a < b ? -1 : 1) * static_cast<double>(gap);
  }

  int mover(const Position& at) const { return is_my_turn(at) ? turn_.seat() : 1 - turn_.seat(); }

  // The bot's first.
  std::array<arena::Score, 2> scores(const Position& at) {
    allowance_.spend(call_effort + state_effort());
    std::array<arena::Score, 2> by_seat{};
    rules_->scores(at.state.data(), by_seat.data());
    return {by_seat[turn_.seat()], by_seat[1 - turn_.seat()]};
  }

  arena::Turn& turn_;
  const arena_game* rules_;
  const arena_shape& shape_;
  Allowance allowance_;
  std::int64_t positions_ = 0;
  std::optional<arena::Score> first_score_;  // payoffs count from it, to stay exact as doubles
  std::vector<Move> moves_;
  std::vector<std::uint64_t> weights_;
};

}  // namespace lookahead
