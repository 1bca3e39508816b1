// Tit-for-tat that lets some defections pass, so that one slip does not echo for ever (Nowak and
// Sigmund, 1992).
#include "dilemma.hpp"

namespace {

class GenerousTitForTat {
 public:
  static constexpr const char* summary = "Tit-for-tat that forgives as often as the payoffs allow";

  explicit GenerousTitForTat(arena::Turn& turn)
      : forgiveness_(safe_forgiveness(dilemma::payoffs_of(turn))) {}

  arena::Move choose(arena::Turn& turn) const {
    if (turn.their_move() != dilemma::defect) return dilemma::cooperate;
    return dilemma::cooperate_with_chance(forgiveness_, turn);
  }

 private:
  // The most that it can forgive before cheating it pays better than cooperating: 1/3 for 5-3-1-0.
  // Where there is no such chance, it forgives nothing and is plain tit-for-tat.
  static double safe_forgiveness(const dilemma::Payoffs& payoffs) {
    const auto [temptation, reward, punishment, sucker] = payoffs;
    if (reward <= sucker || temptation <= punishment) return 0;
    const double against_alternating = 1 - (temptation - reward) / (reward - sucker);
    const double against_defecting = (reward - punishment) / (temptation - punishment);
    const double safe =
        against_alternating < against_defecting ? against_alternating : against_defecting;
    return safe > 0 ? safe : 0;
  }

  double forgiveness_;  // 1 or more, so always, if defecting tempts nobody
};

}  // namespace

ARENA_BOT_CLASS(GenerousTitForTat, "ipd")
