#pragma once

#include <optional>
#include <vector>

#include "engine/admission/suspects.hpp"
#include "engine/admission/test_games.hpp"
#include "engine/jail/jailed_player.hpp"
#include "engine/sim/retrace.hpp"

namespace arena::admission {

// A test game that a bot played with all sources held still.
struct TapedGame {
  int number = 0;
  std::vector<sim::Move> bot;
  std::vector<sim::Move> partner;
  Duration cpu_time{};
};

// Retraces a bot's games in one disguise after another.
class DeterminismCheck {
 public:
  DeterminismCheck(Launchers& launchers, const jail::BotProgram& bot, const TrialTerms& terms);

  struct Finding {
    std::optional<sim::Fault> fault;
    Duration cpu_time{};  // of the bot's own work in that game, without a message for each move
  };
  Finding examine(const TapedGame& game);
  const Suspects& suspects() const { return suspects_; }

 private:
  using Difference = sim::Retrace::Difference;
  struct Retraced {
    std::optional<Difference> difference;
    Duration cpu_time{};
    Duration cost{};  // with loading
  };

  bool needs_more(int retraces, Duration spent) const;
  Retraced retrace_once(const TapedGame& game, jail::FakeEnvironment fake_environment,
                        std::size_t batch_bytes = sim::Retrace::usual_batch);
  Retraced retrace(const TapedGame& game, jail::FakeEnvironment fake_environment);
  jail::Source::Set likely_source(const TapedGame& game);
  sim::Fault explain(const TapedGame& game, Difference difference);

  Launchers& launchers_;
  const jail::BotProgram& bot_;
  const TrialTerms& terms_;
  Suspects suspects_;
  contest::Limits limits_;
  jail::FakeEnvironment latest_{0, jail::Source::all};
};

}  // namespace arena::admission
