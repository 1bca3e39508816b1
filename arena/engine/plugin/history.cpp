#include "engine/plugin/history.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>

namespace arena::plugin {
namespace {

constexpr std::uint64_t max_ring_length = 65536;
constexpr int cache_line = 64;

unsigned char* next_place(const arena_history& history) {
  return const_cast<unsigned char*>(history.moves) +
         (history.count & history.mask) * history.stride;
}

void append_move(arena_history& history, arena_move move) {
  if (move == ARENA_NO_MOVE) return;
  if (history.width == 1) {
    *next_place(history) = static_cast<unsigned char>(move);
  } else {
    std::memcpy(next_place(history), &move, sizeof move);
  }
  ++history.count;
}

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
  if (shape.seats > 2) many_seats_ = std::make_unique<BySeat<arena_history>>(shape.seats);
  for (auto& seat : many_seats_ ? std::span(*many_seats_) : two_seats_) {
    seat = {first, 0, static_cast<std::int64_t>(length - 1), stride, width_for(shape)};
    first += seat.width;
  }
}

void History::add(const Moves& moves) {
  if (!many_seats_) return add(moves.first_two());
  for (int seat = 0; seat < std::ssize(*many_seats_); ++seat)
    append_move((*many_seats_)[seat], moves[seat]);
}

void History::add_slowly(MovePair moves) {
  if (!moves.any()) return;
  auto& [first, second] = two_seats_;
  append_move(first, moves[0]);
  append_move(second, moves[1]);
  const bool in_rows = first.width == 1 && first.count == second.count;
  const auto rows_left = in_rows ? first.mask + 1 - (first.count & first.mask) : 0;
  next_row_ = next_place(first);
  rows_end_ = next_row_ + rows_left * first.stride;
}

History History::beside(const History* previous, const arena_shape& shape) {
  if (shape.seats > 2) return History(shape);
  if (previous == nullptr) return {shape, cache_line};
  History next;
  next.two_seats_ = previous->two_seats_;
  for (auto& seat : next.two_seats_) {
    seat.moves += 2 * width_for(shape);
    seat.count = 0;
  }
  const bool line_is_full =
      reinterpret_cast<std::uintptr_t>(next.two_seats_[0].moves) % cache_line == 0;
  if (line_is_full) return {shape, cache_line};
  return next;
}

}  // namespace arena::plugin
