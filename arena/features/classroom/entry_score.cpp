#include "features/classroom/entry_score.hpp"

#include <algorithm>

#include "views/tally.hpp"

namespace arena::classroom {

EntryScore score_entry(const std::string& name, const store::Summary& summary,
                       const MarkingScheme& scheme) {
  const auto& setup = summary.setup;
  const auto rejected = std::ranges::find(setup.rejected, name, &store::Finding::name);
  auto verdict = rejected != setup.rejected.end() ? *rejected
                                                  : store::finding_of(name, {sim::Verdict::ok, ""});
  const auto* entrant = setup.entrant_named(name);
  if (entrant != nullptr) verdict.detail = entrant->nondeterminism.value_or("");
  EntryScore score{verdict, setup.entry_report_of(name)->compiler_warnings,
                   entrant != nullptr && entrant->is_timed()};
  if (const auto own = scheme.meetings.find(name); own != scheme.meetings.end())
    score.meetings = own->second;
  score.points = score.has_passed() ? scheme.rubric.check : 0;
  for (const auto& goal : scheme.rubric.goals) {
    const auto meeting = meeting_against(goal.against, score.meetings);
    score.goals.push_back(goal.kind == Goal::Kind::top ? evaluate_goal(summary, name, goal)
                          : meeting                    ? evaluate_goal(*meeting, goal)
                                                       : GoalResult{goal});
    score.points += score.goals.back().earned;
  }
  return score;
}

views::Json meeting_json(const Meeting& meeting) {
  return views::tally_json(meeting.opponent, meeting.tally, meeting.seats);
}

views::Json goal_result_json(const GoalResult& result) {
  const auto rounded = [](std::optional<double> value) {
    return value ? views::Json(views::rounded_for_output(*value)) : views::Json();
  };
  const auto& goal = result.goal;
  return {{"kind", goal_names.at(static_cast<std::size_t>(goal.kind))},
          {"against", goal.against.empty() ? views::Json() : views::Json(goal.against)},
          {"threshold", rounded(goal.threshold)},
          {"from", rounded(goal.from)},
          {"points", rounded(goal.points)},
          {"extra", goal.is_extra},
          {"earned", rounded(result.earned)},
          {"value", rounded(result.value)},
          {"met", result.is_met},
          {"close", result.is_close},
          {"games_to_settle", views::or_null(result.games_to_settle)}};
}

}  // namespace arena::classroom
