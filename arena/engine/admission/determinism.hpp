#pragma once

#include <optional>

#include "engine/admission/suspect_imports.hpp"
#include "engine/admission/test_games.hpp"
#include "engine/jail/jailed_player.hpp"
#include "engine/sim/retrace.hpp"

namespace arena::admission {

// The moves of a test game that a bot played in the fixed environment.
struct RecordedGame {
  int number = 0;
  sim::GameRecord record;  // with its moves
  Duration cpu_time{};
};

// Checks that a bot is deterministic, by retracing its games in several fake environments.
class DeterminismCheck {
 public:
  DeterminismCheck(Launchers& launchers, const jail::BotProgram& bot, const TrialTerms& conditions);

  struct Finding {
    std::optional<sim::Fault> fault;
    Duration cpu_time{};  // the bot's own time in that game, without the cost of messages
  };
  Finding examine(const RecordedGame& game);
  const SuspectImports& suspects() const { return suspects_; }

 private:
  using Difference = sim::Retrace::Difference;
  struct Retraced {
    std::optional<Difference> difference;
    Duration cpu_time{};
    Duration cost{};  // including sleep and loading
  };

  bool needs_more(int retraces, Duration spent) const;
  Retraced retrace_once(const RecordedGame& game, jail::FakeEnvironment fake_environment,
                        std::size_t batch_bytes = sim::Retrace::usual_batch);
  Retraced retrace(const RecordedGame& game, jail::FakeEnvironment fake_environment);
  jail::HiddenInput::Set likely_input(const RecordedGame& game);
  sim::Fault explain(const RecordedGame& game, Difference difference);

  Launchers& launchers_;
  const jail::BotProgram& bot_;
  const TrialTerms& conditions_;
  SuspectImports suspects_;
  contest::Limits limits_;
  jail::FakeEnvironment latest_{0, jail::HiddenInput::all};
};

}  // namespace arena::admission
