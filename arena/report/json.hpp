// Each command's result, for a program. Every field here is public, and stays for good.
#pragma once

#include <string>

#include "run/contest.hpp"
#include "run/doctor.hpp"
#include "run/listing.hpp"
#include "run/match.hpp"

namespace arena::report {

std::string as_json(const run::CheckResult& checked);
std::string as_json(const run::MatchResult& match);
std::string as_json(const run::ContestResult& contest);
std::string as_json(const run::Listing& listing);
std::string as_json(const run::Diagnosis& diagnosis);

}  // namespace arena::report
