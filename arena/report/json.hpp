// Each command's result, for a program. Every field here is public, and stays for good.
#pragma once

#include <string>

#include "classroom/grade.hpp"
#include "classroom/intake.hpp"
#include "report/page_file.hpp"
#include "run/build.hpp"
#include "run/check_games.hpp"
#include "run/contest.hpp"
#include "run/debug.hpp"
#include "run/doctor.hpp"
#include "run/listing.hpp"
#include "run/match.hpp"
#include "run/play.hpp"
#include "run/verify.hpp"
#include "starter/starter.hpp"

namespace arena::report {

std::string as_json(const run::BuildResult& built);
std::string as_json(const run::CheckResult& checked);
std::string as_json(const run::GamesResult& checked);
std::string as_json(const run::MatchResult& match);
std::string as_json(const run::PlayResult& played);
std::string as_json(const run::ContestResult& contest);
std::string as_json(const run::Preview& preview);
std::string as_json(const run::DebugResult& result);
std::string as_json(const run::Verification& verification);
std::string as_json(const WrittenPage& page);
std::string as_json(const classroom::Intake& intake);
std::string as_json(const classroom::Grading& grading);
std::string as_json(const starter::Written& written);
std::string as_json(const run::Listing& listing);
std::string as_json(const run::Diagnosis& diagnosis);

// "score" or "elo"
const char* rating_unit(const store::Summary& summary);
// In quotes.
std::string json_string(std::string_view text);
// To four decimals, so that the last bits of a machine's arithmetic do not show.
double rounded_for_output(double value);

}  // namespace arena::report
