// The two CSV files that `arena grade` writes: the gradebook and the details.
#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/grading.hpp"
#include "views/csv.hpp"

namespace arena::classroom {
namespace {

namespace fs = std::filesystem;

// Returns the roster's file with the marks filled in. Every other byte stays as it was.
std::string gradebook_table(const Grading& grading) {
  const auto& roster = grading.roster;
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
      // Moodle has no word for it.
      if (mark.is_excused() && !roster.is_moodle_worksheet) cells[row] = "EX";
    }
  }
  return roster.sheet.with_cells(column.index, cells);
}

// Returns a row of details for each student. Users rely on these columns, so never change one.
std::string details_table(const Grading& grading) {
  std::string text = "\xEF\xBB\xBF";  // without it, Excel does not read UTF-8
  text +=
      "id,name,entry,pseudonym,verdict,problem,late,mark,close,games_to_settle,note,days_late,"
      "repaired,decisions\n";
  using views::csv_name;
  using views::csv_text;
  for (const auto& mark : grading.marks) {
    const auto verdict = mark.verdict.value_or(store::Finding());
    const auto games = mark.games_to_settle();
    const auto days = mark.lateness.days.value_or(0);
    std::vector<std::string> decisions;
    std::ranges::transform(mark.decisions, std::back_inserter(decisions), &Decision::text);
    text += joined(
        {csv_name(mark.student.id), csv_name(mark.student.name), csv_name(verdict.name),
         csv_name(mark.pseudonym), csv_text(verdict.verdict),
         csv_text(mark.problem ? name_of(mark.problem->kind) : ""), mark.lateness.late ? "yes" : "",
         csv_text(mark.value ? points_text(*mark.value) : ""), mark.is_close() ? "yes" : "",
         csv_text(games ? std::to_string(*games) : ""), csv_text(mark.note),
         csv_text(days > 0 ? std::to_string(days) : ""), mark.is_repaired ? "yes" : "",
         csv_text(joined(decisions, "\n"))},
        ",");
    text += '\n';
  }
  return text;
}

bool is_details_table(std::string_view bytes) {
  return bytes.starts_with("\xEF\xBB\xBFid,name,entry,pseudonym,");
}

// Returns whether `bytes` are this roster with the marks of the earlier details, and no other
// change.
bool is_marked_roster(std::string_view bytes, const Grading& grading) try {
  const auto& roster = grading.roster;
  const auto& column = grading.column;
  const auto marked = parse_sheet(bytes, "");
  const auto details = read_sheet(grading.details);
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

Output gradebook_output(const Grading& grading) {
  return {grading.out, "--out", [&](auto bytes) { return is_marked_roster(bytes, grading); }};
}

Output details_output(const Grading& grading) {
  return {grading.details, "--out", is_details_table};
}

}  // namespace

void require_free_tables(const Grading& grading, std::initializer_list<fs::path> inputs,
                         const OutputWriter& writer) {
  std::error_code not_there;
  for (const auto& given : inputs) {
    if (!fs::equivalent(given, grading.out, not_there) &&
        !fs::equivalent(given, grading.details, not_there))
      continue;
    throw InputError("--out",
                     fmt::format("it would replace {}. Name another file, such as marks.csv.",
                                 in_quotes(given.string())));
  }
  if (!grading.out.has_filename())
    throw InputError("--out", "it names a folder. Name a file, such as marks.csv.");
  writer.require_free(gradebook_output(grading));
  writer.require_free(details_output(grading));
}

void write_tables(const Grading& grading, OutputWriter& writer) {
  std::error_code reported_by_writing;
  fs::create_directories(grading.out.parent_path(), reported_by_writing);
  // The earlier details help to recognise an earlier gradebook, so they are replaced last.
  writer.write(gradebook_output(grading), gradebook_table(grading));
  writer.write(details_output(grading), details_table(grading));
}

}  // namespace arena::classroom
