// Findings about the class as a whole: similar entries and common faults.
#pragma once

#include "features/classroom/marks.hpp"

namespace arena::classroom {

struct NameGroup {
  std::string kind;
  std::vector<std::string> names;
};

// The kinds of similarity. These names appear in --json, so they must not change.
constexpr const char* unchanged_starter = "starter";
constexpr const char* same_code = "same-code";
constexpr const char* same_play = "same-play";

// Groups the entries by similarity. Entries that play the same moves form a group only if their
// code is not all the same.
std::vector<NameGroup> similar_entries(const store::Setup& setup,
                                       const admission::Catalogue& catalogue,
                                       const plugin::Rules& rules);

// Groups the students by verdict or problem, with the most common first.
std::vector<NameGroup> common_faults(std::span<const Mark> marks);

}  // namespace arena::classroom
