#pragma once

#include <functional>

#include "engine/admission/test_games.hpp"
#include "engine/jail/jailed_player.hpp"

namespace arena::admission {

struct SoloOptions {
  bool opponent_tries_hard = false;
  int clock_speed = 1;  // see plugin::ClockSource
  plugin::GivenReadings readings{.moves = 0};
  // Called after each of the bot's answers, with its CPU time so far.
  std::function<void(Duration)> on_answer = [](Duration /*used*/) {};
};

// A test game that a bot played alone in its worker, in the fixed environment.
struct SoloGame {
  TestGame game;
  std::int64_t moves_asked = 0;
  Duration cpu_time{};
  Duration sleep{};
  // These are set if the bot did not fail.
  contest::Usage usage{};
  bool used_chance = true;  // or a clock
  std::optional<std::string> note_on_missing_file{};

  int seat() const { return game.seat(); }
  const auto& fault() const { return game.record.faults[seat()]; }
  const std::string& readings() const { return game.record.readings[seat()]; }
};

// Throws jail::Undecided.
SoloGame play_solo(jail::Launcher& launcher, const jail::BotProgram& bot,
                   const TrialTerms& conditions, int game, const SoloOptions& options = {});

}  // namespace arena::admission
