// The groups that students are in. A group is a team if it hands in one bot for all its members.
#pragma once

#include <map>
#include <set>
#include <string>

namespace arena::classroom {

struct Groups {
  std::map<std::string, std::set<std::string>> by_student{};  // their names, by the roster's IDs
  bool are_teams = false;        // the teacher says so; else they may be tutorial groups
  bool are_from_canvas = false;  // so its downloads have these very names

  bool empty() const { return by_student.empty(); }
};

}  // namespace arena::classroom
