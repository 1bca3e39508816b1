// The server's limits. All are stated in docs/reference/server.md.
#pragma once

#include <chrono>
#include <cstdint>

#include "base/quantity.hpp"

namespace arena::server {

// A whole room of people may share one IP address, so the limits per address are generous.
constexpr int max_connections = 4096;
constexpr int max_connections_per_address = 1024;
constexpr int max_requests_per_second = 2000;  // from one address
constexpr int max_joins_per_minute = 200;      // from one address
constexpr std::size_t max_waiting_requests = 256;

// Larger responses count against the memory limit for all responses that are being sent.
constexpr std::uint64_t max_small_response_size = 16 * kibibyte;
constexpr std::uint64_t memory_for_responses = 128 * mebibyte;

constexpr std::uint32_t max_header_size = 16 * kibibyte;
constexpr std::int64_t max_headers = 100;
constexpr std::uint64_t max_form_size = 64 * kibibyte;
constexpr int max_form_depth = 8;
constexpr auto header_timeout = std::chrono::seconds(10);
constexpr auto idle_timeout = std::chrono::seconds(30);
constexpr std::uint64_t min_bytes_per_second = 4 * kibibyte;

constexpr std::int64_t max_teams = 500;
constexpr std::int64_t max_teams_ever = 5000;     // including removed teams
constexpr std::size_t max_team_name_length = 40;  // in characters
constexpr std::size_t max_files_per_upload = 2000;
constexpr int max_pending_uploads = 3;  // per team, still arriving or waiting for the check
// A team may store this many uploads of the largest size.
constexpr std::uint64_t quota_in_uploads = 100;
constexpr std::uint64_t min_team_quota = 256 * mebibyte;
constexpr std::int64_t max_listed_uploads = 50;
constexpr std::uint64_t max_library_size = 64 * mebibyte;  // without its data files
constexpr std::uint64_t max_upload_size = 128 * mebibyte;

}  // namespace arena::server
