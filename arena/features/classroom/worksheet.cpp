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

// In any language, a status is the state of the submission, and then remarks after dashes.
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

// "3 hours late", and not the date of an extension, which has a year.
bool holds_a_duration(const std::string& part) {
  int digits_in_a_row = 0;
  for (const char sign : part) {
    digits_in_a_row = sign >= '0' && sign <= '9' ? digits_in_a_row + 1 : 0;
    if (digits_in_a_row == 4) return false;
  }
  return has_digit(part);
}

class StatusReader {
 public:
  StatusReader(const Roster& roster, std::size_t column) : roster_(roster), column_(column) {}

  std::map<std::string, StatusDoubts> read(const std::set<std::string>& submitters) const {
    const bool is_english = any_says("submitted") || any_says("no submission");
    const bool is_everybodys_due = is_english && has_one_due_date_passed();
    const auto usual = usual_state(submitters);
    std::map<std::string, StatusDoubts> doubts;
    for (const auto& student : roster_.students) {
      const auto& status = status_of(student);
      if (status.empty()) continue;
      auto& theirs = doubts[student.id] =
          is_english ? in_english(status, is_everybodys_due) : in_any_language(status, usual);
      for (auto* text : {&theirs.of_a_submission, &theirs.of_lateness, &theirs.of_a_zero}) {
        if (!text->empty())
          *text = fmt::format("The worksheet says \"{}\". {}", cut_to_width(printable(status), 120),
                              *text);
      }
    }
    return doubts;
  }

 private:
  const std::string& status_of(const Student& student) const {
    return roster_.row_of(student).at(column_);
  }

  bool any_says(std::string_view words) const {
    return std::ranges::any_of(roster_.students,
                               [&](const Student& one) { return says(status_of(one), words); });
  }

  // With a marking workflow, Moodle calls nobody overdue. But a late student shows that the date
  // has passed, and there is a column of due dates if they differ.
  bool has_one_due_date_passed() const {
    return any_says(" late") && !any_says("overdue") &&
           !find_column(roster_.headings(), "due date");
  }

  static StatusDoubts in_english(const std::string& status, bool is_everybodys_due) {
    const auto for_both = [](const char* doubt) { return StatusDoubts{doubt, "", doubt}; };
    if (says(status, "draft")) return for_both("The student has not handed it in as final.");
    if (says(status, "reopened")) return for_both("The student may be making another attempt.");
    if (!says(status, "no submission") && !says(status, "new submission"))
      return {"", "",
              says(status, "submitted") ? "But the archive has nothing of this student's."
                                        : "The work may not be due."};
    const bool is_due = says(status, "overdue") || is_everybodys_due;
    return {"But the archive has a submission. Download both again.", "",
            says(status, "extension") ? "The student has more time."
            : is_due                  ? ""
                                      : "It does not say that the work is overdue."};
  }

  // Languages put "(not submitted)" after their word for a draft.
  static bool looks_like_a_draft(const std::string& state) { return state.find('(') != state.npos; }

  // That of most students with a submission. Empty if there is none.
  std::string usual_state(const std::set<std::string>& submitters) const {
    std::map<std::string, std::size_t> counts;
    std::size_t all = 0;
    for (const auto& student : roster_.students) {
      const auto state = parts_of_status(status_of(student))[0];
      if (!submitters.contains(student.id) || looks_like_a_draft(state)) continue;
      ++counts[state];
      ++all;
    }
    const auto usual =
        std::ranges::find_if(counts, [&](auto& one) { return 2 * one.second > all; });
    return usual == counts.end() ? "" : usual->first;
  }

  StatusDoubts in_any_language(const std::string& status, const std::string& usual) const {
    const auto parts = parts_of_status(status);
    StatusDoubts doubts{
        .of_a_zero = "Only a worksheet in English tells the arena whether the work is overdue."};
    if (parts[0] != usual) doubts.of_a_submission = "That may mean a draft.";
    if (std::ranges::any_of(parts, holds_a_duration) && !status_says_late(status) &&
        !find_column(roster_.headings(), "late")) {
      doubts.of_lateness =
          "That may mean late. Download the worksheet in English, or add a column Late with yes or "
          "nothing.";
    }
    return doubts;
  }

  const Roster& roster_;
  std::size_t column_;
};

}  // namespace

bool status_says_late(const std::string& status) {
  // The roots of the word in German, Dutch and the Romance languages too.
  const auto roots = split(" late|spät|laat|tard|atras", '|');
  return std::ranges::any_of(parts_of_status(status), [&](const std::string& part) {
    return holds_a_duration(part.substr(0, part.find("extension"))) &&
           std::ranges::any_of(roots, [&](const auto& root) { return says(part, root); });
  });
}

std::map<std::string, StatusDoubts> doubts_of_statuses(const Roster& roster,
                                                       std::size_t marks_column,
                                                       const std::set<std::string>& submitters) {
  if (!roster.is_moodle_worksheet) return {};
  if (roster.status_column) return StatusReader(roster, *roster.status_column).read(submitters);
  // Under an unknown heading, it stands before any dates, the group and the grade.
  for (auto after = roster.group_column.value_or(marks_column); after > roster.id_column + 2;
       --after) {
    const auto state = parts_of_status(roster.row_of(roster.students[0]).at(after - 1))[0];
    if (is_about_the_student(roster.headings().at(after - 1))) break;
    if (state.size() > 1 && !has_digit(state))
      return StatusReader(roster, after - 1).read(submitters);
  }
  return {};
}

}  // namespace arena::classroom
