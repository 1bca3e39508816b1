#pragma once

#include <string>
#include <vector>

#include "engine/plugin/moves.hpp"
#include "engine/plugin/suite/watched_calls.hpp"

namespace arena::suite {

using Scores = plugin::BySeat<arena_score>;
// The moves of the seats, or an outcome of chance if `outcome` is not negative.
struct Turn {
  plugin::BySeat<arena_move> moves = plugin::Moves().array();
  std::int32_t outcome = -1;
};

// Calls a game's functions, and throws BrokenPromise if an answer is invalid by itself.
class ExaminedGame {
 public:
  // Also throws Refusal if the game is too large for the arena.
  ExaminedGame(const arena_game& table, const arena_settings* settings, WatchedCalls& calls);

  const arena_game& table() const { return table_; }
  const arena_shape& shape() const { return shape_; }

  Buffer start();
  arena_seats to_act(Buffer& state);
  std::vector<arena_move> legal_moves(Buffer& state, int seat);
  // Returns the outcomes of chance whose weight is above 0.
  std::vector<std::int32_t> outcomes(Buffer& state);
  void play(Buffer& state, const Turn& turn);
  Scores scores(Buffer& state);
  Scores forfeit(Buffer& state, arena_seats offenders);
  // Returns an empty text if the game has no views.
  std::string view(Buffer& state, int seat);
  // Returns the move's number if it has no name.
  std::string move_name(Buffer& state, arena_move move);
  void examine_spellings(Buffer& state, arena_move move);
  // Checks the descriptions and the grid.
  void examine_pictures(Buffer& state);

 private:
  using Write = std::function<void(char* text, std::uint32_t capacity)>;

  Buffer ask(const char* name, Buffer& state, Buffer answer,
             const std::function<void(Buffer&)>& function);
  std::string text(const char* name, Buffer& state, std::uint32_t capacity, const Write& write);
  void examine_square(Buffer& state, int row, int column);

  const arena_game& table_;
  const arena_settings* settings_;
  WatchedCalls& calls_;
  arena_shape shape_{};
  arena_person person_{};
};

}  // namespace arena::suite
