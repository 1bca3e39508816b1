#pragma once

#include <arena/bot.h>

#include <cstdlib>
#include <memory>
#include <span>
#include <utility>

#include "engine/plugin/moves.hpp"

namespace arena::plugin {

// The moves that have taken effect in one game, as bots read them.
class History {
 public:
  History() = default;
  // For a game that is played alone.
  explicit History(const arena_shape& shape) : History(shape, shape.seats * width_for(shape)) {}
  // For the next game of a heat. `previous` is null for the first game, and must outlive the
  // result. The games share cache lines, so that one turn of many games writes to only one line.
  static History beside(const History* previous, const arena_shape& shape);

  // Returns an array with one history for each seat. Its address does not change.
  const arena_history* seats() const {
    return many_seats_ ? many_seats_->data() : two_seats_.data();
  }

  void add(const Moves& moves);
  void add(MovePair moves) {
    if (!moves.all() || next_row_ == rows_end_) [[unlikely]]
      return add_slowly(moves);
    auto* const row = std::exchange(next_row_, next_row_ + two_seats_[0].stride);
    for (auto& seat : two_seats_) ++seat.count;
    row[0] = static_cast<unsigned char>(moves[0]);
    row[1] = static_cast<unsigned char>(moves[1]);
  }

 private:
  History(const arena_shape& shape, int stride);
  static int width_for(const arena_shape& shape);

  void add_slowly(MovePair moves);

  struct Free {
    void operator()(void* block) const { std::free(block); }
  };

  std::unique_ptr<void, Free> rings_;  // the ring buffers; null if an earlier game owns them
  // The fast path writes rows of one byte for each seat. It is used while two seats have made the
  // same number of moves, up to the end of the ring buffers.
  unsigned char* next_row_ = nullptr;
  unsigned char* rows_end_ = nullptr;
  std::array<arena_history, 2> two_seats_{};
  std::unique_ptr<BySeat<arena_history>> many_seats_;  // replaces them in a game with more
};

}  // namespace arena::plugin
