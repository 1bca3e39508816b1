#include "plugin/seat.hpp"

#include <algorithm>

namespace arena::plugin {
namespace {

constexpr std::size_t first_ring = 16;
constexpr std::size_t longest_ring = 65536;
constexpr std::size_t alignment = 64;
// On both sides of a bot's state, so that a small overrun does the same in a heat as in solo play.
constexpr std::size_t guard = 256;

}  // namespace

Seat::Seat(const arena_bot& bot, const arena_turn& turn)
    : bot_(bot), turn_(turn), view_(turn.view_size) {
  // calloc, because it leaves the untouched pages of a large state unused.
  const auto size = std::min<std::uint64_t>(bot.state_size, PTRDIFF_MAX);
  memory_.reset(std::calloc(1, size + 2 * guard + alignment));
  if (!memory_) throw std::bad_alloc();
  const auto address = reinterpret_cast<std::uintptr_t>(memory_.get());
  self_ = static_cast<char*>(memory_.get()) + guard + (alignment - address % alignment);

  turn_.history = history_.data();
  if (bot_.create != nullptr) bot_.create(self_, &turn_);
}

void Seat::remember(int seat, arena_move move) {
  auto& ring = rings_[seat];
  auto& history = history_[seat];
  // A ring wraps only once it is full-grown, so growing it moves nothing.
  if (history.count == std::ssize(ring) && ring.size() < longest_ring) {
    ring.resize(std::max(first_ring, 2 * ring.size()), ARENA_NO_MOVE);
    history.moves = ring.data();
    history.mask = std::ssize(ring) - 1;
  }
  ring[history.count++ & history.mask] = move;
}

void Seat::show(const BySeat<arena_move>& moves) {
  for (int seat = 0; seat < seat_count; ++seat) {
    if (moves[seat] != ARENA_NO_MOVE) remember(seat, moves[seat]);
  }
  if (bot_.observe != nullptr) bot_.observe(self_, &turn_, moves.data());
}

arena_move Seat::choose() {
  turn_.legal = legal_.data();
  turn_.legal_count = static_cast<std::int32_t>(legal_.size());
  turn_.view = view_.empty() ? nullptr : view_.data();
  const arena_move move = bot_.choose(self_, &turn_);
  turn_.legal_count = 0;
  turn_.view = nullptr;
  return move;
}

void Seat::finish(std::int32_t result, const BySeat<arena_score>& scores) {
  const arena_outcome outcome{sizeof outcome, result, scores.data()};
  if (bot_.finish != nullptr) bot_.finish(self_, &turn_, &outcome);
  if (bot_.destroy != nullptr) bot_.destroy(self_, &turn_);
}

}  // namespace arena::plugin
