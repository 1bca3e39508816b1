// Each command's result, for a person.
#pragma once

#include <span>
#include <string>

#include "report/table.hpp"
#include "run/contest.hpp"
#include "run/listing.hpp"
#include "run/match.hpp"

namespace arena::report {

std::string as_text(std::span<const admission::Candidate> checked, const Palette& palette);
std::string as_text(const run::MatchResult& match, const Palette& palette);
std::string as_text(const run::ContestResult& contest, const Palette& palette);
std::string as_text(const run::Listing& listing, const Palette& palette);

}  // namespace arena::report
