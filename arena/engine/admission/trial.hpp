#pragma once

#include <functional>
#include <optional>

#include "engine/admission/test_games.hpp"
#include "engine/referee/contestant.hpp"

namespace arena::admission {

struct TrialReport {
  std::optional<sim::Fault> fault;    // the first; the rest is then of no use
  std::optional<sim::Fault> warning;  // nondeterminism, where the terms allow it
  referee::Profile profile;
  contest::Usage usage;
  std::optional<std::string> caution;
  std::optional<TestGame> failed_game;  // in which the fault was found
  Hash manner{};                        // equal for bots that played all their test games alike
  // How far the trial has come.
  int games_passed = 0;
  Duration longest_solo_game{};
  bool is_passed = false;
};

// Plays a few games against a sparring partner, in both seats, and retraces each. Then finds out
// whether the bot may share a worker. Throws sandbox::Undecided.
//
// It goes on from `report`, which is blank or was given to `on_progress` after a test game.
TrialReport put_on_trial(Launchers& launchers, const jail::BotProgram& bot, const TrialTerms& terms,
                         TrialReport report,
                         const std::function<void(const TrialReport&)>& on_progress);

}  // namespace arena::admission
