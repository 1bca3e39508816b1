#pragma once

#include <string>
#include <vector>

#include "engine/plugin/rules.hpp"
#include "engine/plugin/suite/watched_calls.hpp"

namespace arena::suite {

using Scores = plugin::BySeat<arena_score>;
// The moves of the seats, or else an outcome of chance.
struct Turn {
  plugin::BySeat<arena_move> moves = {ARENA_NO_MOVE, ARENA_NO_MOVE};
  std::int32_t outcome = -1;
};

// A game's functions. Each throws Breach unless the answer keeps the promises that concern it
// alone.
class ExaminedGame {
 public:
  // Also throws Refusal for a shape that is past the arena's limits.
  ExaminedGame(const arena_game& table, const arena_settings* settings, WatchedCalls& calls);

  const arena_game& table() const { return table_; }
  const arena_shape& shape() const { return shape_; }

  Room start();
  arena_seats to_act(Room& state);
  std::vector<arena_move> legal_moves(Room& state, int seat);
  // Those whose weight is above 0.
  std::vector<std::int32_t> outcomes(Room& state);
  void play(Room& state, const Turn& turn);
  Scores scores(Room& state);
  Scores forfeit(Room& state, arena_seats offenders);
  // Empty if the game has none.
  std::string view(Room& state, int seat);
  // Its number if the game has none.
  std::string move_name(Room& state, arena_move move);
  void examine_spellings(Room& state, arena_move move);
  // The descriptions and the grid.
  void examine_pictures(Room& state);

 private:
  using Write = std::function<void(char* text, std::uint32_t capacity)>;

  Room ask(const char* name, Room& state, Room answer, const std::function<void(Room&)>& function);
  arena_seats apply(Room& state, std::int32_t outcome, Room& moves);
  std::string text(const char* name, Room& state, std::uint32_t capacity, const Write& write);
  void examine_square(Room& state, int row, int column);

  const arena_game& table_;
  const arena_settings* settings_;
  WatchedCalls& calls_;
  arena_shape shape_{};
  arena_person person_{};
};

}  // namespace arena::suite
