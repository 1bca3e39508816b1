// The two places where a bot can be loaded before it plays: a worker, or for a trusted one the
// host.
#pragma once

#include <variant>

#include "engine/admission/test_games.hpp"
#include "engine/jail/jailed_player.hpp"
#include "engine/jail/trusted/bot_thread.hpp"

namespace arena::admission {

using Described = std::variant<plugin::BotDescription, sim::Fault>;

class JailedLoader {
 public:
  explicit JailedLoader(const jail::Jail& jail) : launcher_(jail) {}

  Described describe(const plugin::Snapshot& library, const TrialTerms& terms);
  // Has the bot created, and plays no move.
  std::optional<sim::Fault> fault_on_creation(const jail::BotProgram& bot, const TrialTerms& terms);

 private:
  jail::Launcher launcher_;
};

// These throw Refusal.
class TrustedLoader {
 public:
  static Described describe(const plugin::Snapshot& library, const TrialTerms& terms);
  static std::optional<sim::Fault> fault_on_creation(const jail::BotProgram& bot,
                                                     const TrialTerms& terms);

 private:
  trusted::DivertedOutput diverted_;
};

}  // namespace arena::admission
