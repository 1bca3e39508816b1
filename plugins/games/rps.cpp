// Rock-paper-scissors with any odd number of gestures. A gesture beats those that lie an odd number
// of places before it, counting round the circle, so (move + 1) % gestures always beats `move`.
#include <algorithm>
#include <arena/game.hpp>
#include <array>
#include <numeric>

namespace {

class Rps {
 public:
  static constexpr const char* name = "rps";
  static constexpr const char* summary = "Rock-paper-scissors. Score: rounds won minus rounds lost";
  static constexpr std::uint32_t rules_version = 1;
  static constexpr std::uint32_t ranking = ARENA_RANK_BY_MARGIN;
  static constexpr std::uint32_t flags = ARENA_ROUNDS | ARENA_FIXED_MOVES;
  static constexpr arena::Parameter parameters[] = {
      {"rounds", ARENA_INTEGER, "1000", "rounds in a game", 1, 1e11},
      {"gestures", ARENA_INTEGER, "3", "an odd number; 5 adds spock and lizard", 3, 1001},
  };

  static const char* measure(arena::Settings settings, arena_shape& shape) {
    shape.max_turns = settings.get<std::int64_t>("rounds");
    shape.move_count = settings.get<int>("gestures");
    shape.grid_rows = 1;
    shape.grid_columns = 2;
    return shape.move_count % 2 == 0 ? "gestures must be odd, so that no gesture is best" : nullptr;
  }

  explicit Rps(arena::Settings settings)
      : rounds_(settings.get<std::int64_t>("rounds")),
        gestures_(settings.get<std::int64_t>("gestures")) {}

  arena_seats to_act() const {
    return played_ < rounds_ ? ARENA_SEAT(0) | ARENA_SEAT(1) : ARENA_GAME_OVER;
  }

  int legal_moves(int /*seat*/, arena::Move* moves) const {
    std::iota(moves, moves + gestures_, 0);
    return static_cast<int>(gestures_);
  }

  void apply(const arena::Move* moves) {
    // There is no branch, because no processor can predict a good bot.
    std::int64_t ahead = moves[0] - moves[1];
    ahead += gestures_ & -static_cast<std::int64_t>(ahead < 0);
    margin_ += 2 * (ahead & 1) - static_cast<std::int64_t>(ahead != 0);
    last_ = {moves[0], moves[1]};
    ++played_;
  }

  arena::Score score(int seat) const { return seat == 0 ? margin_ : -margin_; }

  arena::Score forfeit_score(int seat, bool offender) const {
    return offender ? -rounds_ : std::max<arena::Score>(score(seat), 1);
  }

  static std::string move_name(arena::Move move) {
    constexpr std::array names = {"rock", "paper", "scissors", "spock", "lizard"};
    const auto index = static_cast<std::size_t>(move);
    return index < names.size() ? names[index] : "gesture" + std::to_string(move);
  }

  static std::string spellings(arena::Move move) {
    constexpr std::array others = {"石头,石頭", "布", "剪刀,剪子"};
    return move < std::ssize(others) ? others[static_cast<std::size_t>(move)] : "";
  }

  std::string describe() const {
    std::string round = "round " + std::to_string(played_) + " of " + std::to_string(rounds_);
    if (played_ == 0) return round;
    return round + ": " + move_name(last_[0]) + " against " + move_name(last_[1]);
  }

  void cell(int /*row*/, int seat, arena_cell& cell) const {
    cell.seat = seat;
    cell.value = score(seat);
    if (played_ > 0) arena::set_text(cell, move_name(last_[static_cast<std::size_t>(seat)]));
  }

 private:
  std::int64_t rounds_;
  std::int64_t gestures_;
  std::int64_t played_ = 0;
  arena::Score margin_ = 0;
  std::array<arena::Move, 2> last_{};
};

}  // namespace

ARENA_GAME_CLASS(Rps)
