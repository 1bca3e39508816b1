// Pig. In its go, a seat rolls a die as often as it dares, and each roll adds to the pot. Holding
// banks the pot, and a 1 loses it; either ends the go. The first to reach the target wins.
#include <arena/game.hpp>
#include <string>

// The object is the whole position, and is copied as bytes: so no pointers, vectors or strings.
class Pig {
 public:
  static constexpr const char* name = "pig";
  static constexpr const char* summary = "Roll a die as often as you dare; a 1 loses the pot";
  static constexpr std::uint32_t rules_version = 1;
  static constexpr std::uint32_t ranking = ARENA_RANK_BY_WINS;
  // Nothing is secret, so bots get the position and these rules, and can search.
  static constexpr std::uint32_t flags = ARENA_OPEN_INFORMATION | ARENA_FIXED_MOVES;
  static constexpr arena::Parameter parameters[] = {
      {"target", ARENA_INTEGER, "100", "the points that win", 2, 1000}};

  static const char* measure(arena::Settings settings, arena_shape& shape) {
    const std::int64_t target = settings.get<int>("target");
    // A roll takes two turns, the seat's and then chance's, and adds at least 2 or ends the go.
    shape.max_turns = most_goes(target) * (target + 1);
    shape.move_count = 2;
    shape.chance_count = 6;
    shape.grid_rows = 2;
    shape.grid_columns = 2;
    return nullptr;  // or else why these settings make no game
  }

  explicit Pig(arena::Settings settings) : target_(settings.get<int>("target")) {}

  arena_seats to_act() const {
    if (is_over()) return ARENA_GAME_OVER;
    return is_rolling_ != 0 ? ARENA_CHANCE : ARENA_SEAT(mover());
  }

  static int legal_moves(int /*seat*/, arena::Move* moves) {
    moves[0] = hold;
    moves[1] = roll;
    return 2;
  }

  void apply(const arena::Move* moves) {
    if (moves[mover()] == roll) {
      is_rolling_ = 1;
    } else {
      end_go(pot_);
    }
  }

  // A game draws no random numbers. It gives the odds, and the referee rolls.
  static void chance_weights(std::uint64_t* weights) {
    for (int outcome = 0; outcome < 6; ++outcome) weights[outcome] = 1;
  }

  void apply_chance(int outcome, arena::Move* /*moves*/) {
    const int pips = outcome + 1;
    is_rolling_ = 0;
    pot_ += pips;
    if (pips == 1) {
      end_go(0);
    } else if (banked_[mover()] + pot_ >= target_) {
      end_go(pot_);
    }
  }

  arena::Score score(int seat) const {
    if (!is_over() || banked_[0] == banked_[1]) return 0;
    return banked_[seat] > banked_[1 - seat] ? 1 : -1;
  }

  static arena::Score forfeit_score(int /*seat*/, bool offender) { return offender ? -1 : 1; }

  static std::string move_name(arena::Move move) { return move == roll ? "roll" : "hold"; }

  std::string describe() const {
    return "banked " + std::to_string(banked_[0]) + " and " + std::to_string(banked_[1]) +
           ", pot " + std::to_string(pot_);
  }

  // A row for each seat: what it has banked, then its pot. Bots read the position from this too.
  void cell(int row, int column, arena_cell& cell) const {
    const int pot = row == mover() ? pot_ : 0;
    cell.seat = row;
    cell.value = column == 0 ? banked_[row] : pot;
    arena::set_text(cell, std::to_string(cell.value));
  }

 private:
  static constexpr arena::Move hold = 0;
  static constexpr arena::Move roll = 1;

  // Every game must end, even if both seats only hold. After this many goes, the leader wins.
  static std::int64_t most_goes(std::int64_t target) { return 100 + 2 * target; }

  int mover() const { return goes_ % 2; }

  bool is_over() const {
    return banked_[0] >= target_ || banked_[1] >= target_ || goes_ == most_goes(target_);
  }

  void end_go(int gain) {
    banked_[mover()] += gain;
    pot_ = 0;
    ++goes_;
  }

  int target_;
  int banked_[2] = {0, 0};
  int pot_ = 0;
  int goes_ = 0;
  int is_rolling_ = 0;  // not bool, which would leave bytes of padding in the position
};

ARENA_GAME_CLASS(Pig)
