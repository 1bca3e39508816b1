// What a match and a contest both say of how much their games show.
#pragma once

#include <string>

#include "engine/contest/evidence.hpp"
#include "engine/plugin/assignment.hpp"

namespace arena::views {

// "55.0% (51.9% to 58.1%)"
std::string share_text(const contest::Share& share);
// "+35 ±20", with its 95% margin.
std::string elo_text(double elo, double error);
// Enough decimals to tell apart values that lie this far from each other.
int decimals_for(double spread);
// "-1,234.5"
std::string score_text(double score, int decimals);
std::string first_seat_text(const contest::Share& share);
// `who` is "The two" or "3 pairs". The settings are the game's.
std::string repeats_text(const std::string& who, const std::vector<plugin::Assignment>& settings);

}  // namespace arena::views
