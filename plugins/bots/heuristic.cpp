// Wins if it can, or else stops its rival from winning, or else takes the most points and the
// centre. It sees two turns ahead and no further, so a double threat beats it.
#include <algorithm>
#include <cstdio>
#include <vector>

#include "lookahead/centre.hpp"
#include "lookahead/explorer.hpp"

namespace lookahead {
namespace {

class HeuristicBot {
 public:
  static constexpr const char* summary =
      "Wins, else blocks, else prefers the centre; needs open information";

  explicit HeuristicBot(arena::Turn& turn) : turn_(turn), explorer_(turn) {}

  Move choose(arena::Turn& /*turn*/) {
    root_ = explorer_.begin_move();
    threat_ = no_move;
    const std::vector<Move> moves = centre_first(turn_);
    if (moves.size() == 1) return because("has no choice", moves.front());

    std::vector<Candidate> candidates;
    for (const Move move : moves) {
      if (!may_go_on()) break;
      explorer_.play(root_, move, next_);
      if (next_.is_over() && explorer_.lead(next_) > 0) return because("wins", move);
      candidates.push_back({move, explorer_.worth(next_)});
    }
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::worth);

    for (const Candidate& candidate : candidates) {
      if (!may_go_on()) return because("has used its budget", candidate.move);
      if (loses(candidate.move)) continue;
      return because(threat_ == no_move ? "plays what it prefers" : "blocks", candidate.move);
    }
    return because("sees no safe move", candidates.empty() ? moves.front() : candidates[0].move);
  }

 private:
  struct Candidate {
    Move move;
    double worth;
  };

  bool may_go_on() {
    return explorer_.positions() < turn_.work_budget() && explorer_.allowance().left() > 0;
  }

  bool is_lost(const Position& at) { return at.is_over() && explorer_.lead(at) < 0; }

  // Whether the game is lost at once after this move, or by the rival's reply.
  bool loses(Move move) {
    explorer_.play(root_, move, next_);
    // One guess at what chance does is better than not seeing the reply at all.
    while (next_.is_chance() && may_go_on()) explorer_.play(next_, explorer_.random_option(next_));
    if (next_.is_over() || next_.is_chance() || explorer_.is_my_turn(next_)) return is_lost(next_);

    const auto replies = explorer_.options(next_);
    const auto wins = [&](Move reply) {
      if (!may_go_on()) return false;
      explorer_.play(next_, reply, end_);
      return is_lost(end_);
    };
    // What beat the last move beats most others, and trying it first spares the rest.
    if (std::ranges::binary_search(replies, threat_) && wins(threat_)) return true;
    const auto found = std::ranges::find_if(replies, wins);
    if (found != replies.end()) threat_ = *found;
    return found != replies.end();
  }

  Move because(const char* reason, Move move) const {
    if (turn_.is_logged()) {
      std::printf("%s, %lld positions\n", reason, static_cast<long long>(explorer_.positions()));
    }
    return move;
  }

  arena::Turn& turn_;
  Explorer explorer_;
  Position root_;
  Position next_;
  Position end_;
  Move threat_ = no_move;
};

}  // namespace
}  // namespace lookahead

ARENA_BOT_CLASS(lookahead::HeuristicBot, "*")
