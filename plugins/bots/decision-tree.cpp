// A decision tree, grown as the game goes. A fork asks a question such as "did the opponent play
// rock two rounds ago?". A leaf keeps the latest rounds that reached it, and predicts from them.
// When a leaf is wrong, it looks for a question that sorts those rounds better, and becomes a fork.
#include "learning.hpp"

namespace {

class DecisionTree {
 public:
  static constexpr const char* summary = "Predicts with a tree of questions about recent rounds";
  static constexpr int widest_window = 10;
  static constexpr arena::Parameter parameters[] = {
      {"window", ARENA_INTEGER, "5", "how many rounds it may ask about", 1, widest_window}};

  explicit DecisionTree(arena::Turn& turn)
      : window_(turn.settings().get<int>("window")),
        logged_(turn.is_logged()),
        odds_(turn),
        tally_(turn.move_count()) {}

  arena::Move choose(arena::Turn& turn) {
    now_[my_last] = turn.my_move();
    for (int back = 0; back < window_; ++back) now_[their_last + back] = turn.their_move(back);
    leaf_ = 0;
    while (nodes_[leaf_].yes != 0) {
      const Node& fork = nodes_[leaf_];
      leaf_ = now_[fork.feature] == fork.value ? fork.yes : fork.yes + 1;
    }
    predict(nodes_[leaf_].examples);
    if (logged_) odds_.log_likeliest();
    return odds_.best_answer(turn.random());
  }

  void observe(arena::Move /*mine*/, arena::Move theirs) {
    Examples& examples = nodes_[leaf_].examples;
    if (examples.size() == most_examples) examples.erase(examples.begin());
    examples.push_back({now_, theirs});
    if (odds_.chances[theirs] < sure) try_to_split();
    // Starting again bounds memory, and clears away questions that suited an earlier opponent.
    if (nodes_.size() > most_nodes) nodes_.assign(1, Node{});
    if (now_[streak] < longest_streak) ++now_[streak];
    if (theirs != now_[their_last]) now_[streak] = 0;
  }

 private:
  // In a leaf. A prime, so that a short cycle cannot fill it evenly and leave no question any gain.
  static constexpr std::size_t most_examples = 61;
  static constexpr std::size_t most_nodes = 255;
  // A leaf that gave the opponent's move this chance is good enough as it is.
  static constexpr double sure = 0.8;
  // Luck alone seldom takes away this much impurity.
  static constexpr double least_gain = 3;
  // A full leaf will get no more evidence, and a weak question may open the way to a strong one.
  static constexpr double least_gain_when_full = 0.001;
  // What an example counts for, beside the next newer one.
  static constexpr double fading = 0.95;

  // What the tree may ask about. It sees only one of its own moves: earlier ones echo what it used
  // to predict, and questions about them go stale as it learns.
  static constexpr int streak = 0;  // repeats of their last move, for a run that fills the window
  static constexpr int my_last = 1;
  static constexpr int their_last = 2;  // and then their earlier moves
  using Features = std::array<int, their_last + widest_window>;
  static constexpr int longest_streak = 16;  // a longer one counts as this

  struct Example {
    Features features;
    arena::Move followed;
  };
  using Examples = std::vector<Example>;  // the oldest first

  struct Node {
    int feature = 0;  // a fork asks whether this feature has this value
    int value = 0;
    std::size_t yes = 0;  // the node for "yes", and after it that for "no"; 0 in a leaf
    Examples examples;
  };

  void predict(const Examples& examples) {
    std::vector<double>& chances = odds_.chances;
    // As if one more example were shared among all gestures, so that a few give no certainty.
    double total = 0.25;
    chances.assign(chances.size(), total / static_cast<double>(chances.size()));
    double weight = 1;
    for (auto example = examples.rbegin(); example != examples.rend(); ++example) {
      chances[example->followed] += weight;
      total += weight;
      weight *= fading;
    }
    for (double& chance : chances) chance /= total;
  }

  // The Gini impurity that is left after asking whether a feature is as it is now. That is how many
  // examples one would get wrong, on average, by guessing from another with the same answer.
  double impurity_after(int feature, const Examples& examples) {
    std::array<int, 2> sizes{};
    std::array<int, 2> squares{};  // the sum of the squares of the tallies
    for (const Example& example : examples) {
      const int answer = feature >= 0 && example.features[feature] == now_[feature] ? 1 : 0;
      ++sizes[answer];
      squares[answer] += 2 * tally_[example.followed][answer]++ + 1;  // (n + 1)² = n² + 2n + 1
    }
    for (const Example& example : examples) tally_[example.followed] = {};
    double impurity = 0;
    for (const int answer : {0, 1}) {
      if (sizes[answer] > 0) impurity += sizes[answer] - 1.0 * squares[answer] / sizes[answer];
    }
    return impurity;
  }

  // Only the questions that this round answers with "yes" are tried: it is the one that went wrong.
  void try_to_split() {
    constexpr int no_question = -1;
    const bool is_full = nodes_[leaf_].examples.size() == most_examples;
    int best = no_question;
    double lowest = impurity_after(no_question, nodes_[leaf_].examples);
    lowest -= is_full ? least_gain_when_full : least_gain;
    for (int feature = 0; feature < their_last + window_; ++feature) {
      if (const double left = impurity_after(feature, nodes_[leaf_].examples); left < lowest) {
        best = feature;
        lowest = left;
      }
    }
    if (best == no_question) return;
    const std::size_t yes = nodes_.size();
    nodes_.resize(yes + 2);
    for (const Example& example : nodes_[leaf_].examples) {
      nodes_[example.features[best] == now_[best] ? yes : yes + 1].examples.push_back(example);
    }
    nodes_[leaf_] = {best, now_[best], yes, {}};
  }

  int window_;
  bool logged_;
  GestureOdds odds_;
  std::vector<std::array<int, 2>> tally_;  // by gesture, then answer; all 0 between uses
  std::vector<Node> nodes_{1};             // the root first
  Features now_{};
  std::size_t leaf_ = 0;  // where now_ leads
};

}  // namespace

ARENA_BOT_CLASS(DecisionTree, "rps")
