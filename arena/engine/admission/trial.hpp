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
  std::vector<std::string> cautions{};
  std::optional<TestGame> failed_game{};  // the game in which the fault was found
  Hash play_hash{};        // equal for bots that played all test games in the same way
  std::string why_solo{};  // the reason that a shared worker gave for giving up; it is not saved
  // How far the check has come.
  int games_passed = 0;
  Duration longest_solo_game{};
  bool is_passed = false;
  Duration spent{};              // of TrialTerms::budget
  bool is_hard_to_beat = false;  // so its opponents try harder
  bool watches_clock = false;    // it answers sooner if its clock runs fast
};

struct TrialListener {
  std::function<void(const TrialReport&)> on_game;  // after each game that the bot has passed
  std::function<void(double part)> on_progress;     // with a number from 0 to 1
};

// Plays the test games, and retraces them. Then it finds out whether the bot may share a worker.
// Throws jail::Undecided.
//
// It continues from `report`, which is either blank or one that `on_game` has received.
TrialReport check_bot(Launchers& launchers, const jail::BotProgram& bot,
                      const TrialTerms& conditions, TrialReport report,
                      const TrialListener& listener);

}  // namespace arena::admission
