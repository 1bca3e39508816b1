#include "base/unicode.hpp"
#include "features/classroom/output.hpp"
#include "views/json.hpp"
#include "views/tally.hpp"

namespace arena::classroom {
namespace {

using views::or_null;

views::Json or_null(const std::string& text) {
  return text.empty() ? views::Json() : views::Json(text);
}

views::Json groups_json(const std::vector<NameGroup>& groups) {
  views::Json list = views::Json::array();
  for (const auto& [kind, names] : groups) list.push_back({{"kind", kind}, {"names", names}});
  return list;
}

views::Json goal_result_json(const GoalResult& result) {
  const auto& goal = result.goal;
  return {{"kind", name_of(goal.kind)},
          {"against", or_null(goal.against)},
          {"threshold", views::rounded_for_output(goal.threshold)},
          {"from", goal.from ? views::Json(views::rounded_for_output(*goal.from)) : views::Json()},
          {"points", views::rounded_for_output(goal.points)},
          {"earned", views::rounded_for_output(result.earned)},
          {"value",
           result.value ? views::Json(views::rounded_for_output(*result.value)) : views::Json()},
          {"met", result.is_met},
          {"close", result.is_close},
          {"games_to_settle", or_null(result.games_to_settle)}};
}

views::Json mark_json(const Mark& mark, const std::filesystem::path& feedback) {
  views::Json house = views::Json::array();
  for (const auto& meeting : mark.meetings)
    house.push_back(views::tally_json(meeting.opponent, meeting.tally));
  views::Json goals = views::Json::array();
  for (const auto& result : mark.goals) goals.push_back(goal_result_json(result));
  return {{"id", mark.student.id},
          {"name", mark.student.name},
          {"mark", or_null(mark.value)},
          {"entry", mark.verdict ? views::Json(mark.verdict->name) : views::Json()},
          {"pseudonym", or_null(mark.pseudonym)},
          {"verdict", mark.verdict ? views::Json(mark.verdict->verdict) : views::Json()},
          {"problem", mark.problem ? views::Json(name_of(mark.problem->kind)) : views::Json()},
          {"late", mark.late},
          {"close", mark.is_close()},
          {"games_to_settle", or_null(mark.games_to_settle())},
          {"note", or_null(mark.note)},
          {"house", house},
          {"goals", goals},
          {"feedback", normalised(feedback.string())}};
}

}  // namespace

views::Json as_json(const IntakeResult& intake) {
  views::Json entries = views::Json::array();
  for (const auto& entry : intake.entries) {
    entries.push_back({{"name", entry.name},
                       {"id", entry.id},
                       {"members", entry.members},
                       {"late", entry.late},
                       {"change", name_of(entry.change)},
                       {"files", entry.files}});
  }
  views::Json problems = views::Json::array();
  for (const auto& problem : intake.problems) {
    problems.push_back({{"file", problem.file},
                        {"detail", problem.detail},
                        {"kind", name_of(problem.kind)},
                        {"id", or_null(problem.id)}});
  }
  views::Json passed_over = views::Json::array();
  for (const auto& [file, reason] : intake.passed_over)
    passed_over.push_back({{"file", file}, {"detail", reason}});
  return {{"system", name_of(intake.system)},
          {"entries", entries},
          {"problems", problems},
          {"passed_over", passed_over}};
}

views::Json as_json(const Grading& grading) {
  views::Json marks = views::Json::array();
  for (const auto& mark : grading.marks)
    marks.push_back(mark_json(mark, grading.feedback_files[marks.size()]));
  return {{"column", grading.column.heading},
          {"out_of", views::rounded_for_output(grading.scheme.out_of)},
          {"marks", marks},
          {"unmatched", grading.unmatched},
          {"faults", groups_json(grading.faults)},
          {"alike", groups_json(grading.similar)}};
}

}  // namespace arena::classroom
