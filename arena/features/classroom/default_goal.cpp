#include "features/classroom/default_goal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::classroom {
namespace {

// Fractions of the way from the best trivial bot's result to a good bot's. They leave room at both
// ends, because similar bots differ a little by luck and by style.
constexpr double points_begin_at = 0.1;
constexpr double full_points_at = 0.8;

Goal goal_between(Goal::Kind kind, double low, double high, double points) {
  return {.kind = kind,
          .threshold = std::lerp(low, high, full_points_at),
          .points = points,
          .from = std::lerp(low, high, points_begin_at)};
}

bool is_clearly_above(const ReferenceResult& one, const ReferenceResult& other) {
  return one.value - other.value >
         contest::z95 * std::hypot(one.standard_error, other.standard_error);
}

// For a contest in which no available bot does clearly better than the trivial ones.
DefaultGoal goal_without_good_play(ReferenceBots& references, const plugin::Rules& rules,
                                   double points) {
  // Winning every game is an upper end that needs no reference bot. But in a game of payoffs,
  // winning is not the aim.
  const auto kind =
      rules.table().ranking == ARENA_RANK_BY_PAYOFF ? Goal::Kind::score : Goal::Kind::wins;
  const auto trivial = references.results({ReferenceBots::Category::trivial}, kind);
  const double top = kind == Goal::Kind::wins ? 1 : trivial.front().value;
  const double near_the_top = std::lerp(trivial.back().value, top, 0.95);
  const auto& low =
      *std::find_if(trivial.begin(), trivial.end() - 1,
                    [&](const ReferenceResult& one) { return one.value < near_the_top; });
  DefaultGoal result{goal_between(kind, low.value, top, points), {low}};
  const char* advice =
      "Under [bots] house, add bots that tell good play from bad, such as your own solution, and "
      "run the contest again.";
  result.warning =
      result.goal.is_met_by(trivial.front().value)
          ? fmt::format("against these house bots, even {} gets full marks.\n{}",
                        in_quotes(trivial.front().name), advice)
          : fmt::format(
                "against these house bots, no bot at hand does clearly better than {}. So full "
                "marks need {} of the wins, which may be out of everybody's reach.\n{}",
                in_quotes(trivial.front().name), value_text(kind, result.goal.threshold), advice);
  return result;
}

}  // namespace

DefaultGoal default_goal(ReferenceBots& references, const plugin::Rules& rules, double points) {
  const auto kind =
      rules.table().ranking == ARENA_RANK_BY_WINS ? Goal::Kind::wins : Goal::Kind::score;
  const auto trivial = references.results({ReferenceBots::Category::trivial}, kind);
  if (trivial.empty()) {
    throw InputError(
        "the default rubric compares with simple bots, and none of those can play this game within "
        "its limits. Write goals of your own, each under [[rubric.goal]].");
  }
  for (const auto category : {ReferenceBots::Category::model, ReferenceBots::Category::house}) {
    const auto good = references.results({category}, kind);
    if (good.empty() || !is_clearly_above(good[0], trivial[0])) continue;
    return {goal_between(kind, trivial[0].value, good[0].value, points), {trivial[0], good[0]}};
  }
  return goal_without_good_play(references, rules, points);
}

}  // namespace arena::classroom
