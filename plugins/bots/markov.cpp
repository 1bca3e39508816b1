// A Markov chain. A context is a run of the opponent's moves, and the bot counts what followed each
// one. It goes by the last `order` moves, or by fewer if it has not met those before.
#include <algorithm>

#include "gestures.hpp"

namespace {

class Markov {
 public:
  static constexpr const char* summary = "Beats what most often followed the opponent's last moves";
  static constexpr arena::Parameter parameters[] = {
      {"order", ARENA_INTEGER, "1", "how many of the opponent's last moves to go by", 1, 16}};

  explicit Markov(arena::Turn& turn)
      : turn_(turn),
        order_(turn.settings().get<int>("order")),
        room_(std::min(most_contexts, most_counts / turn.move_count())),
        logged_(turn.is_logged()) {
    start_afresh();
  }

  arena::Move choose(arena::Turn& turn) const {
    if (longest_ == 0) {
      const arena::Move move = turn.random_move();
      if (logged_) log_prediction(move_beaten_by(move, turn), 1.0 / turn.move_count());
      return move;
    }
    int length = longest_;
    while (length > 1 && !contexts_[current_[length]].was_followed) --length;
    const GestureCounts& followers = contexts_[current_[length]].followers;
    const arena::Move expected = followers.commonest(turn.random());
    if (logged_) log_prediction(expected, followers.chance_of(expected));
    return move_that_beats(expected, turn);
  }

  void observe(arena::Move /*mine*/, arena::Move theirs) {
    if (is_full_) start_afresh();
    // The last n moves and this one are the last n + 1 moves of the next round.
    for (int length = longest_; length > 0; --length) {
      Context& context = contexts_[current_[length]];
      context.followers.add(theirs);
      context.was_followed = true;
      if (length < order_) current_[length + 1] = extend(current_[length], theirs);
    }
    current_[1] = extend(empty, theirs);
    if (longest_ < order_) ++longest_;
  }

 private:
  // Long contexts are too many to keep, so memory has a limit. Order 1 never reaches it.
  static constexpr int most_contexts = 1 << 15;
  static constexpr int most_counts = 1 << 20;
  static constexpr int empty = 0;  // the context of no moves

  struct Context {
    GestureCounts followers;
    std::vector<int> extended;  // by a move: this context and then that move, or `empty` if unmet
    bool was_followed = false;
  };

  void start_afresh() {
    contexts_.clear();
    longest_ = 0;
    add_context();
  }

  int add_context() {
    const int added = static_cast<int>(contexts_.size());
    contexts_.push_back({GestureCounts(turn_), std::vector<int>(turn_.move_count(), empty)});
    is_full_ = added >= room_;
    return added;
  }

  int extend(int context, arena::Move move) {
    if (contexts_[context].extended[move] == empty) {
      const int added = add_context();
      contexts_[context].extended[move] = added;
    }
    return contexts_[context].extended[move];
  }

  const arena::Turn& turn_;
  int order_;
  int room_;
  bool logged_;
  bool is_full_ = false;
  std::vector<Context> contexts_;
  std::vector<int> current_ = std::vector<int>(order_ + 1);  // by length: the latest moves' context
  int longest_ = 0;                                          // of those; less than order_ at first
};

}  // namespace

ARENA_BOT_CLASS(Markov, "rps")
