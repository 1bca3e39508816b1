#include "features/classroom/roster.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/id_column.hpp"
#include "features/classroom/limits.hpp"
#include "features/classroom/worksheet.hpp"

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

class RosterReader {
 public:
  explicit RosterReader(Sheet sheet) : roster_{std::move(sheet)} {
    roster_.header_row = find_header_row(roster_.sheet);
  }

  Roster read(CourseSystem system, const std::vector<IdQuery>& id_queries,
              const std::optional<std::string>& chosen) {
    refuse_shifted_rows();
    choose_id_column(roster_, system, id_queries, chosen);
    if (const auto& heading = headings().at(roster_.id_column); is_digits(heading)) {
      throw InputError(origin_of(headings()),
                       fmt::format("the first row is a student's, with the ID {}. Put a row of "
                                   "headings above it, such as: ID,Name,Mark",
                                   in_quotes(heading)));
    }
    read_students(id_queries);
    read_group_column(roster_);
    return std::move(roster_);
  }

 private:
  const SheetRow& headings() const { return roster_.headings(); }
  std::string origin_of(const SheetRow& row) const { return roster_.sheet.origin_of(row); }

  // An unquoted "Doe, Jane" moves every later cell into the wrong column.
  void refuse_shifted_rows() const {
    const auto width = headings().cells.size();
    const bool any_fits = std::ranges::any_of(
        roster_.body(), [&](const SheetRow& row) { return row.cells.size() == width; });
    for (const auto& row : roster_.body()) {
      if (row.cells.size() <= width) continue;
      const auto is_empty = [](const SheetCell& cell) { return cell.text.empty(); };
      if (!any_fits && std::ranges::all_of(std::span(row.cells).subspan(width), is_empty)) continue;
      throw InputError(origin_of(row),
                       fmt::format("this row has {} under {}, so its columns are in doubt. Put "
                                   "quotes around a cell that holds {}.",
                                   counted(std::ssize(row.cells), "cell"),
                                   counted(static_cast<std::int64_t>(width), "heading"),
                                   in_quotes(std::string(1, roster_.sheet.separator))));
    }
  }

  std::string id_of(const SheetRow& row) const {
    const auto& cell = row.at(roster_.id_column);
    const auto number = roster_.is_moodle_worksheet ? participant_in(cell) : "";
    return number.empty() ? id_in(cell) : number;
  }

  std::string name_in(const SheetRow& row) const {
    std::vector<std::string> parts;
    for (const auto column : name_columns_) {
      if (!row.at(column).empty()) parts.push_back(row.at(column));
    }
    return joined(parts, " ");
  }

  void find_other_columns() {
    for (const auto known : {full_name_headings, part_name_headings}) {
      if (!name_columns_.empty()) break;
      std::ranges::copy_if(all_columns(headings()), std::back_inserter(name_columns_),
                           [&](auto column) { return is_one_of(headings().at(column), known); });
    }
    late_column_ = find_column(headings(), "late");
    roster_.group_column = column_among(team_headings);
    roster_.groups.are_teams = roster_.group_column.has_value();
    if (!roster_.group_column) roster_.group_column = column_among(group_headings);
    if (!roster_.is_moodle_worksheet) return;
    roster_.status_column = column_among(status_headings);
    // With blind marking there are no names.
    const auto next = roster_.id_column + 1;
    if (name_columns_.empty() && next != roster_.status_column && next != roster_.group_column &&
        !find_column(headings(), "identifier"))
      name_columns_ = {next};
  }

  std::optional<std::size_t> column_among(std::string_view known) const {
    for (const auto column : all_columns(headings())) {
      if (column != roster_.id_column && is_one_of(headings().at(column), known)) return column;
    }
    return std::nullopt;
  }

  bool is_late(const SheetRow& row) const {
    if (roster_.status_column && status_says_late(row.at(*roster_.status_column))) return true;
    if (!late_column_ || is_one_of(row.at(*late_column_), "|no|n|false|0|on time")) return false;
    if (is_one_of(row.at(*late_column_), "yes|y|true|1|x|late")) return true;
    throw InputError(
        origin_of(row),
        fmt::format("whether this student was late is in doubt: {}. Write yes, or leave it empty.",
                    in_quotes(row.at(*late_column_))));
  }

