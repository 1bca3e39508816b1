// Each command's result, for a program. Every field here is public, and stays for good.
#pragma once

#include <string>

#include "features/classroom/grade.hpp"
#include "features/classroom/intake.hpp"
#include "features/report/page_file.hpp"
#include "features/contest/build.hpp"
#include "features/contest/check_games.hpp"
#include "engine/runner/contest.hpp"
#include "features/debug/debug.hpp"
#include "features/contest/doctor.hpp"
#include "engine/runner/listing.hpp"
#include "engine/runner/match.hpp"
#include "features/play/play.hpp"
#include "features/results/verify.hpp"
#include "common/starters/starter.hpp"

namespace arena::views {

std::string as_json(const contests::BuildResult& built);
std::string as_json(const runner::CheckResult& checked);
std::string as_json(const contests::GamesResult& checked);
std::string as_json(const runner::MatchResult& match);
std::string as_json(const play::PlayResult& played);
std::string as_json(const runner::ContestResult& contest);
std::string as_json(const runner::Preview& preview);
std::string as_json(const debug::DebugResult& result);
std::string as_json(const results::Verification& verification);
std::string as_json(const report::WrittenPage& page);
std::string as_json(const classroom::Intake& intake);
std::string as_json(const classroom::Grading& grading);
std::string as_json(const starters::Written& written);
std::string as_json(const runner::Listing& listing);
std::string as_json(const contests::Diagnosis& diagnosis);

// "score" or "elo"
const char* rating_unit(const store::Summary& summary);
// In quotes.
std::string json_string(std::string_view text);
// To four decimals, so that the last bits of a machine's arithmetic do not show.
double rounded_for_output(double value);

}  // namespace arena::views
