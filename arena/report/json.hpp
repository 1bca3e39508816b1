// Each command's result, for a program. Every field here is public, and stays for good.
#pragma once

#include <span>
#include <string>

#include "run/contest.hpp"
#include "run/listing.hpp"
#include "run/match.hpp"

namespace arena::report {

std::string as_json(std::span<const admission::Candidate> checked);
std::string as_json(const run::MatchResult& match);
std::string as_json(const run::ContestResult& contest);
std::string as_json(const run::Listing& listing);

}  // namespace arena::report
