#include <arena/bot.hpp>
#include <numeric>
#include <vector>

namespace {

class Pattern {
 public:
  static constexpr const char* summary =
      "Repeats a list of moves; the lowest stands in for an illegal one";
  static constexpr int max_seats = ARENA_MAX_SEATS;
  static constexpr arena::Parameter parameters[] = {
      {"moves", ARENA_MOVE | ARENA_LIST, "", "as rock-rock-paper; if none, every move in order"}};

  explicit Pattern(arena::Turn& turn) : moves_(turn.settings().list<arena::Move>("moves")) {
    if (!moves_.empty()) return;
    moves_.resize(static_cast<std::size_t>(turn.move_count()));
    std::iota(moves_.begin(), moves_.end(), 0);
  }

  arena::Move choose(arena::Turn& turn) {
    const arena::Move move = moves_[next_];
    if (++next_ == moves_.size()) next_ = 0;
    return turn.legal().contains(move) ? move : turn.legal()[0];
  }

 private:
  std::vector<arena::Move> moves_;
  std::size_t next_ = 0;
};

}  // namespace

ARENA_BOT_CLASS(Pattern, "*")
