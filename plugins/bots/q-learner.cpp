// Q-learning. Q(state, move) is what a move is worth in a state: its reward, and some of the worth
// of the state that it leads to. The bot learns that from rewards, with no model of the opponent.
//
// The state is the recent rounds. A table with a row for each whole state would fill too slowly, so
// the bot takes several views of the state, short and long, each with its own row, and Q is the sum
// of those rows. The short views learn quickly, and the long ones tell similar states apart.
#include "learning.hpp"

namespace {

class QLearner {
 public:
  static constexpr const char* summary = "Learns what each move is worth after the recent rounds";

  explicit QLearner(arena::Turn& turn)
      : turn_(turn),
        gestures_(turn.move_count()),
        table_(rows + gestures_),
        values_(gestures_),
        log_(turn, table_.size()) {}

  arena::Move choose(arena::Turn& turn) {
    state_ = state_after(turn.my_move());
    for (arena::Move move = 0; move < gestures_; ++move) values_[move] = q(state_, move);
    const bool explores = turn.random().fraction() < exploration;
    const arena::Move move = explores ? turn.random_move() : highest_valued(values_, turn.random());
    log_.place(move, state_.back() + move);
    return move;
  }

  void observe(arena::Move mine, arena::Move theirs) {
    log_.settle(mine, theirs);
    // Q-learning can learn from moves that were not played. If this one did not win, one of its
    // neighbours would have, so the bot need not wait for luck to find that out.
    learn(move_beaten_by(mine, turn_), theirs);
    learn(move_that_beats(mine, turn_), theirs);
    learn(mine, theirs);
  }

 private:
  static constexpr double learning_rate = 0.3;
  // How much the next round counts. Little, since a move seldom changes what can be won later.
  static constexpr double discount = 0.2;
  // The chance of a random move, which may lead to better states than those the bot knows.
  static constexpr double exploration = 0.01;

  // How many of the opponent's latest moves a view takes in, and whether the bot's own last move.
  struct View {
    int their_moves;
    bool my_move;
  };
  static constexpr std::array<View, 7> views = {
      {{0, false}, {0, true}, {1, false}, {1, true}, {3, false}, {5, false}, {7, false}}};

  // Rows start at hashed places in one table, so memory is fixed. Rows that happen to overlap
  // disturb each other, and the other views make up for it.
  static constexpr int row_bits = 14;
  static constexpr std::size_t rows = std::size_t{1} << row_bits;

  using State = std::array<std::size_t, views.size()>;  // where each view's row starts

  static std::uint64_t hashed(std::uint64_t hash, int number) {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;  // spreads numbers over the top bits
    return ((hash ^ (hash >> 32)) + static_cast<std::uint64_t>(number)) * golden_ratio;
  }

  // The state as it would be if the bot's last move had been `mine`.
  State state_after(arena::Move mine) const {
    State state{};
    for (std::size_t index = 0; index < views.size(); ++index) {
      std::uint64_t hash = hashed(index, 1);
      for (int back = 0; back < views[index].their_moves; ++back) {
        hash = hashed(hash, turn_.their_move(back));
      }
      if (views[index].my_move) hash = hashed(hash, mine);
      state[index] = static_cast<std::size_t>(hash >> (64 - row_bits));
    }
    return state;
  }

  double q(const State& state, arena::Move move) const {
    double sum = 0;
    for (const std::size_t row : state) sum += table_[row + move];
    return sum;
  }

  double worth_of(const State& state) const {
    double best = q(state, 0);
    for (arena::Move move = 1; move < gestures_; ++move) {
      if (const double value = q(state, move); value > best) best = value;
    }
    return best;
  }

  void learn(arena::Move mine, arena::Move theirs) {
    const double target =
        reward_of_round(mine, theirs, gestures_) + discount * worth_of(state_after(mine));
    const double step = learning_rate * (target - q(state_, mine)) / views.size();
    for (const std::size_t row : state_) table_[row + mine] += step;
  }

  const arena::Turn& turn_;
  int gestures_;
  std::vector<double> table_;
  std::vector<double> values_;  // Q of each move in state_
  BetLog log_;
  State state_{};  // in which the bot last chose
};

}  // namespace

ARENA_BOT_CLASS(QLearner, "rps")
