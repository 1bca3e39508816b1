// Asks bots for their moves in the same positions. These come from scripted games, which go on
// whatever a bot answers, so one different move does not lead two bots into different games.
#pragma once

#include "engine/runner/plan.hpp"

namespace arena::classroom {

// A number for the bot's answer in each position, or `no_choice` if it gave none. A slow bot is
// asked only about the first positions.
using Choices = std::vector<std::uint32_t>;
constexpr std::uint32_t no_choice = 0;

class ChoiceSurvey {
 public:
  ChoiceSurvey(const plugin::Rules& rules, const contest::Limits& limits,
               const runner::Machine& machine)
      : rules_(rules), limits_(limits), machine_(machine) {}

  // Returns what an earlier survey found for the bot with that library, if it is in the cache.
  std::optional<Choices> recall(const Hash& library,
                                const std::vector<plugin::Assignment>& settings) const;
  // Returns each bot's choices, and keeps them in the cache.
  std::vector<Choices> ask(std::span<const referee::Contestant> bots,
                           const runner::Progress& progress) const;

 private:
  Hash key_of(const Hash& library, const std::vector<plugin::Assignment>& settings) const;
  Choices ask_one(jail::Launcher& launcher, const jail::BotProgram& bot) const;

  const plugin::Rules& rules_;
  contest::Limits limits_;
  const runner::Machine& machine_;
};

}  // namespace arena::classroom
