// A zero-determinant strategy (Press and Dyson, 2012). Whatever the opponent does, in the long run
// the mean payoffs satisfy
//
//   own - punishment = factor * (other - punishment)
//
// so the opponent can gain only by giving this bot more. Under noise that holds only roughly.
#include "dilemma.hpp"

namespace {

class Extortioner {
 public:
  static constexpr const char* summary = "Takes a multiple of whatever the opponent gains";
  static constexpr arena::Parameter parameters[] = {
      {"factor", ARENA_REAL, "3", "its gain over mutual defection, to the opponent's", 1, 1000}};

  explicit Extortioner(arena::Turn& turn) {
    const dilemma::Payoffs payoffs = dilemma::payoffs_of(turn);
    const auto factor = turn.settings().get<double>("factor");
    // How far a round leaves the bot short of its due.
    const auto shortfall = [&](double own, double other) {
      return factor * (other - payoffs.punishment) - (own - payoffs.punishment);
    };
    const double both_cooperated = shortfall(payoffs.reward, payoffs.reward);
    const double was_cheated = shortfall(payoffs.sucker, payoffs.temptation);
    const double cheated = shortfall(payoffs.temptation, payoffs.sucker);

    // The bot turns to defection in proportion to a shortfall, and back in proportion to an excess.
    // It must turn one way as often as the other, so the two cancel out. That takes payoffs by
    // which its cooperating never leaves an excess, nor its defecting a shortfall.
    if (both_cooperated < 0 || was_cheated <= 0 || cheated > 0) return;
    double largest = was_cheated;
    if (both_cooperated > largest) largest = both_cooperated;
    if (-cheated > largest) largest = -cheated;
    // Any scale that keeps the chances within 0 and 1 would do. Half the greatest gives the paper's
    // example: 11/13, 1/2, 7/26 and 0.
    const double scale = 0.5 / largest;
    cooperation_[dilemma::cooperate][dilemma::cooperate] = 1 - scale * both_cooperated;
    cooperation_[dilemma::cooperate][dilemma::defect] = 1 - scale * was_cheated;
    cooperation_[dilemma::defect][dilemma::cooperate] = -scale * cheated;
  }

  arena::Move choose(arena::Turn& turn) const {
    if (turn.moves_made() == 0) return dilemma::cooperate;
    return dilemma::cooperate_with_chance(cooperation_[turn.my_move()][turn.their_move()], turn);
  }

 private:
  // Its chance, by the bot's last move and then the opponent's. With payoffs that allow no
  // extortion it stays tit-for-tat, which holds the opponent to an equal share.
  double cooperation_[2][2] = {{1, 0}, {1, 0}};
};

}  // namespace

ARENA_BOT_CLASS(Extortioner, "ipd")
