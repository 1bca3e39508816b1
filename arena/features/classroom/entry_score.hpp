// What a bot earns by a rubric, whoever handed it in and whenever.
#pragma once

#include "features/classroom/goal_result.hpp"
#include "features/classroom/marking_scheme.hpp"
#include "views/json.hpp"

namespace arena::classroom {

struct EntryScore {
  std::optional<store::Finding> verdict{};  // of the check, if there is an entry
  std::string compiler_warnings{};
  bool is_timed = false;
  std::vector<Meeting> meetings{};
  std::vector<GoalResult> goals{};
  double points = 0;  // in rubric points

  bool has_verdict(sim::Verdict wanted) const {
    return verdict && verdict->verdict == name_of(wanted);
  }
  bool has_passed() const { return has_verdict(sim::Verdict::ok); }
};

// The setup must have a report of that entry.
EntryScore score_entry(const std::string& name, const store::Summary& summary,
                       const MarkingScheme& scheme);

// These are parts of what --json prints.
views::Json meeting_json(const Meeting& meeting);
views::Json goal_result_json(const GoalResult& result);

}  // namespace arena::classroom
