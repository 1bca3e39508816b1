#include <arena/bot.hpp>

namespace {

class Fixed {
 public:
  static constexpr const char* summary = "Plays one move, or the lowest while that one is illegal";
  static constexpr int max_seats = ARENA_MAX_SEATS;
  static constexpr arena::Parameter parameters[] = {{"move", ARENA_MOVE, "0", "the move to play"}};

  explicit Fixed(arena::Turn& turn) : move_(turn.settings().get<arena::Move>("move")) {}

  arena::Move choose(arena::Turn& turn) const {
    return turn.legal().contains(move_) ? move_ : turn.legal()[0];
  }

 private:
  arena::Move move_;
};

}  // namespace

ARENA_BOT_CLASS(Fixed, "*")
