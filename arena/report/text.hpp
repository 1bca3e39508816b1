// Each command's result, for a person.
#pragma once

#include <string>

#include "report/table.hpp"
#include "run/contest.hpp"
#include "run/doctor.hpp"
#include "run/listing.hpp"
#include "run/match.hpp"

namespace arena::report {

std::string as_text(const run::CheckResult& checked, const Palette& palette);
std::string as_text(const run::MatchResult& match, const Palette& palette);
std::string as_text(const run::ContestResult& contest, const Palette& palette);
std::string as_text(const run::Listing& listing, const Palette& palette);
std::string as_text(const run::Diagnosis& diagnosis, const Palette& palette);

// The part of a match's text that --log adds.
std::string log_text(const run::MatchResult& match, const Palette& palette);

}  // namespace arena::report
