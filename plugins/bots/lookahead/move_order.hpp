// The order in which `search` tries moves. The sooner it tries a good one, the more it can skip.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "centre.hpp"
#include "explorer.hpp"

namespace lookahead {

// Hands out the moves of one position, and learns from the replies to those already tried.
class MoveOrder {
 public:
  // `remoteness` is by move, or empty if moves are not places. `hint` was best here before, and
  // `previous` led here.
  MoveOrder(std::span<const Move> legal, std::span<const int> remoteness, Move hint, Move previous)
      : untried_(legal.rbegin(), legal.rend()),
        remoteness_(remoteness),
        hint_(hint),
        previous_(previous) {}

  bool empty() const { return untried_.empty(); }
  // Of the next call of `next`.
  std::int64_t effort() const { return std::ssize(untried_) / (remoteness_.empty() ? 16 : 1); }

  Move next() {
    const auto chosen = remoteness_.empty() ? next_number() : next_place();
    const Move move = *chosen;
    untried_.erase(chosen);
    return move;
  }

  // The best reply to the move that was just tried, or no_move.
  void note_reply(Move reply) {
    latest_reply_ = reply;
    if (first_reply_ == no_move) first_reply_ = reply;
  }

 private:
  using Iterator = std::vector<Move>::iterator;

  // The place that the other seat wants, or has just played in, is often the one to take.
  Iterator next_place() {
    const auto found = first_untried({hint_, latest_reply_, previous_});
    if (found != untried_.end()) return found;
    return std::ranges::min_element(untried_, {}, [&](Move move) { return remoteness_[move]; });
  }

  // Where moves are amounts, the lowest changes the position least, so the best reply to it lies
  // close to the best move here.
  Iterator next_number() {
    auto found = first_untried({hint_});
    if (found == untried_.end() && first_reply_ != no_move) {
      found = first_untried({first_reply_ + 1, first_reply_, first_reply_ - 1});
    }
    return found != untried_.end() ? found : untried_.end() - 1;
  }

  Iterator first_untried(std::initializer_list<Move> wanted) {
    for (const Move move : wanted) {
      const auto found = std::ranges::lower_bound(untried_, move, std::greater());
      if (found != untried_.end() && *found == move) return found;
    }
    return untried_.end();
  }

  std::vector<Move> untried_;  // descending, so that the lowest is the cheapest to remove
  std::span<const int> remoteness_;
  Move hint_;
  Move previous_;
  Move first_reply_ = no_move;
  Move latest_reply_ = no_move;
};

}  // namespace lookahead
