#include "engine/plugin/history.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>

namespace arena::plugin {
namespace {

constexpr std::uint64_t max_ring_length = 65536;
constexpr int cache_line = 64;

}  // namespace

int History::width_for(const arena_shape& shape) {
  return shape.move_count <= 256 ? 1 : sizeof(arena_move);
}

History::History(const arena_shape& shape, int stride) {
  const auto length = std::bit_ceil(std::min<std::uint64_t>(shape.max_turns, max_ring_length));
  // With calloc, the pages that a short game never reaches take no memory.
  rings_.reset(std::calloc(length * stride + 2 * std::size_t{cache_line}, 1));
  if (!rings_) throw std::bad_alloc();
  const auto* first = static_cast<unsigned char*>(rings_.get());
  first += -reinterpret_cast<std::uintptr_t>(first) % cache_line;
  for (auto& seat : seats_) {
    seat = {first, 0, static_cast<std::int64_t>(length - 1), stride, width_for(shape)};
    first += seat.width;
  }
}

unsigned char* History::next_place(int seat) const {
  const auto& history = seats_[seat];
  return const_cast<unsigned char*>(history.moves) +
         (history.count & history.mask) * history.stride;
}

void History::add_one_by_one(Moves moves) {
  for (int seat = 0; seat < seat_count; ++seat) {
    const arena_move move = moves[seat];
    if (move == ARENA_NO_MOVE) continue;
    if (seats_[seat].width == 1) {
      *next_place(seat) = static_cast<unsigned char>(move);
    } else {
      std::memcpy(next_place(seat), &move, sizeof move);
    }
    ++seats_[seat].count;
  }
  const auto& first = seats_[0];
  const auto has_as_many = [&](const arena_history& seat) { return seat.count == first.count; };
  const bool in_rows = first.width == 1 && std::ranges::all_of(seats_, has_as_many);
  const auto rows_left = in_rows ? first.mask + 1 - (first.count & first.mask) : 0;
  next_row_ = next_place(0);
  rows_end_ = next_row_ + rows_left * first.stride;
}

History History::beside(const History* previous, const arena_shape& shape) {
  if (previous == nullptr) return {shape, cache_line};
  History next;
  next.seats_ = previous->seats_;
  for (auto& seat : next.seats_) {
    seat.moves += seat_count * width_for(shape);
    seat.count = 0;
  }
  const bool line_is_full =
      reinterpret_cast<std::uintptr_t>(next.seats_[0].moves) % cache_line == 0;
  if (line_is_full) return {shape, cache_line};
  return next;
}

}  // namespace arena::plugin
