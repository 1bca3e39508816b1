#include "features/classroom/mark_column.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/error.hpp"
#include "base/quantity.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::classroom {
namespace {

constexpr std::string_view grade_headings =
    "grade|mark|bewertung|note|calificación|valutazione|nota|cijfer|成绩";
constexpr std::string_view maximum_headings =
    "maximum grade|max grade|max points|maximum|points possible|out of";
constexpr std::string_view assignment_words =
    "grade|mark|marks|score|points|assignment|homework|project|lab|bot|arena|contest";

// Returns false for a date or a phone number.
bool is_number_cell(const std::string& typed) {
  const auto cell = folded(typed);
  return has_digit(cell) &&
         cell.find_first_not_of("0123456789.,", cell[0] == '-' ? 1 : 0) == cell.npos &&
         std::ranges::count(cell, '.') < 2 && std::ranges::count(cell, ',') < 2;
}

// Returns the . or , that comes before the last one or two digits, or 0 if there is none.
char decimal_separator_in(const std::string& cell) {
  const auto at = cell.find_last_of(".,");
  return is_number_cell(cell) && at != cell.npos && cell.size() - at <= 3 ? cell[at] : '\0';
}

std::optional<double> maximum_in(const Roster& roster, const SheetRow& row, std::size_t column) {
  auto cell = folded(row.at(column));
  if (cell.empty()) return std::nullopt;
  const auto last = cell.find_last_of(".,");
  // "1,000" could be one or a thousand.
  const bool is_ambiguous =
      last != cell.npos && last == cell.find_first_of(".,") && cell.size() - last == 4;
  if (last != cell.npos && !is_ambiguous) {
    auto whole = cell.substr(0, last);
    std::erase(whole, cell[last] == ',' ? '.' : ',');
    cell = whole + "." + cell.substr(last + 1);
  }
  const auto number = is_ambiguous ? std::nullopt : parse_number(cell);
  if (!number || *number < 0 || *number > 1e9) {
    throw InputError(roster.sheet.origin_of(row),
                     fmt::format("the points possible, {}, are ambiguous or no number. Write them "
                                 "as 100, 12.5 or 12,5.",
                                 in_quotes(row.at(column))));
  }
  return number;
}

// Returns the maximum from a column that repeats it in every row.
std::optional<double> common_maximum(const Roster& roster, std::size_t column) {
  std::optional<double> common;
  for (const auto& student : roster.students) {
    const auto& row = roster.row_of(student);
    const auto maximum = maximum_in(roster, row, column);
    if (common && maximum && maximum != common) {
      throw InputError(roster.sheet.origin_of(row),
                       fmt::format("the maximum here is {}, and above it is {}. Make it the same "
                                   "for every student.",
                                   points_text(*maximum), points_text(*common)));
    }
    if (maximum) common = maximum;
  }
  return common;
}

template <class Test>
bool for_all_students(const Roster& roster, std::size_t column, Test test) {
  return std::ranges::all_of(roster.students, [&](const Student& student) {
    return test(roster.row_of(student).at(column));
  });
}

template <class Test>
Columns columns_where(const Roster& roster, Test test) {
  Columns columns;
  for (std::size_t column = 0; column < roster.headings().cells.size(); ++column) {
    const auto& heading = roster.headings().at(column);
    if (column != roster.id_column && !heading.empty() && test(column, heading))
      columns.push_back(column);
  }
  return columns;
}

// Some cells may say "EX" or "TBD".
bool could_hold_marks(const Roster& roster, std::size_t column) {
  const auto matches = std::ranges::count_if(roster.students, [&](const Student& student) {
    const auto& cell = roster.row_of(student).at(column);
    return cell.empty() || is_number_cell(cell) || is_one_of(cell, "|ex|n/a");
  });
  return 2 * matches >= std::ssize(roster.students);
}

// In a roster that is not from a course system, a column of numbers with an unknown heading could
// hold anything, such as a year or a room.
bool could_be_other_data(const Roster& roster, std::size_t column) {
  const auto words = split(folded(roster.headings().at(column)), ' ');
  const auto suggests_marks = [](const std::string& word) {
    return is_one_of(word, assignment_words) || is_one_of(word, grade_headings);
  };
  return !roster.points_row && !roster.is_moodle_worksheet &&
         std::ranges::none_of(words, suggests_marks) &&
         !for_all_students(roster, column, std::not_fn(holds_a_mark));
}

// Finds the column of the maximum grade by its heading. In a Moodle worksheet in another language,
// it is the column after the grade that has the same number in every row.
std::optional<std::size_t> maximum_column(const Roster& roster) {
  const auto named = columns_headed(roster.headings(), maximum_headings, roster.id_column);
  if (!named.empty() || !roster.is_moodle_worksheet)
    return named.size() == 1 ? std::optional(named[0]) : std::nullopt;
  const auto& first = roster.row_of(roster.students[0]);
  const auto constant = columns_where(roster, [&](std::size_t column, const auto&) {
    return column > 0 && is_number_cell(first.at(column)) && could_hold_marks(roster, column - 1) &&
           !is_one_of(roster.headings().at(column), grade_headings) &&
           !is_number_cell(first.at(column + 1)) &&
           for_all_students(roster, column,
                            [&](const auto& cell) { return cell == first.at(column); });
  });
  return constant.size() == 1 ? std::optional(constant[0]) : std::nullopt;
}

// Returns whether the column is a total, which Canvas computes itself.
bool is_total(const Roster& roster, std::size_t column) {
  if (!roster.points_row) return false;
  const auto heading = folded(roster.headings().at(column));
  const auto ends = split(
      "current score|final score|current points|final points|current grade|final grade|override "
      "score|override grade|override status",
      '|');
  const auto& points = roster.sheet.rows[*roster.points_row].at(column);
  const auto ends_heading = [&](const std::string& end) { return heading.ends_with(end); };
  return points.starts_with('(') ||
         (!is_number_cell(points) && std::ranges::any_of(ends, ends_heading));
}

Columns assignment_columns(const Roster& roster) {
  const auto maximum = maximum_column(roster);
  if (roster.is_moodle_worksheet) {
    auto named = columns_headed(roster.headings(), grade_headings, roster.id_column);
    if (named.size() == 1) return named;
    if (maximum && *maximum > 0) return {*maximum - 1};
  }
  return columns_where(roster, [&](std::size_t column, const std::string& heading) {
    const bool has_points =
        roster.points_row && is_number_cell(roster.sheet.rows[*roster.points_row].at(column));
    const bool is_remarks = is_one_of(heading, "notes|comment|comments|feedback|feedback comments");
    return has_points || (column != maximum && !is_remarks && !is_about_the_student(heading) &&
                          !is_total(roster, column) && could_hold_marks(roster, column));
  });
}

std::size_t choose_column(const Roster& roster, const std::optional<std::string>& chosen) {
  const auto& headings = roster.headings();
  const auto assignments = assignment_columns(roster);
  if (!chosen) {
    if (assignments.size() == 1 && !could_be_other_data(roster, assignments[0]))
      return assignments[0];
    throw InputError(roster.sheet.origin_of(headings),
                     assignments.empty()
                         ? "no column is an assignment's. Name the one for the "
                           "marks, or a new one, with --column."
                         : fmt::format("which column gets the marks? Name it with --column: {}",
                                       headings_text(headings, assignments)));
  }
  if (const auto column = find_column(headings, *chosen)) {
    if (*column != roster.id_column && !is_about_the_student(headings.at(*column))) return *column;
    throw InputError("--column",
                     fmt::format("{} says who the students are. Name an assignment's column.",
                                 in_quotes(headings.at(*column))));
  }
  if (!assignments.empty()) {
    throw InputError("--column",
                     fmt::format("the roster has no one column {}. Choose from: {}",
                                 in_quotes(*chosen), headings_text(headings, assignments)));
  }
  // The file's encoding may lack letters outside ASCII, and a first character such as = would start
  // a formula.
  if (std::isalpha(static_cast<unsigned char>(chosen->front())) == 0 ||
      std::ranges::any_of(
          *chosen, [](unsigned char character) { return character < ' ' || character > '~'; })) {
    throw InputError("--column",
                     "a new heading is in ASCII, and starts with a letter. Choose such a one, or "
                     "add it to the roster.");
  }
  return headings.cells.size();
}

// Looks at the columns of the marks and the maximum first, and then at all others except the IDs.
bool has_decimal_comma(const Roster& roster, std::size_t marks, std::size_t maximum) {
  for (const bool by_any : {false, true}) {
    for (const auto& row : roster.body()) {
      for (std::size_t column = 0; column < row.cells.size(); ++column) {
        if (by_any ? column == roster.id_column : column != marks && column != maximum) continue;
        if (const char character = decimal_separator_in(row.at(column))) return character == ',';
      }
    }
  }
  // Spreadsheets separate cells with semicolons where the comma is the decimal separator.
  return roster.sheet.separator == ';';
}

// Returns whether the assignment is graded in words. Moodle then lists the words, one on each line,
// in place of the maximum.
bool has_scale(const Roster& roster, std::size_t marks) {
  return roster.is_moodle_worksheet &&
         (is_one_of(roster.headings().at(marks + 1), "scale|skala|barème|escala|scala|schaal") ||
          for_all_students(roster, marks + 1,
                           [](const auto& cell) { return cell.find('\n') != cell.npos; }));
}

}  // namespace

