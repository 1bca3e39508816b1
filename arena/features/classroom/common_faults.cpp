// Finds the faults that several students have in common.
#include <algorithm>
#include <set>

#include "features/classroom/grading.hpp"

namespace arena::classroom {

std::vector<NameGroup> common_faults(std::span<const Mark> marks) {
  std::map<std::string, std::vector<std::string>> by_kind;
  for (const auto& mark : marks) {
    std::set<std::string> kinds;
    if (mark.problem) kinds.insert(name_of(mark.problem->kind));
    if (mark.verdict && !mark.has_passed()) kinds.insert(mark.verdict->verdict);
    for (const auto& meeting : mark.meetings) {
      if (const auto fault = meeting.first_forfeit()) kinds.emplace(name_of(fault->verdict));
    }
    for (const auto& kind : kinds) by_kind[kind].push_back(mark.student.label());
  }
  std::vector<NameGroup> groups;
  groups.reserve(by_kind.size());
  for (const auto& [kind, names] : by_kind) groups.push_back({kind, names});
  std::ranges::stable_sort(groups, std::greater(),
                           [](const NameGroup& group) { return group.names.size(); });
  return groups;
}

}  // namespace arena::classroom
