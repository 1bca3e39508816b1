// Monte Carlo tree search: plays many games at random, ever more of them after the moves that have
// done well, and settles what it can prove (the "MCTS-Solver" of Winands, Björnsson and Saito).
#include <cstdint>
#include <cstdio>

#include "lookahead/centre.hpp"
#include "lookahead/explorer.hpp"
#include "lookahead/playout_tree.hpp"

namespace lookahead {
namespace {

class MctsBot {
 public:
  static constexpr const char* summary =
      "Plays ahead by Monte Carlo tree search; needs open information";

  explicit MctsBot(arena::Turn& turn) : explorer_(turn) {}

  Move choose(arena::Turn& turn) {
    const Position root = explorer_.begin_move();
    if (turn.legal().size() == 1) {
      if (turn.is_logged()) std::puts("0 playouts, no choice");
      return turn.legal()[0];
    }
    PlayoutTree tree(explorer_, root, centre_first(turn), turn.work_budget());
    while (tree.root().visits < turn.work_budget() && !tree.root().is_settled() &&
           explorer_.allowance().left() > 0) {
      tree.grow();
    }
    const PlayoutTree::Node& best = tree.best_child();
    if (turn.is_logged()) log_choice(tree.root().visits, best);
    return best.option;
  }

 private:
  void log_choice(std::int64_t playouts, const PlayoutTree::Node& best) const {
    std::printf("%lld playouts, ", static_cast<long long>(playouts));
    if (explorer_.counts_wins()) {
      std::printf("win share %.0f%%", 50 + 50 * best.mean / won);  // a draw counts half
    } else {
      std::printf("value %.6g", best.mean);
    }
    std::puts(best.is_settled() ? " (proven)" : "");
  }

  Explorer explorer_;
};

}  // namespace
}  // namespace lookahead

ARENA_BOT_CLASS(lookahead::MctsBot, "*")
