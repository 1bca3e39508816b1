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
constexpr std::uint64_t max_listing_size = 8 * mebibyte;  // the names of a chosen folder's files

// A page may repeat a request for this long, and gets the first answer again.
constexpr auto answer_lifetime = std::chrono::minutes(10);
constexpr std::size_t max_answers_kept = 4096;

// These are for each team.
constexpr auto practice_time_per_hour = std::chrono::minutes(10);
constexpr auto min_cost_of_practice = std::chrono::seconds(1);
constexpr int max_practice_games_kept = 20;
constexpr std::uint64_t max_practice_bytes_kept = 64 * mebibyte;
constexpr auto max_comparison_time = std::chrono::minutes(2);
constexpr int max_comparison_deals = 100;

// These are for the games that visitors play.
constexpr int max_visitor_seats = 48;              // in all games together, with the bots' seats
constexpr int max_visitor_games_per_minute = 120;  // from one address
constexpr int max_visitor_moves = 1000;            // in one game
constexpr auto max_visitor_pause = std::chrono::minutes(10);
constexpr auto max_visitor_pause_if_full = std::chrono::minutes(1);

}  // namespace arena::server
