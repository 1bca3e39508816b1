// Limits on a class's archive and roster. All are stated in docs/submissions.md.
#pragma once

#include "common/archives/limits.hpp"

namespace arena::classroom {

constexpr std::size_t most_unassigned_files = 1000;  // that the register keeps
constexpr std::int64_t most_archive_files = 1'000'000;

constexpr std::uint64_t largest_roster = 16 * mebibyte;
constexpr std::int64_t most_roster_cells = 2'000'000;

}  // namespace arena::classroom
