// The groups that students are in. A group is a team if it hands in one bot for all its members.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

namespace arena::classroom {

struct Groups {
  std::map<std::string, std::set<std::string>> by_student{};  // group names, by student ID
  bool are_teams = false;        // the teacher said so; otherwise they may be tutorial groups
  bool are_from_canvas = false;  // so Canvas's file names use exactly these group names

  bool empty() const { return by_student.empty(); }
};

struct Roster;

// Fills `roster.groups` from the roster's own column of groups, if it has one.
void read_group_column(Roster& roster);

// Replaces `roster.groups` with the teams in `file`, such as Canvas's export of a group set.
// Without a file, the `earlier` groups are used if the roster has none. Throws InputError.
void load_groups(Roster& roster, const std::optional<std::string>& file, const Groups& earlier);

}  // namespace arena::classroom