MarkColumn choose_mark_column(const Roster& roster, const std::optional<std::string>& chosen) {
  const auto index = choose_column(roster, chosen);
  const bool is_new = index == roster.headings().cells.size();
  MarkColumn column{index, is_new ? chosen.value() : roster.headings().at(index), is_new};
  const auto& rows = roster.sheet.rows;
  const auto maximum = maximum_column(roster);
  if (roster.points_row) {
    column.out_of = maximum_in(roster, rows[*roster.points_row], index);
  } else if (maximum) {
    column.out_of = common_maximum(roster, *maximum);
  }
  if (column.out_of == 0) {
    column.out_of.reset();
    column.why_no_marks =
        "the assignment is worth 0 points, so any mark would be extra credit. Write the points "
        "that a full mark is worth into the roster, in place of that 0, and grade again.";
  } else if (!column.out_of && has_scale(roster, index)) {
    column.why_no_marks =
        "the assignment has a scale of words, and Moodle ignores numbers for it. Set its grade to "
        "points and download the worksheet again, or choose each student's word yourself.";
  }
  column.has_decimal_comma = has_decimal_comma(roster, index, maximum.value_or(index));
  return column;
}

bool holds_a_mark(const std::string& cell) {
  return cell != "-" && cell.find_first_not_of("0.,") != cell.npos;
}

std::optional<double> number_in(const std::string& cell) {
  auto plain = folded(cell);
  std::ranges::replace(plain, ',', '.');
  return parse_number(plain);
}

std::string points_text(double points) { return number_text(std::round(100 * points) / 100 + 0.0); }

}  // namespace arena::classroom
