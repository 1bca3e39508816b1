// All are stated in docs/reference/marking.md.
#pragma once

#include <cstdint>

#include "base/quantity.hpp"

namespace arena::archives {

// Of a class's archive.
constexpr std::uint64_t most_seconds_for_a_class = 600;

// Of what one student handed in.
constexpr std::uint64_t most_unpacked = gibibyte;
constexpr std::uint64_t most_held = 256 * mebibyte;  // in sources, libraries and archives
constexpr std::int64_t most_handed_files = 10'000;
constexpr std::int64_t most_inner_archives = 50;
constexpr int deepest_archive = 4;
constexpr std::size_t longest_member_path = 1024;
constexpr std::uint64_t most_seconds_for_an_archive = 5;

}  // namespace arena::archives
