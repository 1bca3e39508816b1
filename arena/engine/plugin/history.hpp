#pragma once

#include <arena/bot.h>

#include <cstdlib>
#include <memory>
#include <utility>

#include "engine/plugin/moves.hpp"

namespace arena::plugin {

// The moves that have taken effect in one game, as bots read them.
class History {
 public:
  History() = default;
  // For a game that is played alone.
  explicit History(const arena_shape& shape) : History(shape, seat_count * width_for(shape)) {}
  // For the next game of a heat. `previous` is null for the first game, and must outlive the
  // result. The games share cache lines, so that one turn of many games writes to only one line.
  static History beside(const History* previous, const arena_shape& shape);

  // Returns an array with one history for each seat. Its address does not change.
  const arena_history* seats() const { return seats_.data(); }

  void add(Moves moves) {
    if (!moves.all() || next_row_ == rows_end_) [[unlikely]]
      return add_one_by_one(moves);
    auto* const row = std::exchange(next_row_, next_row_ + seats_[0].stride);
    for (auto& seat : seats_) ++seat.count;
    for_each_seat([&](int seat) { row[seat] = static_cast<unsigned char>(moves[seat]); });
  }

 private:
  History(const arena_shape& shape, int stride);
  static int width_for(const arena_shape& shape);

  void add_one_by_one(Moves moves);
  unsigned char* next_place(int seat) const;

  struct Free {
    void operator()(void* block) const { std::free(block); }
  };

  std::unique_ptr<void, Free> rings_;  // the ring buffers; null if an earlier game owns them
  // The fast path writes rows of one byte for each seat. It is used while all seats have made the
  // same number of moves, up to the end of the ring buffers.
  unsigned char* next_row_ = nullptr;
  unsigned char* rows_end_ = nullptr;
  BySeat<arena_history> seats_{};
};

}  // namespace arena::plugin
