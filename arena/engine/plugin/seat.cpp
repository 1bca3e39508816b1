#include "engine/plugin/seat.hpp"

#include <algorithm>
#include <cstring>

namespace arena::plugin {
namespace {

constexpr std::size_t alignment = 64;

std::size_t state_size_of(const arena_bot& bot) {
  return std::min<std::uint64_t>(bot.state_size, PTRDIFF_MAX);
}

}  // namespace

Seat::Seat(const Bot& bot, const arena_turn& turn, std::uint32_t game_flags)
    : turn_(turn),
      choose_(bot.table().choose),
      observe_(bot.table().observe),
      cold_(new ColdData{{bot.runtime_state(), turn.random, move_number_},
                         &bot.table(),
                         State(turn.view_size),
                         (game_flags & ARENA_SECRETS) != 0}),
      thread_state_(bot.arithmetic_mode(), bot.sets_vector_mode()) {}

void Seat::create(bool exact_state) {
  const auto size = state_size_of(*cold_->bot);
  if (exact_state) {
    if (posix_memalign(&self_, alignment, size) != 0) throw std::bad_alloc();
    cold_->memory.reset(std::memset(self_, 0, size));
  } else {
    // With calloc, the pages of a large state take no memory until they are used.
    cold_->memory.reset(std::calloc(1, size + 2 * padding + alignment));
    if (!cold_->memory) throw std::bad_alloc();
    const auto address = reinterpret_cast<std::uintptr_t>(cold_->memory.get());
    self_ = static_cast<char*>(cold_->memory.get()) + padding + (alignment - address % alignment);
  }
  call_create();
}

std::size_t Seat::room_for(const Bot& bot) { return state_size_of(bot.table()) + 2 * padding; }

void Seat::create_in(void* room) {
  self_ =
      static_cast<char*>(std::memset(room, 0, state_size_of(*cold_->bot) + 2 * padding)) + padding;
  call_create();
}

void Seat::call_create() {
  const auto inside = enter();
  if (cold_->bot->create != nullptr) cold_->bot->create(self_, &turn_);
}

void Seat::set_legal(std::span<const arena_move> moves) {
  cold_->legal.assign(moves.begin(), moves.end());
  turn_.legal = cold_->legal.data();
  reveal_question();
}

Choice Seat::give_orders() {
  const auto room = turn_.shape->max_orders;
  // It is twice as large as promised, so that a list that is a little too long harms nothing.
  Orders written(2 * static_cast<std::size_t>(room));
  arena_move count = 0;
  if (cold_->bot != nullptr) {
    const auto inside = enter();
    count = cold_->bot->give_orders(self_, &turn_, written.data());
  }
  ++move_number_;
  return Choice::of_orders(written, count, room);
}

void Seat::finish(std::int32_t result, std::span<const arena_score> scores) {
  const arena_outcome outcome{sizeof outcome, result, scores.data()};
  hide_question();
  if (cold_->bot != nullptr && cold_->bot->finish != nullptr) {
    const auto inside = enter();
    cold_->bot->finish(self_, &turn_, &outcome);
  }
  destroy();
}

void Seat::destroy() {
  const auto inside = enter();
  if (cold_->bot != nullptr && cold_->bot->destroy != nullptr) cold_->bot->destroy(self_, &turn_);
}

void Seat::silence() {
  cold_->bot = nullptr;
  observe_ = nullptr;
  choose_ = [](void* /*self*/, arena_turn* /*turn*/) { return ARENA_NO_MOVE; };
}

}  // namespace arena::plugin
