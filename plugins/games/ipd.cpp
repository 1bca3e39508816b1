// The iterated prisoner's dilemma. With noise or a stop chance, chance acts after the seats in each
// round, and their moves take effect only then.
#include <algorithm>
#include <arena/game.hpp>
#include <array>
#include <cmath>

namespace {

constexpr arena::Move cooperate = 0;
constexpr arena::Move defect = 1;

// Chances are counted in millionths, so that the weights of three of them multiply within 2^63.
constexpr std::int64_t certain = 1'000'000;

// An outcome of chance has a bit for each seat whose move is flipped, and this one.
constexpr int stop_bit = 2;
constexpr int outcomes = 8;

std::int64_t millionths(arena::Settings settings, const char* name) {
  const auto chance = settings.get<double>(name);
  return chance > 0 ? std::max<std::int64_t>(std::llround(chance * certain), 1) : 0;
}

class Ipd {
 public:
  static constexpr const char* name = "ipd";
  static constexpr const char* summary = "The iterated prisoner's dilemma. Score: own payoff";
  static constexpr std::uint32_t rules_version = 1;
  static constexpr std::uint32_t ranking = ARENA_RANK_BY_PAYOFF;
  static constexpr std::uint32_t flags = ARENA_ROUNDS | ARENA_FIXED_MOVES;
  static constexpr arena::Parameter parameters[] = {
      {"rounds", ARENA_INTEGER, "200", "the most rounds in a game", 1, 1e9},
      {"noise", ARENA_REAL, "0", "the chance that a move is flipped", 0, 1},
      {"stop_chance", ARENA_REAL, "0", "the chance that a round is the last", 0, 1},
      {"payoffs", ARENA_INTEGER | ARENA_LIST, "5-3-1-0", "temptation, reward, punishment, sucker",
       -1e6, 1e6},
  };

  static const char* measure(arena::Settings settings, arena_shape& shape) {
    if (settings.list<int>("payoffs").size() != 4) return "payoffs needs four numbers, as 5-3-1-0";
    const Ipd game(settings);
    shape.max_turns = game.rounds_ * (game.has_chance() ? 2 : 1);
    shape.move_count = 2;
    shape.chance_count = game.has_chance() ? outcomes : 0;
    shape.grid_rows = 1;
    shape.grid_columns = 2;
    return nullptr;
  }

  explicit Ipd(arena::Settings settings)
      : rounds_(settings.get<std::int64_t>("rounds")),
        noise_(millionths(settings, "noise")),
        stop_chance_(millionths(settings, "stop_chance")) {
    const auto given = settings.list<arena::Score>("payoffs");
    payoff_[defect][cooperate] = given[0];
    payoff_[cooperate][cooperate] = given[1];
    payoff_[defect][defect] = given[2];
    payoff_[cooperate][defect] = given[3];
  }

  arena_seats to_act() const { return next_; }

  static int legal_moves(int /*seat*/, arena::Move* moves) {
    moves[0] = cooperate;
    moves[1] = defect;
    return 2;
  }

  void apply(arena::Move* moves) {
    if (!has_chance()) return settle(moves, false);
    for (int seat = 0; seat < 2; ++seat) {
      intended_[seat] = moves[seat];
      moves[seat] = arena::no_move;
    }
    next_ = ARENA_CHANCE;
  }

  void chance_weights(std::uint64_t* weights) const {
    for (int outcome = 0; outcome < outcomes; ++outcome) {
      const auto weight = [&](int bit, std::int64_t chance) {
        return static_cast<std::uint64_t>((outcome >> bit & 1) != 0 ? chance : certain - chance);
      };
      weights[outcome] = weight(0, noise_) * weight(1, noise_) * weight(stop_bit, stop_chance_);
    }
  }

  void apply_chance(int outcome, arena::Move* moves) {
    for (int seat = 0; seat < 2; ++seat) moves[seat] = intended_[seat] ^ (outcome >> seat & 1);
    settle(moves, (outcome >> stop_bit & 1) != 0);
  }

  arena::Score score(int seat) const { return scores_[seat]; }

  arena::Score forfeit_score(int seat, bool offender) const {
    const arena::Score if_cooperating = std::min(payoff_[cooperate][0], payoff_[cooperate][1]);
    const arena::Score if_defecting = std::min(payoff_[defect][0], payoff_[defect][1]);
    if (offender) {
      const arena::Score worst = std::min(if_cooperating, if_defecting);
      return worst > 0 && stop_chance_ > 0 ? worst : worst * rounds_;
    }
    return score(seat) + std::max(if_cooperating, if_defecting) * rounds_to_come();
  }

  static std::string move_name(arena::Move move) { return move == defect ? "defect" : "cooperate"; }
  static std::string spellings(arena::Move move) { return move == defect ? "背叛" : "合作"; }

  std::string describe() const {
    std::string round = "round " + std::to_string(played_);
    if (played_ == 0) return round;
    return round + ": " + move_name(last_[0]) + " against " + move_name(last_[1]);
  }

  void cell(int /*row*/, int seat, arena_cell& cell) const {
    cell.seat = seat;
    cell.value = score(seat);
    if (played_ > 0) arena::set_text(cell, move_name(last_[seat]));
  }

 private:
  bool has_chance() const { return noise_ > 0 || stop_chance_ > 0; }

  std::int64_t rounds_to_come() const {
    if (next_ == ARENA_GAME_OVER) return 0;
    return std::min(rounds_ - played_, stop_chance_ > 0 ? certain / stop_chance_ : rounds_);
  }

  void settle(const arena::Move* moves, bool stop) {
    for (int seat = 0; seat < 2; ++seat) {
      scores_[seat] += payoff_[moves[seat]][moves[1 - seat]];
      last_[seat] = moves[seat];
    }
    ++played_;
    next_ = stop || played_ == rounds_ ? ARENA_GAME_OVER : both_seats;
  }

  static constexpr arena_seats both_seats = ARENA_SEAT(0) | ARENA_SEAT(1);

  std::int64_t rounds_;
  std::int64_t noise_;
  std::int64_t stop_chance_;
  std::int64_t played_ = 0;
  arena::Score payoff_[2][2] = {};  // by own move, then the other's
  arena::Score scores_[2] = {};
  arena::Move intended_[2] = {};
  arena::Move last_[2] = {};
  arena_seats next_ = both_seats;
  [[maybe_unused]] std::uint32_t padding_ = 0;  // keeps equal positions equal as bytes
};

}  // namespace

ARENA_GAME_CLASS(Ipd)
