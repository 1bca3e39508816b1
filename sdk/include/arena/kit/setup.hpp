// What <arena/kit/play.hpp> takes and gives.
#ifndef ARENA_KIT_SETUP_HPP
#define ARENA_KIT_SETUP_HPP

#include <arena/turn.hpp>
#include <functional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

// ARENA_BOT and ARENA_GAME define these, in the sources that are linked into the program.
extern "C" ARENA_EXPORT const arena_bot* ARENA_CALL arena_bot_entry();
extern "C" ARENA_EXPORT const arena_game* ARENA_CALL arena_game_entry();

namespace arena::kit {

// A function that takes a Turn&. It returns a legal move, as a bot's `choose` does, or a vector of
// orders, as `give_orders` does. Each other seat of each game gets a fresh copy.
class Opponent : public std::function<Move(Turn&)> {
 public:
  Opponent() = default;
  template <class Function, class Answer = std::invoke_result_t<Function&, Turn&>,
            class = std::enable_if_t<!std::is_same_v<Function, Opponent>>>
  Opponent(Function answer) {  // NOLINT(google-explicit-constructor)
    if constexpr (std::is_convertible_v<Answer, Move>) {
      std::function<Move(Turn&)>::operator=(std::move(answer));
    } else {
      give_orders = [answer](Turn& turn, Move* numbers) mutable {
        return arena::detail::write_orders(answer(turn), numbers, turn.raw()->shape->max_orders);
      };
    }
  }

  std::function<std::int32_t(Turn&, Move*)> give_orders;
};

struct Setup {
  const arena_bot* bot = arena_bot_entry();
  const arena_game* game = arena_game_entry();
  std::string game_settings{};  // as "rounds=10,gestures=5"
  std::string bot_settings{};
  int seat = 0;  // the bot's, from 0
  std::uint64_t seed = 1;
  std::int64_t work_budget = 10'000;
  // The moves that lead to the position to start from, in the order of play; the lowest seat comes
  // first where several move at once. The bot observes them, as it does a random opening, and is
  // not asked.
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
  Score their_score = 0;          // the best of the other seats'
  std::vector<Move> my_moves;     // those that took effect, with those of Setup::position
  std::vector<Move> their_moves;  // the next seat's, as far as the bot saw them
  std::string forfeit;            // why the bot forfeited, or empty
};

}  // namespace arena::kit

#endif
