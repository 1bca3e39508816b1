#include <arena/bot.hpp>

namespace {

struct Uniform {
  static constexpr const char* summary = "Plays any legal move, each as likely, or random orders";
  static constexpr int max_seats = ARENA_MAX_SEATS;

  static arena::Move choose(arena::Turn& turn) { return turn.random_move(); }
  static std::vector<arena::Move> give_orders(arena::Turn& turn) { return turn.random_orders(); }
};

}  // namespace

ARENA_BOT_CLASS(Uniform, "*")
