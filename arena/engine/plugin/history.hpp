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
  // A game by itself.
  explicit History(const arena_shape& shape) : History(shape, seat_count * width_for(shape)) {}
  // The next of many games in lockstep, after `previous` if that is not null. The earlier ones must
  // outlive it. As many as fit lie side by side in a cache line, so that a turn of them all writes
  // to that line alone.
  static History beside(const History* previous, const arena_shape& shape);

  // One for each seat. They keep their address.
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

  std::unique_ptr<void, Free> rings_;  // null if they are an earlier game's
  // While moves are bytes and both seats have made as many, until the rings wrap.
  unsigned char* next_row_ = nullptr;
  unsigned char* rows_end_ = nullptr;
  BySeat<arena_history> seats_{};
};

}  // namespace arena::plugin
