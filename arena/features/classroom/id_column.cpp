#include "features/classroom/id_column.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"

namespace arena::classroom {
namespace {

constexpr std::size_t max_id_columns = 100;

// Returns whether most cells of the column look like Moodle's "Participant 12".
bool holds_participants(const Roster& roster, CourseSystem system, std::size_t column) {
  const auto count = std::ranges::count_if(roster.body(), [&](const SheetRow& row) {
    const auto& cell = row.at(column);
    return !participant_in(cell).empty() && ((system == CourseSystem::moodle && column == 0) ||
                                             folded(cell).starts_with("participant"));
  });
  return 2 * count > std::ssize(roster.body());
}

// Returns, for each query, the line of a row that matches it in this column, or -1.
std::vector<std::int64_t> matching_lines(const Roster& roster, std::size_t column,
                                         const std::vector<IdQuery>& id_queries) {
  IdIndex ids;
  std::map<std::string, std::int64_t> lines;
  for (const auto& row : roster.body()) {
    const auto id = id_in(row.at(column));
    if (!id.empty() && lines.emplace(id, row.line).second) ids.add(id);
  }
  std::vector<std::int64_t> rows;
  for (const auto& id_query : id_queries) {
    const auto found = ids.find(id_query);
    rows.push_back(found.empty() ? -1 : lines[*found.begin()]);
  }
  return rows;
}

std::size_t likeliest_column(const Roster& roster, CourseSystem system,
                             const std::vector<IdQuery>& id_queries) {
  const auto& headings = roster.headings();
  for (const auto column : all_columns(headings)) {
    if (holds_participants(roster, system, column) ||
        (system == CourseSystem::canvas && folded(headings.at(column)) == "id"))
      return column;
  }
  const auto ask = [&](const std::string& doubt, const Columns& choices) {
    return InputError(
        roster.sheet.origin_of(headings),
        fmt::format("{}. Name it with --id-column: {}", doubt, headings_text(headings, choices)));
  };
  const auto columns = columns_headed(headings, id_headings);
  if (columns.empty())
    throw ask("no heading says which column holds the students' IDs", all_columns(headings));
  if (columns.size() > max_id_columns)
    throw ask("many columns could hold the students' IDs", columns);
  std::vector<std::vector<std::int64_t>> matches;
  matches.reserve(columns.size());
  for (const auto column : columns) matches.push_back(matching_lines(roster, column, id_queries));
  const auto misses = [](const auto& rows) { return std::ranges::count(rows, -1); };
  const auto best = std::ranges::min_element(matches, {}, misses);
  if (std::ranges::any_of(matches, [&](const auto& rows) {
        return misses(rows) == misses(*best) && rows != *best;
      })) {
    throw ask("the submissions fit several columns of IDs, and different students in each",
              columns);
  }
  return columns[best - matches.begin()];
}

std::size_t named_column(const SheetRow& headings, const std::string& typed) {
  if (const auto column = find_column(headings, typed)) return *column;
  throw InputError("--id-column",
                   fmt::format("the roster has no one column {}. Choose from: {}", in_quotes(typed),
                               headings_text(headings, all_columns(headings))));
}

}  // namespace

IdIndex possible_ids_in(const Sheet& sheet, const std::optional<std::string>& chosen) {
  const auto header = find_header_row(sheet);
  const auto& headings = sheet.rows[header];
  const auto named = chosen ? find_column(headings, *chosen) : std::nullopt;
  const auto columns = named ? Columns{*named} : columns_headed(headings, id_headings);
  IdIndex ids;
  for (const auto& row : std::span(sheet.rows).subspan(header + 1)) {
    for (const auto column : columns) {
      if (column >= row.cells.size()) break;
      if (!row.at(column).empty()) ids.add(id_in(row.at(column)));
    }
  }
  return ids;
}

void choose_id_column(Roster& roster, CourseSystem system, const std::vector<IdQuery>& id_queries,
                      const std::optional<std::string>& chosen) {
  roster.id_column = chosen ? named_column(roster.headings(), *chosen)
                            : likeliest_column(roster, system, id_queries);
  roster.is_moodle_worksheet = holds_participants(roster, system, roster.id_column);
}

std::string id_in(std::string cell) {
  if (cell.starts_with("=\"") && cell.ends_with('"') && cell.size() > 2)
    cell = cell.substr(2, cell.size() - 3);
  if (cell.starts_with('\'')) cell.erase(0, 1);
  auto bare = folded(cell);
  for (const std::string_view end : {".0", ",0", ".00", ",00"}) {
    if (bare.ends_with(end)) bare.resize(bare.size() - end.size());
  }
  const auto has_three_digits = [](auto& group) { return is_digits(group) && group.size() == 3; };
  for (const char separator : {',', '.', ' '}) {
    const auto groups = split(bare, separator);
    if (is_digits(groups[0]) &&
        (groups.size() == 1 || (groups[0].size() <= 3 && groups[0][0] != '0')) &&
        std::all_of(groups.begin() + 1, groups.end(), has_three_digits))
      return joined(groups, "");
  }
  return cell;
}

std::string participant_in(const std::string& cell) {
  const auto start = cell.find_last_not_of("0123456789") + 1;
  return start > 2 && !has_digit(cell.substr(0, start)) ? cell.substr(start) : "";
}

}  // namespace arena::classroom
