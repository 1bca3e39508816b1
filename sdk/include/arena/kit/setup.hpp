// What <arena/kit/play.hpp> takes and gives.
#ifndef ARENA_KIT_SETUP_HPP
#define ARENA_KIT_SETUP_HPP

#include <arena/turn.hpp>
#include <functional>
#include <string>
#include <vector>

// ARENA_BOT and ARENA_GAME define these, in the sources that are linked into the program.
extern "C" ARENA_EXPORT const arena_bot* ARENA_CALL arena_bot_entry();
extern "C" ARENA_EXPORT const arena_game* ARENA_CALL arena_game_entry();

namespace arena::kit {

// Picks a legal move, as a bot's `choose` does. Each game gets a fresh copy.
using Opponent = std::function<Move(Turn&)>;

struct Setup {
  const arena_bot* bot = arena_bot_entry();
  const arena_game* game = arena_game_entry();
  std::string game_settings{};  // as "rounds=10,gestures=5"
  std::string bot_settings{};
  int seat = 0;  // the bot's: 0 or 1
  std::uint64_t seed = 1;
  std::int64_t work_budget = 10'000;
  // The moves that lead to the position to start from, in the order of play; seat 0 comes first
  // where both move at once. The bot observes them, as it does a random opening, and is not asked.
  std::vector<Move> position{};
  bool log = false;  // prints each turn, and makes arena_is_logged true
  // The limits that the bot is told. A `first_move_time` of 0 means 1 s, or `move_time` if that is
  // more.
  std::chrono::microseconds move_time{100'000};
  std::chrono::microseconds first_move_time{};
  std::chrono::microseconds game_time{10'000'000};
  bool forfeits_on_time = false;  // run_practice sets this
};

// A game, from the bot's side.
struct Played {
  std::int32_t result = ARENA_DRAW;  // or ARENA_WIN, or ARENA_LOSS
  Score my_score = 0;
  Score their_score = 0;
  std::vector<Move> my_moves;  // those that took effect, with those of Setup::position
  std::vector<Move> their_moves;
  std::string forfeit;  // why the bot forfeited, or empty
};

}  // namespace arena::kit

#endif
