#pragma once

#include <arena/bot.h>

#include <cstdlib>
#include <memory>
#include <vector>

#include "plugin/rules.hpp"

namespace arena::plugin {

// One bot in one game: its state, its history, and the calls into it.
class Seat {
 public:
  // Creates the bot. `turn` has all the fields that stay the same through a game.
  Seat(const arena_bot& bot, const arena_turn& turn);
  Seat(const Seat&) = delete;
  Seat& operator=(const Seat&) = delete;

  void show(const BySeat<arena_move>& moves);
  // To be filled before `choose`. The legal moves stay until they are replaced.
  std::vector<arena_move>& legal() { return legal_; }
  State& view() { return view_; }
  arena_move choose();
  // Tells the bot how the game ended, and destroys it.
  void finish(std::int32_t result, const BySeat<arena_score>& scores);

 private:
  void remember(int seat, arena_move move);

  const arena_bot& bot_;
  arena_turn turn_;
  BySeat<arena_history> history_{};
  BySeat<std::vector<arena_move>> rings_;
  std::vector<arena_move> legal_;
  State view_;
  std::unique_ptr<void, decltype(&std::free)> memory_{nullptr, &std::free};
  void* self_ = nullptr;
};

}  // namespace arena::plugin
