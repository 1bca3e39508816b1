// Looks ahead with alpha-beta. It knows only the scores, which in most games say nothing until the
// end, so random playouts decide among the moves that it cannot tell apart. With a `depth` it is
// the textbook's minimax instead, and takes any of those moves: it then sets no traps.
#include <algorithm>
#include <cstdio>
#include <vector>

#include "lookahead/alpha_beta.hpp"
#include "lookahead/centre.hpp"
#include "lookahead/explorer.hpp"
#include "lookahead/sampling.hpp"

namespace lookahead {
namespace {

class SearchBot {
 public:
  static constexpr const char* summary = "Looks ahead by alpha-beta search; needs open information";
  static constexpr arena::Parameter parameters[] = {
      {"depth", ARENA_INTEGER, "0", "above 0: sees only this many turns, and breaks ties at random",
       0, AlphaBeta::deepest}};

  explicit SearchBot(arena::Turn& turn)
      : explorer_(turn),
        alpha_beta_(explorer_, *turn.raw()->shape),
        fixed_depth_(turn.settings().get<int>("depth")),
        solving_pays_(!moves_are_places(*turn.raw()->shape)) {}

  Move choose(arena::Turn& turn) {
    root_ = explorer_.begin_move();
    moves_ = centre_first(turn);
    choice_ = {.best = moves_.front()};
    depth_ = 0;
    if (moves_.size() > 1) fixed_depth_ > 0 ? think_to_depth(turn) : think(turn);
    if (turn.is_logged()) log_choice();
    return choice_.best;
  }

 private:
  static constexpr int first_look_divisor = 20;  // of the budget
  // With this few turns left, a search to the end has a fair chance.
  static constexpr int endgame_turns = 14;
  // Lines meet often if the table answers for one position in this many.
  static constexpr int positions_per_recall = 5;

  void think(arena::Turn& turn) {
    const std::int64_t budget = turn.work_budget();
    alpha_beta_.table().begin_move(budget);
    if (!moves_are_places(*turn.raw()->shape)) std::ranges::sort(moves_);  // see MoveOrder

    // A first look finds quick wins, and leaves a move to fall back on. It sees every move.
    const std::int64_t first_look =
        std::max<std::int64_t>(budget / first_look_divisor, std::ssize(moves_));
    alpha_beta_.limit(std::min(first_look, budget));
    deepen();
    if (is_decided(choice_.value) && !alpha_beta_.stopped()) return;

    alpha_beta_.limit(budget);
    if (choice_.proven || solving_pays_ || turns_left(turn) <= endgame_turns) solve();
    if (alpha_beta_.stopped()) return;

    // Among equals the search keeps the first, so the order of the moves breaks ties.
    if (choice_.value < decided) {
      moves_ = likeliest_first(root_, explorer_, turn);
      depth_ = std::max(depth_ - 1, 0);  // the next depth may be out of reach, so repeat the last
    }
    if (choice_.proven && !is_decided(choice_.value)) {
      consider(AlphaBeta::deepest, {-decided, choice_.value});
    } else {
      deepen();
    }
  }

  void think_to_depth(arena::Turn& turn) {
    // Among equals the search keeps the first.
    for (auto left = static_cast<int>(moves_.size()); left > 1; --left) {
      std::swap(moves_[left - 1], moves_[turn.random().below(left)]);
    }
    choice_.best = moves_.front();
    alpha_beta_.table().begin_move(turn.work_budget());
    alpha_beta_.limit(turn.work_budget());
    deepen(fixed_depth_);
  }

  // Iterative deepening. The first depth that shows a win shows the quickest, and the move that was
  // best before a loss showed holds out longest.
  void deepen(int deepest = AlphaBeta::deepest) {
    while (depth_ < deepest) {
      const double slowest_win = delayed(won, depth_ + 1);
      const Finding found = consider(depth_ + 1, {-slowest_win, slowest_win});
      if (alpha_beta_.stopped()) return;
      ++depth_;
      if (found.proven) return;
    }
  }

  // Goes straight to the end of the game. Getting there a turn at a time would search the same
  // positions over and over.
  void solve() {
    // Following the proof that an earlier move found brings the win nearer with each turn.
    const auto known = alpha_beta_.table().find(key_of(root_));
    if (known.at_least > decided && known.best != no_move) {
      choice_ = {known.at_least, true, known.best};
      return;
    }
    const std::int64_t before = explorer_.positions();
    // Two narrow windows cost less than a wide one: "can I avoid losing?", then "can I win?"
    const Finding safe = consider(AlphaBeta::deepest, {-decided, 0});
    if (!alpha_beta_.stopped() && safe.value >= 0 && safe.value < decided) {
      const Finding better = consider(AlphaBeta::deepest, {safe.value, decided});
      choice_.proven = safe.proven && better.proven && !alpha_beta_.stopped();
    }
    // A failure wastes the move's budget, unless lines meet so often that the next move can build
    // on what the table now holds.
    const std::int64_t spent = explorer_.positions() - before;
    solving_pays_ = choice_.proven || alpha_beta_.recalled() * positions_per_recall >= spent;
  }

  // Searches the moves to one depth, and changes the choice if that is safe.
  Finding consider(int depth, Window window) {
    Finding best = {-won, true};
    bool covers_choice = false;
    for (const Move move : moves_) {
      const Finding found = alpha_beta_.after(root_, move, depth, window);
      if (alpha_beta_.stopped()) break;
      covers_choice = covers_choice || move == choice_.best;
      best.proven = found.proven && (best.proven || found.value >= window.beta);
      best.value = std::max(best.value, found.value);
      if (found.value <= window.alpha) continue;
      best.best = move;
      window.alpha = found.value;
      if (window.alpha >= window.beta) break;
    }
    if (!alpha_beta_.stopped()) {
      adopt(best);
    } else if (covers_choice && best.value > -decided) {
      adopt({best.value, false, best.best});
    }
    return best;
  }

  // A shallow search may improve on a deep one's win or loss, but not forget it.
  void adopt(const Finding& found) {
    if (choice_.value > decided && found.value <= choice_.value) return;
    if (found.best != no_move) choice_.best = found.best;
    if (is_decided(found.value) || (found.best != no_move && !is_decided(choice_.value))) {
      choice_ = {found.value, found.proven, choice_.best};
    }
  }

  void log_choice() const {
    std::printf("depth %d, ", depth_);
    if (is_decided(choice_.value)) {
      std::printf("%s within %.0f turns", choice_.value > 0 ? "wins" : "loses",
                  (won - std::abs(choice_.value)) / delay);
    } else {
      // Next to the chance of a win, a lead is too small to show.
      const bool is_gamble = std::abs(choice_.value) > largest_lead;
      std::printf("value %.6g%s", is_gamble ? choice_.value / won : choice_.value,
                  choice_.proven ? " (proven)" : "");
    }
    std::printf(", %lld positions\n", static_cast<long long>(explorer_.positions()));
  }

  Explorer explorer_;
  AlphaBeta alpha_beta_;
  int fixed_depth_;    // 0 for none
  bool solving_pays_;  // at first a guess: a board has too many positions, another game may not

  // Of the move being chosen.
  Position root_;
  std::vector<Move> moves_;
  Finding choice_;
  int depth_ = 0;
};

}  // namespace
}  // namespace lookahead

ARENA_BOT_CLASS(lookahead::SearchBot, "*")
