#pragma once

#include <string>
#include <vector>

#include "base/quantity.hpp"
#include "engine/plugin/game_table.hpp"
#include "engine/plugin/moves.hpp"
#include "engine/plugin/suite/watched_calls.hpp"

namespace arena::suite {

using Scores = plugin::BySeat<arena_score>;
// The moves of the seats, or an outcome of chance if `outcome` is not negative.
struct Turn {
  plugin::Moves moves{};  // 0 for a list of orders
  std::int32_t outcome = -1;
  std::array<plugin::Orders, plugin::max_seats> orders{};
};

// Returns a text such as "rock/paper" or "chance 2". `names` are those of the moves.
std::string text_of(const Turn& turn, const std::vector<std::string>& names, bool has_orders);

// Calls a game's functions, and throws BrokenPromise if an answer is invalid by itself.
class ExaminedGame {
 public:
  // Also throws Refusal if the game is too large for the arena.
  ExaminedGame(const arena_game& table, const arena_settings* settings, WatchedCalls& calls);

  const arena_game& table() const { return table_; }
  const arena_shape& shape() const { return shape_; }

  int seats() const { return shape_.seats; }
  bool has(std::uint32_t flag) const { return (table_.flags & flag) != 0; }

  Buffer start();
  arena_seats to_act(Buffer& state);
  std::vector<arena_move> legal_moves(Buffer& state, int seat);
  // Returns the outcomes of chance whose weight is above 0.
  std::vector<std::int32_t> outcomes(Buffer& state);
  // Returns a legal list.
  plugin::Orders random_orders(Buffer& state, int seat, arena_random& stream);
  // Returns why the orders are illegal, or an empty text.
  std::string objection_to(Buffer& state, int seat, const plugin::Orders& orders);
  // Returns the moves that took effect.
  plugin::Moves play(Buffer& state, const Turn& turn);
  void remove_seat(Buffer& state, int seat);
  // These three return 0 if the game lacks the function.
  std::int64_t deal_number(Buffer& state);
  arena_seats chance_seen_by(Buffer& state);
  arena_seats revealed_to(Buffer& state);
  Scores scores(Buffer& state);
  Scores forfeit(Buffer& state, arena_seats offenders);
  // Returns an empty text if the game has no views.
  std::string view(Buffer& state, int seat);
  // Returns the move's number if it has no name.
  std::string move_name(Buffer& state, arena_move move);
  void examine_spellings(Buffer& state, arena_move move);
  // These two are for one seat or for spectators. They return an empty text if there is none.
  std::string description(Buffer& state, arena_seats viewer);
  std::string figures(Buffer& state, arena_seats viewers);
  // Checks the descriptions, the grid and the pictures.
  void examine_pictures(Buffer& state);

 private:
  using Write = std::function<void(char* text, std::uint32_t capacity)>;

  Buffer ask(const char* name, Buffer& state, Buffer answer,
             const std::function<void(Buffer&)>& function);
  Buffer shown_to(Buffer& state, int seat);
  template <class Value>
  Value value_of(const char* name, Buffer& state, Value (*function)(const void*));
  std::string text(const char* name, Buffer& state, std::uint32_t capacity, const Write& write);
  void examine_square(Buffer& state, int row, int column);

  const arena_game& table_;
  const arena_settings* settings_;
  WatchedCalls& calls_;
  arena_shape shape_{};
  arena_person person_{};
  Buffer figures_{"`figures`", ARENA_MAX_FIGURES * sizeof(arena_figure)};
};

}  // namespace arena::suite
