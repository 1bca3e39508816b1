// Findings about the class as a whole: similar entries and common faults.
#include <algorithm>
#include <set>

#include "common/starters/starter.hpp"
#include "engine/jail/compile/sources.hpp"
#include "features/classroom/grading.hpp"

namespace arena::classroom {

std::vector<NameGroup> similar_entries(const store::Setup& setup,
                                       const admission::Catalogue& catalogue,
                                       const plugin::Rules& rules) {
  std::set<Hash> starters;
  for (const auto& file : starters::bot_files(catalogue, rules, setup.game.shipped))
    starters.insert(compile::code_hash_of({file}));
  NameGroup unchanged{unchanged_starter, {}};
  std::map<Hash, std::vector<std::string>> by_code;
  std::map<Hash, std::vector<std::string>> by_play;
  for (const auto& report : setup.entry_reports) {
    if (!report.code_hash) continue;
    if (starters.contains(*report.code_hash)) {
      unchanged.names.push_back(report.name);
      continue;
    }
    by_code[*report.code_hash].push_back(report.name);
    const auto* entrant = setup.entrant_named(report.name);
    if (entrant != nullptr && !entrant->nondeterminism && !entrant->is_timed())
      by_play[entrant->play_hash].push_back(report.name);
  }
  std::vector<NameGroup> groups;
  for (const auto& [code, names] : by_code) {
    if (names.size() > 1) groups.push_back({same_code, names});
  }
  for (const auto& [play, names] : by_play) {
    if (names != by_code[setup.entry_report_of(names[0])->code_hash.value()] && names.size() > 1)
      groups.push_back({same_play, names});
  }
  std::ranges::sort(groups, {},
                    [](const NameGroup& group) { return std::tie(group.kind, group.names); });
  if (!unchanged.names.empty()) groups.push_back(unchanged);
  return groups;
}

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
