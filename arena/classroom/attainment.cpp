#include "classroom/attainment.hpp"

#include <algorithm>
#include <cmath>

#include "contest/lead.hpp"

namespace arena::classroom {
namespace {

// A threshold such as 60% is not exact in binary.
constexpr double rounding = 1e-9;
// Fewer show neither a spread nor repeats.
constexpr double fewest_telling_games = 3;

// A score test: the variance is that of a bot right on the threshold, with the draws that were
// seen.
double margin_of_share(const Meeting& meeting, double threshold) {
  const double draws = static_cast<double>(meeting.tally.draws) / meeting.games();
  // At 100% there would be none.
  const double share = threshold < 1 ? threshold : meeting.share();
  const double variance = share * (1 - share) - std::min(draws, 2 * std::min(share, 1 - share)) / 4;
  return contest::z95 * std::sqrt(std::max(0.0, variance) / meeting.games());
}

double margin_of_score(const Meeting& meeting) {
  const double games = meeting.games();
  const double spread =
      std::max(0.0, meeting.squares - games * std::pow(meeting.mean_score(), 2)) / (games - 1);
  return contest::t95(games - 1) * std::sqrt(spread / games);
}

// Even, so that both seats are played equally.
std::int64_t in_all(std::int64_t played, std::int64_t more) { return (played + more + 1) / 2 * 2; }

bool is_without_chance(const store::Summary& summary) {
  return summary.repeating_pairs == summary.pairs;
}

}  // namespace

Attainment attainment_in(const Meeting& meeting, const Goal& goal) {
  const bool by_wins = goal.kind == Goal::Kind::wins;
  const double value = by_wins ? meeting.share() : meeting.mean_score();
  Attainment found{goal, value, value >= goal.threshold - rounding};
  if (meeting.only_repeats || (by_wins && goal.threshold == 0)) return found;
  if (meeting.games() < fewest_telling_games) {
    found.is_close = true;
    found.games_to_settle = contest::Stage().games;
    return found;
  }
  contest::Lead lead{std::abs(value - goal.threshold),
                     by_wins ? margin_of_share(meeting, goal.threshold) : margin_of_score(meeting)};
  if (lead.is_clear() || lead.margin <= rounding) return found;
  // Right on the line, the truth most likely lies about half a standard error from it.
  if (lead.size <= rounding) lead.size = lead.margin / 4;
  found.is_close = true;
  found.games_to_settle = in_all(
      meeting.tally.games(), games_to_show(lead, meeting.games()).value_or(contest::most_games));
  return found;
}

Attainment attainment_in(const store::Summary& summary, const std::string& name, const Goal& goal) {
  Attainment found{goal};
  std::vector<const store::Standing*> students;
  for (const auto& standing : summary.standings) {
    if (summary.setup.dossier_of(standing.name) != nullptr) students.push_back(&standing);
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
  const auto first_out = std::ranges::partition_point(
      students, [&](const auto* student) { return place_of(student) <= goal.threshold; });
  if (first_out == students.end() || is_without_chance(summary)) return found;
  const auto& last_in = **(first_out - 1);
  found.is_close =
      !last_in.ahead_of_next &&
      (found.is_met ? (*own)->worst_rank >= (*first_out)->rank : (*own)->best_rank <= last_in.rank);
  if (found.is_close && last_in.more_games)
    found.games_to_settle = in_all(summary.setup.stages.back().games, *last_in.more_games);
  return found;
}

}  // namespace arena::classroom
