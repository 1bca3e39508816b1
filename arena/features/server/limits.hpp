// All are stated in docs/deploying.md.
#pragma once

#include <chrono>
#include <cstdint>

#include "base/quantity.hpp"

namespace arena::server {

// One address may be a whole room, so its limits are those of a room.
constexpr int most_connections = 4096;
constexpr int most_connections_an_address = 1024;
constexpr double most_requests_a_second = 2000;  // from one address
constexpr double most_joins_a_minute = 200;      // likewise
constexpr std::size_t most_waiting_requests = 256;

// An answer that is larger counts against the memory for all answers that are being sent.
constexpr std::uint64_t largest_small_answer = 16 * kibibyte;
constexpr std::uint64_t memory_for_answers = 128 * mebibyte;

constexpr std::uint32_t largest_heading = 16 * kibibyte;
constexpr std::int64_t most_headers = 100;
constexpr std::uint64_t largest_form = 64 * kibibyte;
constexpr int deepest_form = 8;
constexpr auto time_for_a_heading = std::chrono::seconds(10);
constexpr auto longest_silence = std::chrono::seconds(30);
constexpr std::uint64_t fewest_bytes_a_second = 4 * kibibyte;

constexpr std::int64_t most_teams = 500;
constexpr std::int64_t most_teams_ever = 5000;  // with those that were removed
constexpr std::size_t longest_team_name = 40;   // in characters
constexpr std::size_t most_files_an_upload = 1000;
constexpr int most_uploads_under_way = 3;  // of a team, still arriving or waiting for the check
constexpr std::uint64_t uploads_of_room = 100;  // a team may store this many of the largest size
constexpr std::uint64_t least_room_a_team = 256 * mebibyte;
constexpr std::int64_t most_listed_uploads = 50;
constexpr std::uint64_t largest_served_library = 64 * mebibyte;

}  // namespace arena::server
