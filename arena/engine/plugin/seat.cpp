#include "engine/plugin/seat.hpp"

#include <algorithm>
#include <cstring>

namespace arena::plugin {
namespace {

constexpr std::size_t alignment = 64;
// On both sides of a bot's state, so that a small overrun does the same in a heat as in solo play.
constexpr std::size_t guard = 256;

}  // namespace

Seat::Seat(const Bot& bot, const arena_turn& turn)
    : choose_(bot.table().choose),
      observe_(bot.table().observe),
      rest_(new Rest{{bot.runtime_state(), static_cast<unsigned>(turn.random.words[0])},
                     &bot.table(),
                     State(turn.view_size)}),
      thread_state_(bot.arithmetic_mode(), bot.sets_vector_mode()),
      turn_(turn) {}

void Seat::create(bool exact_state) {
  const auto size = std::min<std::uint64_t>(rest_->bot->state_size, PTRDIFF_MAX);
  if (exact_state) {
    if (posix_memalign(&self_, alignment, size) != 0) throw std::bad_alloc();
    rest_->memory.reset(std::memset(self_, 0, size));
  } else {
    // calloc, because it leaves the untouched pages of a large state unused.
    rest_->memory.reset(std::calloc(1, size + 2 * guard + alignment));
    if (!rest_->memory) throw std::bad_alloc();
    const auto address = reinterpret_cast<std::uintptr_t>(rest_->memory.get());
    self_ = static_cast<char*>(rest_->memory.get()) + guard + (alignment - address % alignment);
  }
  const auto inside = enter();
  if (rest_->bot->create != nullptr) rest_->bot->create(self_, &turn_);
}

void Seat::set_legal(std::span<const arena_move> moves) {
  rest_->legal.assign(moves.begin(), moves.end());
  turn_.legal = rest_->legal.data();
  reveal_question();
}

void Seat::finish(std::int32_t result, const BySeat<arena_score>& scores) {
  const arena_outcome outcome{sizeof outcome, result, scores.data()};
  hide_question();
  if (rest_->bot != nullptr && rest_->bot->finish != nullptr) {
    const auto inside = enter();
    rest_->bot->finish(self_, &turn_, &outcome);
  }
  destroy();
}

void Seat::destroy() {
  const auto inside = enter();
  if (rest_->bot != nullptr && rest_->bot->destroy != nullptr) rest_->bot->destroy(self_, &turn_);
}

void Seat::silence() {
  rest_->bot = nullptr;
  observe_ = nullptr;
  choose_ = [](void* /*self*/, arena_turn* /*turn*/) { return ARENA_NO_MOVE; };
}

}  // namespace arena::plugin
