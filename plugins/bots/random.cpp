#include <arena/bot.hpp>

namespace {

struct Uniform {
  static constexpr const char* summary = "Plays any legal move, each as likely";

  static arena::Move choose(arena::Turn& turn) { return turn.random_move(); }
};

}  // namespace

ARENA_BOT_CLASS(Uniform, "*")
