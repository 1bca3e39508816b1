#pragma once

#include <arena/bot.h>

#include <string>

#include "engine/plugin/clock_readings.hpp"
#include "engine/plugin/history.hpp"
#include "engine/plugin/rules.hpp"

namespace arena::plugin {

// The information for a bot that is the same in all of its games.
struct BotContext {
  std::string game;
  arena_shape shape{};
  std::uint64_t view_size = 0;
  std::int64_t work_budget = 0;
  TimeLimits time_limits;
  Settings game_settings;
  Settings bot_settings;
  std::uint32_t game_flags = 0;
};

inline BotContext bot_context_of(const Rules& rules, const Settings& bot_settings,
                                 std::int64_t work_budget, TimeLimits time_limits) {
  return {rules.game().name(), rules.shape(),    rules.view_size(), work_budget,
          time_limits,         rules.settings(), bot_settings,      rules.table().flags};
}

// The same information, in the structures of the C ABI.
class AbiBotContext {
 public:
  // `rules` may be null unless Rules::lends_code.
  AbiBotContext(BotContext bot_context, const arena_game* rules,
                decltype(arena_turn::give_up) give_up);

  // Makes arena_is_logged return true in the games that begin after this call.
  void announce_log();

  const arena_shape& shape() const { return shape_; }
  std::uint32_t game_flags() const { return game_flags_; }
  // Returns the arena_turn for the start of a game. It points into this object.
  arena_turn turn_for(int seat, const arena_random& stream, const History& history) const;

 private:
  std::string game_;
  arena_shape shape_;
  std::uint32_t game_flags_;
  AbiSettings game_settings_;
  AbiSettings bot_settings_;
  arena_clock clock_;
  arena_turn turn_{};
};

}  // namespace arena::plugin
