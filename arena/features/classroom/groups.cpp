// Reads the students' groups, from the roster or from a file of their own.
#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/roster.hpp"

namespace arena::classroom {
namespace {

// What Moodle writes for a student who is in no group, or in several.
constexpr std::string_view no_group_starts =
    "default group|not a member of any group|member of more than one group";
// What a teacher types for a student who is in no team.
constexpr std::string_view no_team_words =
    "na|?|tbd|no team|no group|unassigned|solo|alone|individual";

}  // namespace

const std::set<std::string>& Groups::of(const std::string& id) const {
  static const std::set<std::string> none;
  const auto found = by_student.find(id);
  return found == by_student.end() ? none : found->second;
}

void read_group_column(Roster& roster) {
  if (!roster.group_column) return;
  const auto cell_of = [&](std::size_t row) {
    return roster.sheet.rows[row].at(*roster.group_column);
  };
  // A teacher may type "Red" in one row, and "red" in another.
  std::map<std::string, std::string> names;
  for (const auto& student : roster.students) {
    for (const auto row : student.rows) names.emplace(folded(cell_of(row)), cell_of(row));
  }
  // Words such as "solo" mean no team only if the teacher typed them. In a course system's export,
  // a team may really be called Solo.
  const bool is_from_github = find_column(roster.headings(), "github_id").has_value();
  const bool is_typed =
      roster.groups.are_teams || !(roster.is_moodle_worksheet || is_from_github ||
                                   find_column(roster.headings(), "canvas_user_id"));
  // GitHub Classroom has groups only in a group assignment.
  roster.groups.are_teams |= is_from_github;
  const auto starts = split(no_group_starts, '|');
  std::erase_if(names, [&](const auto& one) {
    return is_one_of(one.first, "|none|n/a") || (is_typed && is_one_of(one.first, no_team_words)) ||
           std::ranges::any_of(starts, [&](auto& start) { return one.first.starts_with(start); });
  });
  for (const auto& student : roster.students) {
    for (const auto row : student.rows) {
      // "Red, Blue" means two groups if Red or Blue also appears alone in a cell.
      auto parts = split(joined(split(cell_of(row), ';'), ","), ',');
      if (std::ranges::none_of(parts, [&](auto& part) { return names.contains(folded(part)); })) {
        if (!names.contains(folded(cell_of(row)))) continue;
        parts = {cell_of(row)};
      }
      for (const auto& part : parts) {
        const auto name = names.find(folded(part));
        roster.groups.by_student[student.id].emplace(name == names.end() ? trimmed(part)
                                                                         : name->second);
      }
    }
  }
}

void load_groups(Roster& roster, const std::optional<std::string>& file, const Groups& earlier) {
  if (!file) {
    // Teams from an earlier --groups file win over a column that may hold tutorial groups.
    if (roster.groups.empty() || (earlier.are_teams && !roster.groups.are_teams))
      roster.groups = earlier;
    return;
  }
  auto sheet = read_sheet(*file);
  const auto& headings = sheet.rows[find_header_row(sheet)];
  const bool is_from_canvas = find_column(headings, "canvas_user_id").has_value();
  const auto& id_heading = roster.id_heading();
  std::optional<std::string> id_column;
  if (is_from_canvas && roster.points_row && folded(id_heading) == "id") {
    id_column = "canvas_user_id";
  } else if (find_column(headings, id_heading)) {
    id_column = id_heading;
  }
  std::vector<IdQuery> id_queries;
  id_queries.reserve(roster.students.size());
  for (const auto& student : roster.students) id_queries.push_back({student.id, true});
  Roster group_list;
  try {
    group_list = parse_roster(std::move(sheet), CourseSystem::plain, id_queries, id_column);
  } catch (const InputError& error) {
    // --id-column applies to the roster, not to this file, so that advice would not help.
    if (std::string_view(error.what()).find("--id-column") == std::string_view::npos) throw;
    throw InputError(printable(*file),
                     fmt::format("its students' IDs are missing or in doubt. Give it a row for "
                                 "each student, and the columns {} and \"Team\".",
                                 in_quotes(id_heading)));
  }
  const auto origin = group_list.sheet.origin_of(group_list.headings());
  if (!group_list.group_column)
    throw InputError(origin, "no column holds the groups. Give that one the heading Team.");
  roster.groups = {.are_teams = true, .are_from_canvas = is_from_canvas};
  for (const auto& [id, groups] : group_list.groups.by_student) {
    for (const auto& roster_id : roster.ids.find({id, true}))
      roster.groups.by_student[roster_id] = groups;
  }
  if (!roster.groups.empty()) return;
  throw InputError(origin,
                   fmt::format("no student of the roster is in a group here. Check that its "
                               "column {} has the IDs of the roster's column {}.",
                               in_quotes(group_list.id_heading()), in_quotes(id_heading)));
}

}  // namespace arena::classroom
