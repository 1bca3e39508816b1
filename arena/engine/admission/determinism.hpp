#pragma once

#include <optional>

#include "engine/admission/suspect_imports.hpp"
#include "engine/admission/test_games.hpp"
#include "engine/jail/jailed_player.hpp"
#include "engine/sim/retrace.hpp"

namespace arena::admission {

// Checks that a bot is deterministic, by retracing its games in several fake environments. Under
// the rule `replay`, these differ only in their memory.
class DeterminismCheck {
 public:
  DeterminismCheck(Launchers& launchers, const jail::BotProgram& bot, const TrialTerms& conditions);

  struct Finding {
    std::optional<sim::Fault> fault;
    Duration cpu_time{};  // the bot's own time in that game, without the cost of messages
    Duration cost{};
  };
  // The bot played the game in the fixed environment, and used that much CPU time.
  Finding examine(const TestGame& game, Duration solo_time);

  struct Hurried {
    bool plays_differently = false;
    Duration cpu_time{};
    Duration cost{};
  };
  // Retraces the game with clocks that run fast. Returns nothing if the bot cannot notice that.
  std::optional<Hurried> hurry(const TestGame& game);

  const SuspectImports& suspects() const { return suspects_; }

 private:
  using Difference = sim::Retrace::Difference;
  struct Retraced {
    std::optional<Difference> difference;
    Duration cpu_time{};
    Duration cost{};  // including sleep and loading
  };

  void notice_readings(const TestGame& game);
  bool needs_more(int retraces, Duration spent) const;
  Retraced retrace_once(const TestGame& game, jail::FakeEnvironment fake_environment,
                        std::size_t batch_bytes = sim::Retrace::default_batch_bytes);
  Retraced retrace(const TestGame& game, jail::FakeEnvironment fake_environment);
  jail::HiddenInput::Set likely_input(const TestGame& game);
  sim::Fault explain(const TestGame& game, Difference difference);

  Launchers& launchers_;
  const jail::BotProgram& bot_;
  const TrialTerms& conditions_;
  SuspectImports suspects_;
  contest::Limits limits_;
  jail::FakeEnvironment latest_;
};

}  // namespace arena::admission
