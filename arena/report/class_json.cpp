#include "base/unicode.hpp"
#include "report/json.hpp"
#include "report/json_parts.hpp"

namespace arena::report {
namespace {

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json groups_json(const std::vector<classroom::Group>& groups) {
  Json list = Json::array();
  for (const auto& [kind, names] : groups) list.push_back({{"kind", kind}, {"names", names}});
  return list;
}

Json attainment_json(const classroom::Attainment& reached) {
  const auto& goal = reached.goal;
  return {{"kind", name_of(goal.kind)},
          {"against", or_null(goal.against)},
          {"threshold", rounded_for_output(goal.threshold)},
          {"from", goal.from ? Json(rounded_for_output(*goal.from)) : Json()},
          {"points", rounded_for_output(goal.points)},
          {"earned", rounded_for_output(reached.earned)},
          {"value", reached.value ? Json(rounded_for_output(*reached.value)) : Json()},
          {"met", reached.is_met},
          {"close", reached.is_close},
          {"games_to_settle", or_null(reached.games_to_settle)}};
}

Json mark_json(const classroom::Mark& mark, const std::filesystem::path& feedback) {
  Json house = Json::array();
  for (const auto& meeting : mark.meetings)
    house.push_back(tally_json(meeting.opponent, meeting.tally));
  Json goals = Json::array();
  for (const auto& reached : mark.goals) goals.push_back(attainment_json(reached));
  return {{"id", mark.enrolled.id},
          {"name", mark.enrolled.name},
          {"mark", or_null(mark.value)},
          {"entry", mark.verdict ? Json(mark.verdict->name) : Json()},
          {"pseudonym", or_null(mark.pseudonym)},
          {"verdict", mark.verdict ? Json(mark.verdict->verdict) : Json()},
          {"problem", mark.problem ? Json(name_of(mark.problem->kind)) : Json()},
          {"late", mark.late},
          {"close", mark.is_close()},
          {"games_to_settle", or_null(mark.games_to_settle())},
          {"note", or_null(mark.note)},
          {"house", house},
          {"goals", goals},
          {"feedback", normalised(feedback.string())}};
}

}  // namespace

std::string as_json(const classroom::Intake& intake) {
  Json entries = Json::array();
  for (const auto& entry : intake.entries) {
    entries.push_back({{"name", entry.name},
                       {"id", entry.id},
                       {"members", entry.members},
                       {"late", entry.late},
                       {"change", name_of(entry.change)},
                       {"files", entry.files}});
  }
  Json problems = Json::array();
  for (const auto& problem : intake.problems) {
    problems.push_back({{"file", problem.file},
                        {"detail", problem.detail},
                        {"kind", name_of(problem.kind)},
                        {"id", or_null(problem.id)}});
  }
  Json passed_over = Json::array();
  for (const auto& [file, reason] : intake.passed_over)
    passed_over.push_back({{"file", file}, {"detail", reason}});
  return document({{"system", name_of(intake.system)},
                   {"entries", entries},
                   {"problems", problems},
                   {"passed_over", passed_over}});
}

std::string as_json(const classroom::Grading& grading) {
  Json marks = Json::array();
  for (const auto& mark : grading.marks)
    marks.push_back(mark_json(mark, grading.feedback_files[marks.size()]));
  return document({{"column", grading.column.heading},
                   {"out_of", rounded_for_output(grading.scheme.out_of)},
                   {"marks", marks},
                   {"unmatched", grading.unmatched},
                   {"faults", groups_json(grading.faults)},
                   {"alike", groups_json(grading.alike)}});
}

}  // namespace arena::report
