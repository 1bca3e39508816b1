// What `arena grade --json` prints.
#include "base/unicode.hpp"
#include "features/classroom/grading.hpp"

namespace arena::classroom {
namespace {

using views::or_null;

views::Json or_null(const std::string& text) {
  return text.empty() ? views::Json() : views::Json(text);
}

views::Json decision_json(const Decision& decision) {
  return {{"kind", decision_names.at(static_cast<std::size_t>(decision.kind))},
          {"text", decision.text()}};
}

views::Json mark_json(const Mark& mark, const std::filesystem::path& feedback) {
  return {{"id", mark.student.id},
          {"name", mark.student.name},
          {"mark", or_null(mark.value)},
          {"entry", mark.verdict ? views::Json(mark.verdict->name) : views::Json()},
          {"pseudonym", or_null(mark.pseudonym)},
          {"verdict", mark.verdict ? views::Json(mark.verdict->verdict) : views::Json()},
          {"problem", mark.problem ? views::Json(name_of(mark.problem->kind)) : views::Json()},
          {"late", mark.lateness.late},
          {"days_late", or_null(mark.lateness.days)},
          {"repaired", mark.is_repaired},
          {"decisions", views::json_array(mark.decisions, decision_json)},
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
          {"out_of", views::rounded_for_output(grading.scheme.out_of)},
          {"marks", marks},
          {"unmatched", grading.work.unmatched},
          {"faults", views::json_array(common_faults(grading.marks), group_json)},
          {"alike", views::json_array(grading.similar, group_json)}};
}

}  // namespace arena::classroom
