#include "features/classroom/roster.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/id_column.hpp"
#include "features/classroom/late_columns.hpp"

namespace arena::classroom {
namespace {

constexpr std::string_view status_headings =
    "status|statut|état|estado|estat|stato|stav|tila|durum|статус|状态|狀態|ステータス|상태";

// These words mark a summary row below the students.
constexpr std::string_view summary_words =
    "total|totals|sum|average|class average|overall average|mean|median";

// Returns whether a spreadsheet has turned a long ID into something like "1.23457E+11".
bool is_rounded_number(const std::string& id) {
  const auto parts = split(lower_case(id), '+');
  return parts.size() == 2 && is_digits(parts[1]) && parts[0].ends_with('e') &&
         parts[0].find_first_not_of("0123456789.,") == parts[0].size() - 1;
}

// An unquoted "Doe, Jane" moves every later cell into the wrong column.
void refuse_shifted_rows(const Roster& roster) {
  const auto width = std::ssize(roster.headings().cells);
  const bool any_fits = std::ranges::any_of(
      roster.body(), [&](const SheetRow& row) { return std::ssize(row.cells) == width; });
  for (const auto& row : roster.body()) {
    if (std::ssize(row.cells) <= width) continue;
    const auto is_empty = [](const SheetCell& cell) { return cell.text.empty(); };
    if (!any_fits && std::all_of(row.cells.begin() + width, row.cells.end(), is_empty)) continue;
    throw InputError(roster.sheet.origin_of(row),
                     fmt::format("this row has {} under {}, so its columns are in doubt. Put "
                                 "quotes around a cell that holds {}.",
                                 counted(std::ssize(row.cells), "cell"), counted(width, "heading"),
                                 in_quotes(std::string(1, roster.sheet.separator))));
  }
}

std::optional<std::size_t> first_column_headed(const Roster& roster, std::string_view list) {
  const auto columns = columns_headed(roster.headings(), list, roster.id_column);
  return columns.empty() ? std::nullopt : std::optional(columns[0]);
}

Columns name_columns_of(const Roster& roster) {
  for (const auto list : {full_name_headings, part_name_headings}) {
    if (auto columns = columns_headed(roster.headings(), list); !columns.empty()) return columns;
  }
  // In a Moodle worksheet the names follow the IDs, but with blind marking there are no names.
  const auto next = roster.id_column + 1;
  const bool has_names = roster.is_moodle_worksheet && next != roster.status_column &&
                         next != roster.group_column &&
                         !find_column(roster.headings(), "identifier");
  return has_names ? Columns{next} : Columns();
}

std::string id_of(const Roster& roster, const SheetRow& row) {
  const auto& cell = row.at(roster.id_column);
  const auto number = roster.is_moodle_worksheet ? participant_in(cell) : "";
  return number.empty() ? id_in(cell) : number;
}

std::string name_in(const SheetRow& row, const Columns& name_columns) {
  std::vector<std::string> parts;
  for (const auto column : name_columns) {
    if (!row.at(column).empty()) parts.push_back(row.at(column));
  }
  return joined(parts, " ");
}

bool is_points_row(const Roster& roster, const SheetRow& row, const std::string& id) {
  const auto is_title = [](const std::string& text) { return is_one_of(text, "points possible"); };
  if (std::ranges::any_of(row.cells, is_title, &SheetCell::text)) return true;
  // In another language, it is the row before the first student that has numbers but no ID.
  return id.empty() && roster.students.empty() && !roster.points_row &&
         find_column(roster.headings(), "sis user id") &&
         std::ranges::any_of(row.cells, has_digit, &SheetCell::text);
}

// Returns the IDs that appear in a submission's name. A word such as "Total" counts only if it is
// the whole name.
std::set<std::string> submitted_ids(const Roster& roster, const std::vector<IdQuery>& id_queries) {
  IdIndex ids;
  for (const auto& row : roster.body()) {
    if (const auto id = id_in(row.at(roster.id_column)); !id.empty()) ids.add(id);
  }
  std::set<std::string> submitted;
  for (const auto& id_query : id_queries) {
    for (const auto& id : ids.find(id_query)) {
      if (!is_one_of(id, summary_words) || folded(id) == folded(id_query.text))
        submitted.insert(id);
    }
  }
  return submitted;
}

// Returns whether most IDs are like 1041 or s1041, and not logins such as akim or moss99.
bool are_ids_numbers(const Roster& roster) {
  std::int64_t balance = 0;
  for (const auto& row : roster.body()) {
    const auto& id = row.at(roster.id_column);
    const auto digits = std::ranges::count_if(id, is_digit);
    if (!id.empty()) balance += roster.is_moodle_worksheet || 2 * digits > std::ssize(id) ? 1 : -1;
  }
  return balance > 0;
}

void add_student(Roster& roster, Student student) {
  const auto origin = roster.sheet.origin_of(roster.row_of(student));
  if (is_rounded_number(student.id)) {
    throw InputError(origin, fmt::format("a spreadsheet has rounded this ID to {}. Export the "
                                         "roster again, and do not save it from a spreadsheet.",
                                         in_quotes(student.id)));
  }
  const auto [known, is_new] =
      roster.index_by_id.emplace(folded(student.id), roster.students.size());
  if (is_new) {
    roster.ids.add(student.id);
    roster.students.push_back(std::move(student));
    return;
  }
  auto& first = roster.students[known->second];
  if (first.name != student.name) {
    throw InputError(origin,
                     fmt::format("the ID {} is also that of {} in line {}. Correct one of them.",
                                 in_quotes(student.id), in_quotes(first.name),
                                 grouped(roster.row_of(first).line)));
  }
  first.rows.push_back(student.rows[0]);
}

void read_students(Roster& roster, const std::vector<IdQuery>& id_queries) {
  const auto name_columns = name_columns_of(roster);
  const LateColumns late_columns(roster);
  const auto submitted = submitted_ids(roster, id_queries);
  const bool has_numbers = are_ids_numbers(roster);
  const auto identifier = first_column_headed(roster, "identifier");
  std::vector<std::string> without_id;
  for (const auto& row : roster.body()) {
    const std::size_t index = &row - roster.sheet.rows.data();
    const auto id = id_of(roster, row);
    auto name = name_in(row, name_columns);
    // GitHub Classroom has only this cell for a student who has not linked an account.
    if (id.empty() && name.empty() && identifier && !roster.is_moodle_worksheet)
      name = row.at(*identifier);
    const bool is_only_a_word = !has_digit(id) && name.empty() && !submitted.contains(id);
    if (is_points_row(roster, row, id)) {
      roster.points_row = index;
    } else if ((is_only_a_word && (id.empty() || is_one_of(id, summary_words))) ||
               (!id.empty() && id == roster.id_heading())) {
      continue;
    } else if (id.empty() || (is_only_a_word && has_numbers)) {
      without_id.push_back(
          fmt::format("{} in line {}", in_quotes(id.empty() ? name : id), grouped(row.line)));
    } else {
      const auto arrival = late_columns.arrival_in(row);
      add_student(roster, {id, name, {index}, arrival.late, arrival.delay});
    }
  }
  if (without_id.empty()) return;
  roster.warnings.push_back(fmt::format(
      "these rows of the roster have no ID, and are left as they are: {}.", listed(without_id)));
}

}  // namespace

const Student& Roster::student_with_id(const std::string& id) const {
  return students[index_by_id.at(folded(id))];
}

Person Roster::person_of(const Student& student) const {
  Person person{student.name, {student.id}};
  for (const auto column : columns_headed(headings(), id_headings, id_column)) {
    if (auto id = id_in(row_of(student).at(column)); !id.empty())
      person.ids.push_back(std::move(id));
  }
  return person;
}

Roster parse_roster(Sheet sheet, CourseSystem system, const std::vector<IdQuery>& id_queries,
                    const std::optional<std::string>& chosen) {
  Roster roster{std::move(sheet)};
  roster.header_row = find_header_row(roster.sheet);
  refuse_shifted_rows(roster);
  choose_id_column(roster, system, id_queries, chosen);
  const auto origin = roster.sheet.origin_of(roster.headings());
  if (is_digits(roster.id_heading())) {
    throw InputError(origin, fmt::format("the first row is a student's, with the ID {}. Put a row "
                                         "of headings above it, such as: ID,Name,Mark",
                                         in_quotes(roster.id_heading())));
  }
  roster.group_column = first_column_headed(roster, team_headings);
  roster.groups.are_teams = roster.group_column.has_value();
  if (!roster.group_column) roster.group_column = first_column_headed(roster, group_headings);
  if (roster.is_moodle_worksheet)
    roster.status_column = first_column_headed(roster, status_headings);
  read_students(roster, id_queries);
  if (roster.students.empty()) {
    throw InputError(origin, fmt::format("there is no student under {}. Check the file, or name "
                                         "the IDs' column with --id-column.",
                                         in_quotes(roster.id_heading())));
  }
  read_group_column(roster);
  return roster;
}

void warn_about_dropped_zeros(const Roster& roster, const std::vector<IdQuery>& id_queries,
                              std::vector<std::string>& warnings) {
  std::vector<std::string> pairs;
  for (const auto& id_query : id_queries) {
    const auto found = roster.ids.find(id_query);
    if (found.size() == 1 && id_query.text.find("0" + *found.begin()) != std::string::npos) {
      pairs.push_back(
          fmt::format("{} for {}", in_quotes(id_query.text), in_quotes(*found.begin())));
    }
  }
  if (pairs.empty()) return;
  warnings.push_back(
      fmt::format("the roster has no leading zeros, as after a spreadsheet has saved it. Taking "
                  "{}.\nIf the course system needs those zeros, export the roster again.",
                  listed(pairs, 5)));
}

}  // namespace arena::classroom
