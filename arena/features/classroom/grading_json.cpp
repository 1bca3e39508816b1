// What `arena grade --json` prints.
#include "base/unicode.hpp"
#include "features/classroom/grading.hpp"
#include "views/tally.hpp"

namespace arena::classroom {
namespace {

using views::or_null;

views::Json or_null(const std::string& text) {
  return text.empty() ? views::Json() : views::Json(text);
}

views::Json rounded(std::optional<double> value) {
  return value ? views::Json(views::rounded_for_output(*value)) : views::Json();
}

views::Json group_json(const NameGroup& group) {
  return {{"kind", group.kind}, {"names", group.names}};
}

views::Json goal_result_json(const GoalResult& result) {
  const auto& goal = result.goal;
  return {{"kind", goal_names.at(static_cast<std::size_t>(goal.kind))},
          {"against", or_null(goal.against)},
          {"threshold", rounded(goal.threshold)},
          {"from", rounded(goal.from)},
          {"points", rounded(goal.points)},
          {"earned", rounded(result.earned)},
          {"value", rounded(result.value)},
          {"met", result.is_met},
          {"close", result.is_close},
          {"games_to_settle", or_null(result.games_to_settle)}};
}

views::Json mark_json(const Mark& mark, const std::filesystem::path& feedback) {
  const auto meeting_json = [](auto& one) {
    return views::tally_json(one.opponent, one.tally, one.seats);
  };
  return {{"id", mark.student.id},
          {"name", mark.student.name},
          {"mark", or_null(mark.value)},
          {"entry", mark.verdict ? views::Json(mark.verdict->name) : views::Json()},
          {"pseudonym", or_null(mark.pseudonym)},
          {"verdict", mark.verdict ? views::Json(mark.verdict->verdict) : views::Json()},
          {"problem", mark.problem ? views::Json(name_of(mark.problem->kind)) : views::Json()},
          {"late", mark.late},
          {"timed", mark.is_timed},
          {"close", mark.is_close()},
          {"games_to_settle", or_null(mark.games_to_settle())},
          {"note", or_null(mark.note)},
          {"house", views::json_array(mark.meetings, meeting_json)},
          {"goals", views::json_array(mark.goals, goal_result_json)},
          {"feedback", normalised(feedback.string())}};
}

}  // namespace

views::Json as_json(const Grading& grading) {
  views::Json marks = views::Json::array();
  for (const auto& mark : grading.marks)
    marks.push_back(mark_json(mark, grading.feedback_files[marks.size()]));
  return {{"column", grading.column.heading},
          {"out_of", rounded(grading.scheme.out_of)},
          {"marks", marks},
          {"unmatched", grading.work.unmatched},
          {"faults", views::json_array(common_faults(grading.marks), group_json)},
          {"alike", views::json_array(grading.similar, group_json)}};
}

}  // namespace arena::classroom
