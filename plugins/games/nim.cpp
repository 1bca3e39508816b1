// Nim with one pile. A move is the number of coins taken.
#include <algorithm>
#include <arena/game.hpp>
#include <numeric>

namespace {

class Nim {
 public:
  static constexpr const char* name = "nim";
  static constexpr const char* summary = "Take coins from one pile, in turns";
  static constexpr std::uint32_t rules_version = 1;
  static constexpr std::uint32_t ranking = ARENA_RANK_BY_WINS;
  static constexpr std::uint32_t flags = ARENA_OPEN_INFORMATION;
  static constexpr arena::Parameter parameters[] = {
      {"coins", ARENA_INTEGER, "13", "coins in the pile at the start", 1, 1e9},
      {"max_take", ARENA_INTEGER, "3", "the most coins that a move takes", 1, 10000},
      {"misere", ARENA_BOOLEAN, "true", "who takes the last coin loses"},
  };

  static const char* measure(arena::Settings settings, arena_shape& shape) {
    shape.max_turns = settings.get<int>("coins");
    shape.move_count = settings.get<int>("max_take") + 1;
    shape.grid_rows = 1;
    shape.grid_columns = 1;
    return nullptr;
  }

  explicit Nim(arena::Settings settings)
      : coins_(settings.get<int>("coins")),
        max_take_(settings.get<int>("max_take")),
        misere_(settings.get<int>("misere")) {}

  arena_seats to_act() const { return coins_ > 0 ? ARENA_SEAT(mover_) : ARENA_GAME_OVER; }

  int legal_moves(int /*seat*/, arena::Move* moves) const {
    const int count = std::min(coins_, max_take_);
    std::iota(moves, moves + count, 1);
    return count;
  }

  void apply(const arena::Move* moves) {
    coins_ -= moves[mover_];
    mover_ = 1 - mover_;
  }

  arena::Score score(int seat) const {
    if (coins_ > 0) return 0;
    const bool took_last = seat != mover_;
    return took_last == (misere_ != 0) ? -1 : 1;
  }

  static arena::Score forfeit_score(int /*seat*/, bool offender) { return offender ? -1 : 1; }

  std::string describe() const {
    return std::to_string(coins_) + (coins_ == 1 ? " coin" : " coins");
  }

  void cell(int /*row*/, int /*column*/, arena_cell& cell) const {
    cell.value = coins_;
    arena::set_text(cell, describe());
  }

 private:
  int coins_;
  int max_take_;
  int misere_;  // not bool, whose padding would make equal positions differ as bytes
  int mover_ = 0;
};

}  // namespace

ARENA_GAME_CLASS(Nim)
