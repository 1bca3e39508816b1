#include "features/classroom/goal_result.hpp"

#include <algorithm>
#include <cmath>

#include "engine/contest/lead.hpp"

namespace arena::classroom {
namespace {

constexpr double tolerated_share = 0.2;  // of a goal's points
// A few equal results do not prove that the next game would end the same way. So this is added to
// the sum of squares of the wins.
constexpr double extra_squares = 2;

// Returns half the width of the 95% confidence interval.
double margin_of_error(const Meeting& meeting, Goal::Kind kind) {
  if (meeting.only_repeats) return 0;
  if (meeting.deals.size() < 2) return HUGE_VAL;
  const double sum_of_squares =
      meeting.sum_of_squares(kind) + (kind == Goal::Kind::wins ? extra_squares : 0);
  return contest::t95(static_cast<double>(meeting.deals.size() - 1)) *
         meeting.standard_error(sum_of_squares);
}

// Returns how far the value can move before the points change by more than `tolerated_share`.
double tolerated_change(double value, const Goal& goal) {
  const double from = goal.from.value_or(goal.threshold);
  return std::abs(value - std::clamp(value, from, goal.threshold)) +
         tolerated_share * (goal.threshold - from);
}

// Rounds up to an even number, so that a bot plays both seats equally often.
std::int64_t even_total(std::int64_t played, std::int64_t more) {
  return (played + more + 1) / 2 * 2;
}

}  // namespace

GoalResult evaluate_goal(const Meeting& meeting, const Goal& goal) {
  const double value = meeting.value(goal.kind);
  const double margin = margin_of_error(meeting, goal.kind);
  const double lowest = goal.kind == Goal::Kind::wins ? 0 : -HUGE_VAL;
  GoalResult result{goal,
                    value,
                    goal.is_met_by(value),
                    goal.points_for(value),
                    goal.points_for(std::max(lowest, value - margin)),
                    goal.points_for(value + margin)};
  result.is_close = std::max(result.earned - result.min_earned, result.max_earned - result.earned) >
                    tolerated_share * goal.points;
  if (!result.is_close) return result;
  if (std::isinf(margin)) {
    result.games_to_settle = contest::Stage().games;
    return result;
  }
  contest::Lead lead{tolerated_change(value, goal), margin};
  // When the value is exactly on the threshold, assume that the true value is about half a standard
  // error away from it.
  if (lead.size < margin * 1e-6) lead.size = margin / 4;
  const auto played = meeting.tally.games() / meeting.opponents;
  result.games_to_settle = even_total(
      played, games_to_confirm(lead, static_cast<double>(played)).value_or(contest::max_games));
  return result;
}

GoalResult evaluate_goal(const store::Summary& summary, const std::string& name, const Goal& goal) {
  GoalResult result{goal};
  std::vector<const store::Standing*> students;
  for (const auto& standing : summary.standings) {
    if (summary.setup.entry_report_of(standing.name) != nullptr) students.push_back(&standing);
  }
  const auto place_of = [&](const store::Standing* student) {
    return static_cast<double>(
        1 + std::ranges::lower_bound(students, student->rank, {}, &store::Standing::rank) -
        students.begin());
  };
  const auto own = std::ranges::find(students, name, &store::Standing::name);
  if (own == students.end()) return result;
  result.value = place_of(*own);
  result.is_met = *result.value <= goal.threshold;
  result.earned = result.min_earned = result.max_earned = result.is_met ? goal.points : 0;
  const auto first_out = std::ranges::partition_point(
      students, [&](const auto* student) { return place_of(student) <= goal.threshold; });
  const bool is_deterministic = summary.repeating_pairs == summary.pairs;
  if (first_out == students.end() || is_deterministic) return result;
  const auto& last_in = **(first_out - 1);
  result.is_close =
      !last_in.ahead_of_next && (result.is_met ? (*own)->worst_rank >= (*first_out)->rank
                                               : (*own)->best_rank <= last_in.rank);
  if (!result.is_close) return result;
  result.min_earned = 0;
  result.max_earned = goal.points;
  if (last_in.more_games)
    result.games_to_settle = even_total(summary.setup.stages.back().games, *last_in.more_games);
  return result;
}

}  // namespace arena::classroom
