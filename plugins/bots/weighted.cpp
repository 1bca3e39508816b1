#include <algorithm>
#include <arena/bot.hpp>
#include <string>
#include <vector>

namespace {

class Weighted {
 public:
  static constexpr const char* summary = "Plays at random, some moves more often than others";
  static constexpr int max_seats = ARENA_MAX_SEATS;
  static constexpr arena::Parameter parameters[] = {
      {"weights", ARENA_REAL | ARENA_LIST, "5-3-2", "one for each move, from move 0", 0, 1e9}};

  explicit Weighted(arena::Turn& turn) : weights_(turn.settings().list<double>("weights")) {
    if (weights_.size() != static_cast<std::size_t>(turn.move_count())) {
      const std::string count = std::to_string(turn.move_count());
      turn.refuse(("weights needs " + count + " numbers, one for each move").c_str());
    } else if (*std::max_element(weights_.begin(), weights_.end()) == 0) {
      turn.refuse("weights needs a number above 0");
    }
  }

  arena::Move choose(arena::Turn& turn) const {
    double total = 0;
    for (const arena::Move move : turn.legal()) total += weight(move);
    const double drawn = turn.random().fraction() * total;
    double passed = 0;
    for (const arena::Move move : turn.legal()) {
      passed += weight(move);
      if (drawn < passed) return move;
    }
    return turn.random_move();  // no legal move has any weight
  }

 private:
  double weight(arena::Move move) const { return weights_[static_cast<std::size_t>(move)]; }

  std::vector<double> weights_;
};

}  // namespace

ARENA_BOT_CLASS(Weighted, "*")
