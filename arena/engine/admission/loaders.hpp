// The two ways to load a bot before it plays: in a worker, or in the host if the bot is trusted.
#pragma once

#include <variant>

#include "engine/admission/test_games.hpp"
#include "engine/jail/jailed_player.hpp"
#include "engine/jail/trusted/bot_thread.hpp"

namespace arena::admission {

using DescriptionOrFault = std::variant<plugin::BotDescription, sim::Fault>;

class JailedLoader {
 public:
  explicit JailedLoader(const jail::Jail& jail) : launcher_(jail) {}

  DescriptionOrFault describe(const plugin::Snapshot& library, const TrialTerms& conditions);
  // Creates the bot without playing a move, and returns its fault if that fails.
  std::optional<sim::Fault> fault_on_creation(const jail::BotProgram& bot,
                                              const TrialTerms& conditions);

 private:
  jail::Launcher launcher_;
};

// These throw Refusal.
class TrustedLoader {
 public:
  static DescriptionOrFault describe(const plugin::Snapshot& library, const TrialTerms& conditions);
  static std::optional<sim::Fault> fault_on_creation(const jail::BotProgram& bot,
                                                     const TrialTerms& conditions);

 private:
  trusted::DivertedOutput diverted_;
};

}  // namespace arena::admission
