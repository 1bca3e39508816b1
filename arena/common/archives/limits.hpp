// These limits are all listed in docs/reference/marking.md.
#pragma once

#include <cstdint>

#include "base/quantity.hpp"

namespace arena::archives {

// The CPU time for unpacking the archive of a whole class.
constexpr std::uint64_t max_class_archive_seconds = 600;

// The limits for what one student handed in.
constexpr std::uint64_t max_unpacked_bytes = gibibyte;
constexpr std::uint64_t max_held_bytes = 256 * mebibyte;  // in sources, libraries and archives
constexpr std::int64_t max_submitted_files = 10'000;
constexpr std::int64_t max_inner_archives = 50;
constexpr int max_archive_depth = 4;
constexpr std::size_t max_member_path_length = 1024;
constexpr std::uint64_t max_inner_archive_seconds = 5;

}  // namespace arena::archives
