#include "features/classroom/worksheet.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::classroom {
namespace {

bool says(const std::string& status, std::string_view words) {
  return folded(status).find(words) != std::string::npos;
}

// In every language, a status is the state of the submission, followed by remarks after dashes.
std::vector<std::string> parts_of_status(const std::string& status) {
  std::vector<std::string> parts;
  std::size_t begin = 0;
  for (auto end = status.find(" - "); end != status.npos; end = status.find(" - ", begin)) {
    parts.push_back(folded(status.substr(begin, end - begin)));
    begin = end + 3;
  }
  parts.push_back(folded(status.substr(begin)));
  return parts;
}

// Returns true for "3 hours late", and false for the date of an extension, which has a year.
bool holds_a_duration(const std::string& part) {
  return has_digit(part) && std::ranges::search_n(part, 4, true, {}, is_digit).empty();
}

std::optional<std::size_t> find_status_column(const Roster& roster, std::size_t marks_column) {
  if (!roster.is_moodle_worksheet || roster.status_column) return roster.status_column;
  // The heading is in an unknown language. The column comes before any dates, group and grade.
  for (auto next = roster.group_column.value_or(marks_column); next > roster.id_column + 2;
       --next) {
    if (is_about_the_student(roster.headings().at(next - 1))) break;
    const auto state = parts_of_status(roster.row_of(roster.students[0]).at(next - 1))[0];
    if (state.size() > 1 && !has_digit(state)) return next - 1;
  }
  return std::nullopt;
}

StatusDoubts doubts_in_english(const std::string& status, bool is_due_for_all) {
  const auto for_both = [](const char* doubt) { return StatusDoubts{doubt, "", doubt}; };
  if (says(status, "draft")) return for_both("The student has not handed it in as final.");
  if (says(status, "reopened")) return for_both("The student may be making another attempt.");
  if (!says(status, "no submission") && !says(status, "new submission")) {
    return {.about_zero = says(status, "submitted")
                              ? "But the archive has nothing of this student's."
                              : "The work may not be due."};
  }
  const bool is_due = says(status, "overdue") || is_due_for_all;
  return {"But the archive has a submission. Download both again.", "",
          says(status, "extension") ? "The student has more time."
          : is_due                  ? ""
                                    : "It does not say that the work is overdue."};
}

// Returns the state that most students with a submission have, or "" if there is no majority.
std::string usual_state(const Roster& roster, std::size_t column,
                        const std::set<std::string>& submitters) {
  std::map<std::string, std::size_t> counts;
  std::size_t total = 0;
  for (const auto& student : roster.students) {
    const auto state = parts_of_status(roster.row_of(student).at(column))[0];
    // Drafts do not count. Translations put "(not submitted)" after their word for a draft.
    if (!submitters.contains(student.id) || state.find('(') != state.npos) continue;
    ++counts[state];
    ++total;
  }
  const auto usual =
      std::ranges::find_if(counts, [&](auto& one) { return 2 * one.second > total; });
  return usual == counts.end() ? "" : usual->first;
}

StatusDoubts doubts_in_other_language(const std::string& status, const std::string& usual,
                                      const Roster& roster) {
  const auto parts = parts_of_status(status);
  StatusDoubts doubts{
      .about_zero = "Only a worksheet in English tells the arena whether the work is overdue."};
  if (parts[0] != usual) doubts.about_submission = "That may mean a draft.";
  if (std::ranges::any_of(parts, holds_a_duration) && !status_says_late(status) &&
      !find_column(roster.headings(), "late")) {
    doubts.about_lateness =
        "That may mean late. Download the worksheet in English, or add a column Late with yes or "
        "nothing.";
  }
  return doubts;
}

}  // namespace

bool status_says_late(const std::string& status) {
  // These are parts of the word "late" in English, German, Dutch and the Romance languages.
  const auto roots = split(" late|spät|laat|tard|atras", '|');
  return std::ranges::any_of(parts_of_status(status), [&](const std::string& part) {
    return holds_a_duration(part.substr(0, part.find("extension"))) &&
           std::ranges::any_of(roots, [&](const auto& root) { return says(part, root); });
  });
}

std::optional<Delay> delay_in_status(const std::string& status) {
  using namespace std::chrono;
  const std::map<std::string, Delay> units = {
      {"year", days(365)}, {"day", days(1)}, {"hour", hours(1)}, {"min", minutes(1)}, {"sec", 1s}};
  for (const auto& part : parts_of_status(status)) {
    const auto words = split(part, ' ');
    Delay delay{};
    for (std::size_t at = 1; words.back() == "late" && at < words.size(); ++at) {
      const auto unit = units.find(words[at].substr(0, words[at].find_last_not_of('s') + 1));
      if (unit != units.end() && is_digits(words[at - 1]) && words[at - 1].size() < 5)
        delay += std::stoi(words[at - 1]) * unit->second;
    }
    // Moodle gives only the two largest units, so "1 day late" is a little more than one day.
    if (delay > Delay()) return delay < hours(1) ? delay : delay + 1s;
  }
  return std::nullopt;
}

std::map<std::string, StatusDoubts> status_doubts(const Roster& roster, std::size_t marks_column,
                                                  const std::set<std::string>& submitters) {
  const auto column = find_status_column(roster, marks_column);
  if (!column) return {};
  const auto any_says = [&](std::string_view words) {
    return std::ranges::any_of(roster.students, [&](const Student& student) {
      return says(roster.row_of(student).at(*column), words);
    });
  };
  const bool is_english = any_says("submitted") || any_says("no submission");
  // With a marking workflow, Moodle never says "overdue". But a late student shows that the date
  // has passed, and the worksheet has a column of due dates if the students' dates differ.
  const bool is_due_for_all =
      any_says(" late") && !any_says("overdue") && !find_column(roster.headings(), "due date");
  const auto usual = usual_state(roster, *column, submitters);
  std::map<std::string, StatusDoubts> doubts;
  for (const auto& student : roster.students) {
    const auto& status = roster.row_of(student).at(*column);
    if (status.empty()) continue;
    auto& theirs = doubts[student.id] = is_english
                                            ? doubts_in_english(status, is_due_for_all)
                                            : doubts_in_other_language(status, usual, roster);
    const auto shown = cut_to_width(printable(status), 120);
    for (auto* text : {&theirs.about_submission, &theirs.about_lateness, &theirs.about_zero}) {
      if (!text->empty()) *text = fmt::format("The worksheet says \"{}\". {}", shown, *text);
    }
  }
  return doubts;
}

}  // namespace arena::classroom
