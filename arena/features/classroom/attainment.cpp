#include "features/classroom/attainment.hpp"

#include <algorithm>
#include <cmath>

#include "engine/contest/lead.hpp"

namespace arena::classroom {
namespace {

constexpr double tolerated_share = 0.2;  // of a goal's points
// A short run of equal results is no proof that the next would be the same. So the wins are taken
// to scatter by two more games than they did.
constexpr double unseen_scatter = 2;

// Half of the 95% interval.
double margin_of(const Meeting& meeting, Goal::Kind kind) {
  if (meeting.only_repeats) return 0;
  if (meeting.deals.size() < 2) return HUGE_VAL;
  const double scatter = meeting.scatter(kind) + (kind == Goal::Kind::wins ? unseen_scatter : 0);
  return contest::t95(static_cast<double>(meeting.deals.size() - 1)) *
         meeting.standard_error(scatter);
}

// How far the value can move before the points change by more than is tolerated.
double room_of(double value, const Goal& goal) {
  const double from = goal.from.value_or(goal.threshold);
  return std::abs(value - std::clamp(value, from, goal.threshold)) +
         tolerated_share * (goal.threshold - from);
}

// Even, so that both seats are played equally.
std::int64_t in_all(std::int64_t played, std::int64_t more) { return (played + more + 1) / 2 * 2; }

bool is_without_chance(const store::Summary& summary) {
  return summary.repeating_pairs == summary.pairs;
}

}  // namespace

Attainment attainment_in(const Meeting& meeting, const Goal& goal) {
  const double value = meeting.value(goal.kind);
  const double margin = margin_of(meeting, goal.kind);
  const double lowest = goal.kind == Goal::Kind::wins ? 0 : -HUGE_VAL;
  Attainment found{goal,
                   value,
                   goal.is_met_by(value),
                   goal.points_for(value),
                   goal.points_for(std::max(lowest, value - margin)),
                   goal.points_for(value + margin)};
  found.is_close = std::max(found.earned - found.least, found.most - found.earned) >
                   tolerated_share * goal.points;
  if (!found.is_close) return found;
  if (std::isinf(margin)) {
    found.games_to_settle = contest::Stage().games;
    return found;
  }
  contest::Lead lead{room_of(value, goal), margin};
  // Right on a step, the truth most likely lies about half a standard error from it.
  if (lead.size < margin * 1e-6) lead.size = margin / 4;
  const auto played = meeting.tally.games() / meeting.opponents;
  found.games_to_settle = in_all(
      played, games_to_show(lead, static_cast<double>(played)).value_or(contest::most_games));
  return found;
}

Attainment attainment_in(const store::Summary& summary, const std::string& name, const Goal& goal) {
  Attainment found{goal};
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
  if (own == students.end()) return found;
  found.value = place_of(*own);
  found.is_met = *found.value <= goal.threshold;
  found.earned = found.least = found.most = found.is_met ? goal.points : 0;
  const auto first_out = std::ranges::partition_point(
      students, [&](const auto* student) { return place_of(student) <= goal.threshold; });
  if (first_out == students.end() || is_without_chance(summary)) return found;
  const auto& last_in = **(first_out - 1);
  found.is_close =
      !last_in.ahead_of_next &&
      (found.is_met ? (*own)->worst_rank >= (*first_out)->rank : (*own)->best_rank <= last_in.rank);
  if (!found.is_close) return found;
  found.least = 0;
  found.most = goal.points;
  if (last_in.more_games)
    found.games_to_settle = in_all(summary.setup.stages.back().games, *last_in.more_games);
  return found;
}

}  // namespace arena::classroom
