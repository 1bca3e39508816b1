// Each command's result, for a person.
#pragma once

#include <string>

#include "classroom/grade.hpp"
#include "classroom/intake.hpp"
#include "report/page_file.hpp"
#include "report/rows.hpp"
#include "report/table.hpp"
#include "run/build.hpp"
#include "run/check_games.hpp"
#include "run/contest.hpp"
#include "run/doctor.hpp"
#include "run/listing.hpp"
#include "run/match.hpp"
#include "run/play.hpp"
#include "run/replay.hpp"
#include "run/verify.hpp"
#include "starter/starter.hpp"

namespace arena::report {

std::string as_text(const run::BuildResult& built, const Palette& palette);
std::string as_text(const run::CheckResult& checked, const Palette& palette);
std::string as_text(const run::GamesResult& checked, const Palette& palette);
std::string as_text(const run::MatchResult& match, const Palette& palette);
std::string as_text(const run::PlayResult& played, const Palette& palette);
std::string as_text(const run::ContestResult& contest, const Palette& palette);
std::string as_text(const run::Preview& preview, const Palette& palette);
std::string as_text(const run::Verification& verification, const Palette& palette);
std::string as_text(const WrittenPage& page, const Palette& palette);
std::string as_text(const classroom::Intake& intake, const Palette& palette);
std::string as_text(const classroom::Grading& grading, const Palette& palette);
std::string as_text(const starter::Written& written, const Palette& palette);
std::string as_text(const run::Listing& listing, const Palette& palette);
std::string as_text(const run::Diagnosis& diagnosis, const Palette& palette);

void write_replay(const run::Replayer& replayer, const run::ChosenGame& chosen,
                  const Palette& palette, const Sink& sink);

// Each side's games, rounds and first forfeit.
std::string tallies_text(const run::MatchResult& match, const Palette& palette);
// What a bot printed. Each line is behind a bar, so that none can pass for the arena's own.
std::string behind_bars(const std::string& printed, const std::string& indent);
// The part of a match's text that --log adds.
std::string log_text(const run::MatchResult& match, const Palette& palette);

}  // namespace arena::report
