#pragma once

#include <arena/bot.h>

#include <cstdlib>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "engine/plugin/bot.hpp"
#include "engine/plugin/moves.hpp"
#include "engine/plugin/rules.hpp"
#include "engine/plugin/runtime_state.hpp"
#include "engine/plugin/thread_state.hpp"

namespace arena::plugin {

// One bot in one game: its state, and the calls into it.
class Seat {
 public:
  // `turn` has all the fields that stay the same through a game.
  Seat(const Bot& bot, const arena_turn& turn, std::uint32_t game_flags);
  Seat(const Seat&) = delete;
  Seat& operator=(const Seat&) = delete;

  // Call it first. An exact state has no padding around it, so a memory checker sees any overrun.
  void create(bool exact_state = false);
  // Like `create`, but the state goes into `room`, which has `room_for(bot)` bytes and is aligned
  // to
  // 64. That keeps the states of many seats on few pages.
  void create_in(void* room);
  static std::size_t room_for(const Bot& bot);
  // A state is padded on both sides, so a small overrun has the same effect in a heat as alone.
  static constexpr std::size_t padding = 256;

  arena_turn& turn() { return turn_; }
  const RuntimeState& runtime_state() const { return cold_->runtime; }

  bool observes() const { return observe_ != nullptr; }
  // Add the moves to the history first. This one does nothing if there is no move.
  void observe(MovePair moves) {
    if (observes() && moves.any()) call_observe(moves.array().data());
  }
  // Without a move, this one tells of a new view.
  void observe(const Moves& moves) {
    if (observes() && (moves.any() || (cold_->bot->flags & ARENA_OBSERVES_VIEW) != 0))
      call_observe(moves.begin());
  }

  // These two set what the bot is shown. It stays until it is replaced.
  void set_legal(std::span<const arena_move> moves);
  void set_view(std::string_view view) {
    view.copy(cold_->view.data(), cold_->view.size());
    turn_.view = cold_->view.data();
  }
  arena_move choose() {
    const auto inside = enter();
    const auto move = choose_(self_, &turn_);
    ++move_number_;
    return move;
  }

  Choice give_orders();

  // Tells the bot how the game ended, and destroys it.
  void finish(std::int32_t result, std::span<const arena_score> scores);
  void destroy();

  // Stops all further calls into a bot that has given up.
  void silence();

 private:
  // Most turns need none of this. Keeping it apart halves the pages that a heat's seats use.
  struct ColdData {
    RuntimeState runtime;
    const arena_bot* bot;  // null once it is silenced
    State view;
    bool always_shows_view;
    std::vector<arena_move> legal{};
    std::unique_ptr<void, decltype(&std::free)> memory{nullptr, &std::free};
  };

  struct Inside {
    RuntimeState::Use runtime;
    ThreadState::Use thread;
  };

  // Keep the result for as long as a call into the bot runs.
  Inside enter() { return {RuntimeState::Use(cold_->runtime), ThreadState::Use(thread_state_)}; }

  void call_create();
  // Only `choose` may see the question. That is the most common call, so the others hide it.
  void hide_question() {
    turn_.legal_count = 0;
    if (!cold_->always_shows_view) turn_.view = nullptr;
  }
  void reveal_question() {
    turn_.legal_count = static_cast<std::int32_t>(cold_->legal.size());
    turn_.view = cold_->view.empty() ? nullptr : cold_->view.data();
  }
  void call_observe(const arena_move* moves) {
    hide_question();
    const auto inside = enter();
    observe_(self_, &turn_, moves);
    reveal_question();
  }

  arena_turn turn_;  // first, so that a worker can put its start on a page of its own
  decltype(arena_bot::choose) choose_;
  decltype(arena_bot::observe) observe_;
  void* self_ = nullptr;
  std::int64_t move_number_ = 1;
  std::unique_ptr<ColdData> cold_;
  ThreadState thread_state_;
};

}  // namespace arena::plugin
