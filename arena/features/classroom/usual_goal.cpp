#include "features/classroom/usual_goal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::classroom {
namespace {

// Shares of the way from mindless play to good play. Other bots of either kind differ from the
// yardsticks in luck and in style, so there is room at both ends.
constexpr double points_begin = 0.1;
constexpr double points_are_full = 0.8;

Goal goal_between(Goal::Kind kind, double low, double high, double points) {
  return {.kind = kind,
          .threshold = std::lerp(low, high, points_are_full),
          .points = points,
          .from = std::lerp(low, high, points_begin)};
}

bool is_clearly_above(const Yardstick& one, const Yardstick& other) {
  return one.value - other.value > contest::z95 * std::hypot(one.error, other.error);
}

// For house bots against which no bot at hand does better than mindless play.
UsualGoal goal_without_good_play(Yardsticks& yardsticks, const plugin::Rules& rules,
                                 double points) {
  // Winning every game is a top that needs no yardstick, but in a game of payoffs it is no aim.
  const auto kind =
      rules.table().ranking == ARENA_RANK_BY_PAYOFF ? Goal::Kind::score : Goal::Kind::wins;
  const auto easy = yardsticks.of({Yardsticks::Group::mindless}, kind);
  const double top = kind == Goal::Kind::wins ? 1 : easy.front().value;
  const double near_the_top = std::lerp(easy.back().value, top, 0.95);
  const auto& low = *std::find_if(easy.begin(), easy.end() - 1,
                                  [&](const Yardstick& one) { return one.value < near_the_top; });
  UsualGoal usual{goal_between(kind, low.value, top, points), {low}};
  const char* advice =
      "Under [bots] house, add bots that tell good play from bad, such as your own solution, and "
      "run the contest again.";
  usual.warning =
      usual.goal.is_met_by(easy.front().value)
          ? fmt::format("against these house bots, even {} gets full marks.\n{}",
                        in_quotes(easy.front().name), advice)
          : fmt::format(
                "against these house bots, no bot at hand does clearly better than {}. So full "
                "marks need {} of the wins, which may be out of everybody's reach.\n{}",
                in_quotes(easy.front().name), value_text(kind, usual.goal.threshold), advice);
  return usual;
}

}  // namespace

UsualGoal usual_goal(Yardsticks& yardsticks, const plugin::Rules& rules, double points) {
  const auto kind =
      rules.table().ranking == ARENA_RANK_BY_WINS ? Goal::Kind::wins : Goal::Kind::score;
  const auto easy = yardsticks.of({Yardsticks::Group::mindless}, kind);
  if (easy.empty()) {
    throw InputError(
        "the default rubric compares with simple bots, and none of those can play this game within "
        "its limits. Write goals of your own, each under [[rubric.goal]].");
  }
  for (const auto group : {Yardsticks::Group::model, Yardsticks::Group::house}) {
    const auto good = yardsticks.of({group}, kind);
    if (good.empty() || !is_clearly_above(good[0], easy[0])) continue;
    return {goal_between(kind, easy[0].value, good[0].value, points), {easy[0], good[0]}};
  }
  return goal_without_good_play(yardsticks, rules, points);
}

}  // namespace arena::classroom