  bool is_points_row(const SheetRow& row, const std::string& id) const {
    if (std::ranges::any_of(row.cells, [](const SheetCell& cell) {
          return is_one_of(cell.text, "points possible");
        }))
      return true;
    // In another language, it is the row before the first student that has numbers but no ID.
    return id.empty() && roster_.students.empty() && !roster_.points_row &&
           find_column(headings(), "sis user id") &&
           std::ranges::any_of(row.cells,
                               [](const SheetCell& cell) { return has_digit(cell.text); });
  }

  // Returns the IDs that appear in a submission's name. A word such as "Total" counts only if it is
  // the whole name.
  std::set<std::string> submitted_ids(const std::vector<IdQuery>& id_queries) const {
    IdIndex ids;
    for (const auto& row : roster_.body()) {
      if (const auto id = id_in(row.at(roster_.id_column)); !id.empty()) ids.add(id);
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
  bool are_ids_numbers() const {
    std::int64_t balance = 0;
    for (const auto& row : roster_.body()) {
      const auto& id = row.at(roster_.id_column);
      const auto count = std::ranges::count_if(
          id, [](char character) { return character >= '0' && character <= '9'; });
      if (!id.empty())
        balance += roster_.is_moodle_worksheet || 2 * count > std::ssize(id) ? 1 : -1;
    }
    return balance > 0;
  }

  void read_students(const std::vector<IdQuery>& id_queries) {
    find_other_columns();
    const auto column = roster_.id_column;
    const auto submitted = submitted_ids(id_queries);
    const bool has_numbers = are_ids_numbers();
    std::vector<std::string> without_id;
    for (const auto& row : roster_.body()) {
      const std::size_t index = &row - roster_.sheet.rows.data();
      const auto id = id_of(row);
      const auto name = name_in(row);
      const bool is_only_a_word = !has_digit(id) && name.empty() && !submitted.contains(id);
      if (is_points_row(row, id)) {
        roster_.points_row = index;
      } else if ((is_only_a_word && (id.empty() || is_one_of(id, summary_words))) ||
                 (!id.empty() && id == headings().at(column))) {
        continue;
      } else if (id.empty() || (is_only_a_word && has_numbers)) {
        without_id.push_back(
            fmt::format("{} in line {}", in_quotes(id.empty() ? name : id), grouped(row.line)));
      } else {
        add_student(row, {id, name, {index}, is_late(row)});
      }
    }
    if (roster_.students.empty()) {
      throw InputError(origin_of(headings()),
                       fmt::format("there is no student under {}. Check the file, or name the IDs' "
                                   "column with --id-column.",
                                   in_quotes(headings().at(column))));
    }
    if (!without_id.empty())
      roster_.warnings.push_back(
          fmt::format("these rows of the roster have no ID, and are left as they are: {}.",
                      listed(without_id)));
  }

  void add_student(const SheetRow& row, Student student) {
    if (is_rounded_number(student.id)) {
      throw InputError(origin_of(row),
                       fmt::format("a spreadsheet has rounded this ID to {}. Export the roster "
                                   "again, and do not save it from a spreadsheet.",
                                   in_quotes(student.id)));
    }
    const auto [known, is_new] =
        roster_.index_by_id.emplace(folded(student.id), roster_.students.size());
    if (is_new) {
      roster_.ids.add(student.id);
      roster_.students.push_back(std::move(student));
      return;
    }
    auto& first = roster_.students[known->second];
    if (first.name != student.name) {
      throw InputError(origin_of(row),
                       fmt::format("the ID {} is also that of {} in line {}. Correct one of them.",
                                   in_quotes(student.id), in_quotes(first.name),
                                   grouped(roster_.row_of(first).line)));
    }
    first.rows.push_back(student.rows[0]);
  }

  Roster roster_;

  std::vector<std::size_t> name_columns_;
  std::optional<std::size_t> late_column_;
};

}  // namespace

const Student& Roster::student_with_id(const std::string& id) const {
  return students[index_by_id.at(folded(id))];
}

Sheet read_sheet(const std::filesystem::path& path) {
  const auto file = printable(path.string());
  return parse_sheet(at_origin(file, [&] { return read_file(path, largest_roster); }), file);
}

Roster parse_roster(Sheet sheet, CourseSystem system, const std::vector<IdQuery>& id_queries,
                    const std::optional<std::string>& chosen) {
  return RosterReader(std::move(sheet)).read(system, id_queries, chosen);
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
