// All are stated in docs/submissions.md.
#pragma once

#include "common/archives/limits.hpp"

namespace arena::classroom {

// Of the class's archive.
constexpr std::size_t most_strays = 1000;  // that grading is told of
constexpr std::int64_t most_members = 1'000'000;

constexpr std::uint64_t largest_roster = 16 * mebibyte;
constexpr std::int64_t most_roster_cells = 2'000'000;

}  // namespace arena::classroom
