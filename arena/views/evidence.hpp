// Estimates with their 95% ranges, as both a match and a contest show them.
#pragma once

#include <string>

#include "engine/contest/evidence.hpp"
#include "engine/plugin/assignment.hpp"
#include "views/json.hpp"

namespace arena::views {

// "55.0% (51.9% to 58.1%)"
std::string share_text(const contest::WinShare& share);
// Returns enough decimals to tell apart values that lie `spread` from each other.
int decimals_for(double spread);
// "-1,234.5"
std::string score_text(double score, int decimals);
std::string first_seat_text(const contest::WinShare& share, int seats);
// Warns that bots repeated the same game, and says how to vary the games. `who` is "The two" or
// "3 pairs". `settings` are the game's.
std::string repeats_text(const std::string& who, const std::vector<plugin::Assignment>& settings);

Json range_json(double value, double low, double high);
Json share_json(const contest::WinShare& share);

}  // namespace arena::views
