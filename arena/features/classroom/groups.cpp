#include "features/classroom/groups.hpp"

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
  // In a course system, a team may well be called Solo.
  const bool is_typed = roster.groups.are_teams ||
                        !(roster.is_moodles || column_named(roster.headings(), "canvas_user_id"));
  const auto starts = split(no_group_starts, '|');
  std::erase_if(names, [&](const auto& one) {
    return is_heading_among(one.first, "|none|n/a") ||
           (is_typed && is_heading_among(one.first, no_team_words)) ||
           std::ranges::any_of(starts, [&](auto& start) { return one.first.starts_with(start); });
  });
  for (const auto& student : roster.students) {
    for (const auto row : student.rows) {
      // "Red, Blue" is two groups if one of them is known.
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

void settle_groups(Roster& roster, const std::optional<std::string>& file, const Groups& earlier) {
  if (!file) {
    // The teams of a file outrank a column that may hold tutorial groups.
    if (roster.groups.empty() || (earlier.are_teams && !roster.groups.are_teams))
      roster.groups = earlier;
    return;
  }
  auto sheet = read_sheet(*file);
  const auto& headings = sheet.rows[header_of(sheet)];
  const bool is_from_canvas = column_named(headings, "canvas_user_id").has_value();
  const auto& id_heading = roster.headings().at(roster.id_column);
  std::optional<std::string> id_column;
  if (is_from_canvas && roster.points_row && folded(id_heading) == "id") {
    id_column = "canvas_user_id";
  } else if (column_named(headings, id_heading)) {
    id_column = id_heading;
  }
  std::vector<Claim> claims;
  claims.reserve(roster.students.size());
  for (const auto& student : roster.students) claims.push_back({student.id, true});
  Roster listing;
  try {
    listing = roster_of(std::move(sheet), System::plain, claims, id_column);
  } catch (const InputError& error) {
    // That flag is the roster's, and would not help here.
    if (std::string_view(error.what()).find("--id-column") == std::string_view::npos) throw;
    throw InputError(printable(*file),
                     fmt::format("its students' IDs are missing or in doubt. Give it a row for "
                                 "each student, and the columns {} and \"Team\".",
                                 in_quotes(id_heading)));
  }
  const auto origin = listing.sheet.origin_of(listing.headings());
  if (!listing.group_column)
    throw InputError(origin, "no column holds the groups. Give that one the heading Team.");
  roster.groups = {.are_teams = true, .are_from_canvas = is_from_canvas};
  for (const auto& [id, groups] : listing.groups.by_student) {
    for (const auto& known : roster.ids.find({id, true})) roster.groups.by_student[known] = groups;
  }
  if (!roster.groups.empty()) return;
  throw InputError(
      origin,
      fmt::format("no student of the roster is in a group here. Check that its "
                  "column {} has the IDs of the roster's column {}.",
                  in_quotes(listing.headings().at(listing.id_column)), in_quotes(id_heading)));
}

}  // namespace arena::classroom
