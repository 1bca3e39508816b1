// Each command's result, for a person.
#pragma once

#include <string>

#include "features/classroom/grade.hpp"
#include "features/classroom/intake.hpp"
#include "features/report/page_file.hpp"
#include "views/rows.hpp"
#include "views/table.hpp"
#include "features/contest/build.hpp"
#include "features/contest/check_games.hpp"
#include "engine/runner/contest.hpp"
#include "features/contest/doctor.hpp"
#include "engine/runner/listing.hpp"
#include "engine/runner/match.hpp"
#include "features/play/play.hpp"
#include "engine/runner/replay.hpp"
#include "features/results/verify.hpp"
#include "common/starters/starter.hpp"

namespace arena::views {

std::string as_text(const contests::BuildResult& built, const Palette& palette);
std::string as_text(const runner::CheckResult& checked, const Palette& palette);
std::string as_text(const contests::GamesResult& checked, const Palette& palette);
std::string as_text(const runner::MatchResult& match, const Palette& palette);
std::string as_text(const play::PlayResult& played, const Palette& palette);
std::string as_text(const runner::ContestResult& contest, const Palette& palette);
std::string as_text(const runner::Preview& preview, const Palette& palette);
std::string as_text(const results::Verification& verification, const Palette& palette);
std::string as_text(const report::WrittenPage& page, const Palette& palette);
std::string as_text(const classroom::Intake& intake, const Palette& palette);
std::string as_text(const classroom::Grading& grading, const Palette& palette);
std::string as_text(const starters::Written& written, const Palette& palette);
std::string as_text(const runner::Listing& listing, const Palette& palette);
std::string as_text(const contests::Diagnosis& diagnosis, const Palette& palette);

void write_replay(const runner::Replayer& replayer, const runner::ChosenGame& chosen,
                  const Palette& palette, const Sink& sink);

// Each side's games, rounds and first forfeit.
std::string tallies_text(const runner::MatchResult& match, const Palette& palette);
// What a bot printed. Each line is behind a bar, so that none can pass for the arena's own.
std::string behind_bars(const std::string& printed, const std::string& indent);
// The part of a match's text that --log adds.
std::string log_text(const runner::MatchResult& match, const Palette& palette);

}  // namespace arena::views
