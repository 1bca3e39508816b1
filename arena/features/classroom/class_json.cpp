#include "base/unicode.hpp"
#include "features/classroom/class_text.hpp"
#include "views/json.hpp"
#include "views/tally.hpp"

namespace arena::classroom {
namespace {

using views::or_null;

views::Json or_null(const std::string& text) {
  return text.empty() ? views::Json() : views::Json(text);
}

views::Json groups_json(const std::vector<Group>& groups) {
  views::Json list = views::Json::array();
  for (const auto& [kind, names] : groups) list.push_back({{"kind", kind}, {"names", names}});
  return list;
}

views::Json attainment_json(const Attainment& reached) {
  const auto& goal = reached.goal;
  return {{"kind", name_of(goal.kind)},
          {"against", or_null(goal.against)},
          {"threshold", views::rounded_for_output(goal.threshold)},
          {"from", goal.from ? views::Json(views::rounded_for_output(*goal.from)) : views::Json()},
          {"points", views::rounded_for_output(goal.points)},
          {"earned", views::rounded_for_output(reached.earned)},
          {"value",
           reached.value ? views::Json(views::rounded_for_output(*reached.value)) : views::Json()},
          {"met", reached.is_met},
          {"close", reached.is_close},
          {"games_to_settle", or_null(reached.games_to_settle)}};
}

views::Json mark_json(const Mark& mark, const std::filesystem::path& feedback) {
  views::Json house = views::Json::array();
  for (const auto& meeting : mark.meetings)
    house.push_back(views::tally_json(meeting.opponent, meeting.tally));
  views::Json goals = views::Json::array();
  for (const auto& reached : mark.goals) goals.push_back(attainment_json(reached));
  return {{"id", mark.enrolled.id},
          {"name", mark.enrolled.name},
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

views::Json as_json(const Intake& intake) {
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
          {"alike", groups_json(grading.alike)}};
}

}  // namespace arena::classroom
