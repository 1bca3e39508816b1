#pragma once

#include <functional>
#include <optional>

#include "engine/admission/test_games.hpp"
#include "engine/referee/contestant.hpp"

namespace arena::admission {

struct TrialReport {
  std::optional<sim::Fault> fault{};    // the first fault; if set, ignore the measurements
  std::optional<sim::Fault> warning{};  // nondeterminism, if the limits allow it
  referee::Profile profile{};
  contest::Usage usage{};
  std::optional<std::string> caution{};
  std::optional<TestGame> failed_game{};  // the game in which the fault was found
  Hash play_hash{};  // equal for bots that played all test games in the same way
  // How far the check has come.
  int games_passed = 0;
  Duration longest_solo_game{};
  bool is_passed = false;
};

// A test game that a bot played alone in its worker, in the fixed environment.
struct SoloGame {
  TestGame game;
  // These are set if the bot did not fail.
  contest::Usage usage{};
  Duration cpu_time{};
  Duration sleep{};

  const auto& fault() const { return game.record.faults[TrialTerms::bot_seat(game.number)]; }
};

// Throws jail::Undecided.
SoloGame play_solo(jail::Launcher& launcher, const jail::BotProgram& bot,
                   const TrialTerms& conditions, int game);

// Plays a few games against a test opponent, in both seats, and retraces each. Then it finds out
// whether the bot may share a worker. Throws jail::Undecided.
//
// It continues from `report`, which is either blank or one that `on_progress` received after a test
// game.
TrialReport check_bot(Launchers& launchers, const jail::BotProgram& bot,
                      const TrialTerms& conditions, TrialReport report,
                      const std::function<void(const TrialReport&)>& on_progress);

}  // namespace arena::admission
