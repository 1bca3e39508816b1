#include "features/classroom/grading_tables.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/words.hpp"
#include "features/classroom/limits.hpp"
#include "views/csv.hpp"

namespace arena::classroom {

std::string gradebook_table(const Roster& roster, const Grading& grading) {
  std::map<std::size_t, std::string> cells;
  const auto& column = grading.column;
  if (column.is_new) {
    for (auto row = roster.header_row; row < roster.sheet.rows.size(); ++row) cells[row] = "";
    cells[roster.header_row] = column.heading;
  }
  const auto written = [&](double points) {
    auto text = points_text(points);
    if (column.has_decimal_comma) std::ranges::replace(text, '.', ',');
    return text;
  };
  if (column.is_new && roster.points_row)
    cells[*roster.points_row] = written(grading.scheme.out_of);
  for (const auto& mark : grading.marks) {
    for (const auto row : mark.student.rows) {
      if (mark.value) cells[row] = written(*mark.value);
    }
  }
  return roster.sheet.with_cells(column.index, cells);
}

std::string details_table(const Grading& grading) {
  std::string text = "\xEF\xBB\xBF";  // without it, Excel does not read UTF-8
  text += "id,name,entry,pseudonym,verdict,problem,late,mark,close,games_to_settle,note\n";
  using views::csv_name;
  using views::csv_text;
  for (const auto& mark : grading.marks) {
    const auto verdict = mark.verdict.value_or(store::Finding());
    const auto games = mark.games_to_settle();
    text +=
        joined({csv_name(mark.student.id), csv_name(mark.student.name), csv_name(verdict.name),
                csv_name(mark.pseudonym), csv_text(verdict.verdict),
                csv_text(mark.problem ? name_of(mark.problem->kind) : ""), mark.late ? "yes" : "",
                csv_text(mark.value ? points_text(*mark.value) : ""), mark.is_close() ? "yes" : "",
                csv_text(games ? std::to_string(*games) : ""), csv_text(mark.note)},
               ",");
    text += '\n';
  }
  return text;
}

bool is_details_table(std::string_view bytes) {
  return bytes.starts_with("\xEF\xBB\xBFid,name,entry,pseudonym,");
}

bool is_marked_roster(std::string_view bytes, const Roster& roster, const MarkColumn& column,
                      const std::filesystem::path& details_file) try {
  const auto marked = parse_sheet(bytes, "");
  const auto details = parse_sheet(read_file(details_file, largest_roster), "");
  if (!is_details_table(details.contents.text) || details.rows.size() != roster.students.size() + 1)
    return false;
  const auto& headings = details.rows.front().cells;
  const auto marks = std::ranges::find(headings, "mark", &SheetCell::text) - headings.begin();
  auto expected = roster.sheet.rows;
  if (marked.rows.size() != expected.size()) return false;
  const auto may_differ = [&](std::size_t row) {
    auto& cells = expected[row].cells;
    cells.resize(std::max(cells.size(), column.index + 1));
    cells[column.index].text = marked.rows[row].at(column.index);
  };
  if (column.is_new) may_differ(roster.header_row);
  if (column.is_new && roster.points_row) may_differ(*roster.points_row);
  for (std::size_t student = 0; student < roster.students.size(); ++student) {
    const auto mark = number_in(details.rows[student + 1].at(marks));
    for (const auto row : roster.students[student].rows) {
      if (mark && number_in(marked.rows[row].at(column.index)) == mark) may_differ(row);
    }
  }
  return std::ranges::equal(expected, marked.rows, [](const auto& one, const auto& other) {
    for (std::size_t cell = 0; cell < std::max(one.cells.size(), other.cells.size()); ++cell) {
      if (one.at(cell) != other.at(cell)) return false;
    }
    return true;
  });
} catch (const InputError&) {
  return false;
}

}  // namespace arena::classroom
