// The groups that students are in. A group is a team if it hands in one bot for all its members.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

namespace arena::classroom {

struct Groups {
  std::map<std::string, std::set<std::string>> by_student{};  // their names, by the roster's IDs
  bool are_teams = false;        // the teacher says so; else they may be tutorial groups
  bool are_from_canvas = false;  // so its downloads have these very names

  bool empty() const { return by_student.empty(); }
};

struct Roster;

// Fills `roster.groups` from the roster's own column of groups, if it has one.
void read_group_column(Roster& roster);

// Replaces `roster.groups` with the teams in `file`, such as Canvas's export of a group set.
// Without a file, the `earlier` groups are used if the roster has none. Throws InputError.
void settle_groups(Roster& roster, const std::optional<std::string>& file, const Groups& earlier);

}  // namespace arena::classroom
