// What a bot that is written as a class is given. C++17 or later.
#ifndef ARENA_TURN_HPP
#define ARENA_TURN_HPP

#include <arena/bot.h>

#include <arena/orders.hpp>
#include <arena/random.hpp>
#include <cstdint>
#include <string_view>

// This part of GCC's <chrono> has the durations and the clocks, and compiles several times as fast.
#if defined(__GLIBCXX__) && __has_include(<bits/chrono.h>)
#include <bits/chrono.h>
#else
#include <chrono>
#endif

namespace arena {

using Outcome = arena_outcome;

// The legal moves in ascending order. Valid until `choose` returns.
class LegalMoves {
 public:
  explicit LegalMoves(const arena_turn* turn) : turn_(turn) {}

  const Move* begin() const { return turn_->legal; }
  const Move* end() const { return turn_->legal + turn_->legal_count; }
  std::int32_t size() const { return arena_legal_count(turn_); }
  Move operator[](std::int32_t index) const { return arena_legal_move(turn_, index); }
  bool contains(Move move) const { return arena_is_legal(turn_, move) != 0; }

 private:
  const arena_turn* turn_;
};

// One seat of one game. It lives as long as the bot; <arena/bot.h> describes each answer.
class Turn {
 public:
  using Microseconds = std::chrono::microseconds;

  explicit Turn(arena_turn* turn) : turn_(turn), random_(&turn->random) {}

  std::int32_t seat() const { return turn_->seat; }
  std::int32_t seats() const { return turn_->seats; }
  std::int64_t moves_made() const { return arena_moves_made(turn_); }
  Move my_move(std::int64_t back = 0) const { return arena_my_move(turn_, back); }
  Move their_move(std::int64_t back = 0) const { return arena_their_move(turn_, back); }
  Move move_of(std::int32_t any_seat, std::int64_t back = 0) const {
    return arena_seat_move(turn_, any_seat, back);
  }

  // What the game shows this seat. `View` is the type from the game's header. The reference is
  // valid until the bot's function returns. A wrong type, or a wrong time, forfeits the game.
  template <class View>
  const View& view() {
    if (turn_->view != nullptr && turn_->view_size == sizeof(View))
      return *static_cast<const View*>(turn_->view);
    arena_give_up(turn_, ARENA_FAILED,
                  turn_->view == nullptr
                      ? "it asked for a view, and the game shows none at this point"
                      : "its type of view is not the game's; use the game's latest header");
    alignas(View) static const unsigned char zeros[sizeof(View)] = {};
    return *reinterpret_cast<const View*>(zeros);
  }

  LegalMoves legal() const { return LegalMoves(turn_); }
  arena_cell cell(std::int32_t row, std::int32_t column) const {
    return arena_board_cell(turn_, row, column);
  }

  Random& random() { return random_; }
  Move random_move() { return legal()[random_.below(legal().size())]; }
  // In give_orders: a random legal list.
  template <class Order = Move>
  std::vector<Order> random_orders() {
    std::vector<Move> numbers(static_cast<std::size_t>(turn_->shape->max_orders));
    return detail::read_orders<Order>({numbers.data(), arena_random_orders(turn_, numbers.data())});
  }

  // Stop searching when this is nearly used up.
  Microseconds time_left() const { return Microseconds(arena_time_left(turn_)); }
  Microseconds move_time() const { return Microseconds(arena_move_time(turn_)); }
  Microseconds first_move_time() const { return Microseconds(arena_first_move_time(turn_)); }
  Microseconds game_time() const { return Microseconds(arena_game_time(turn_)); }

  std::string_view game() const { return turn_->game; }
  Settings game_settings() const { return Settings(turn_->game_settings); }
  Settings settings() const { return Settings(turn_->settings); }
  // Every move of this game is below it.
  std::int32_t move_count() const { return turn_->shape->move_count; }
  std::int64_t work_budget() const { return turn_->work_budget; }
  bool is_logged() const { return arena_is_logged(turn_) != 0; }

  // For a constructor to say that the bot cannot play with these settings. Return after it.
  void refuse(const char* why) { arena_give_up(turn_, ARENA_BAD_SETTINGS, why); }

  // The C structure, which also holds the rules and the position.
  arena_turn* raw() { return turn_; }

 private:
  arena_turn* turn_;
  Random random_;
};

}  // namespace arena

#endif
