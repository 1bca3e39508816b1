// What the teacher is told of the class as a whole.
#pragma once

#include "features/classroom/marks.hpp"

namespace arena::classroom {

struct Group {
  std::string kind;
  std::vector<std::string> names;
};

// The kinds of groups that are alike. They are public.
constexpr const char* unchanged_starter = "starter";
constexpr const char* same_code = "same-code";
constexpr const char* same_play = "same-play";

// Each entry is in a group of those that play alike only if their code is not all the same.
std::vector<Group> alike_entries(const store::Setup& setup, const admission::Catalogue& catalogue,
                                 const plugin::Rules& rules);

// By verdict or problem, the most common first. The names are the students' in the roster.
std::vector<Group> common_faults(std::span<const Mark> marks);

}  // namespace arena::classroom
