#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/plugin/library.hpp"
#include "engine/plugin/parameters.hpp"
#include "engine/plugin/runtime_state.hpp"
#include "engine/plugin/thread_state.hpp"

namespace arena::plugin {

// What a bot says about itself.
struct BotDescription {
  std::string games;
  std::string summary;
  std::vector<Parameter> parameters;
  std::int32_t max_seats = 2;
  std::uint8_t has_choose = 1;  // these two are not bool, because a worker may send any byte
  std::uint8_t has_give_orders = 0;

  bool plays(const std::string& game) const;
};

// A bot plugin that is loaded into this process. The process is a worker, unless the user trusts
// the bot.
class Bot {
 public:
  // Throws Refusal. The bot's global constructors run in these surroundings, and its seats go on
  // from there.
  Bot(const std::string& path, const Surroundings& surroundings);
  // For a bot that is no library. `load` runs in these surroundings, and returns its table.
  Bot(const std::function<arena_bot()>& load, const Surroundings& surroundings);

  const arena_bot& table() const { return table_; }
  BotDescription description() const;
  // These two are as the bot's global constructors left them. For example, a library that was
  // built with -Ofast changes the arithmetic mode.
  const RuntimeState& runtime_state() const { return runtime_state_; }
  ArithmeticMode arithmetic_mode() const { return arithmetic_mode_; }
  bool sets_vector_mode() const { return sets_vector_mode_; }
  // If this is true, the bot as it is loaded can play only the game whose stream it was given.
  bool was_seeded_on_loading() const { return runtime_state_.surroundings().is_used(); }

 private:
  RuntimeState runtime_state_;
  ArithmeticMode arithmetic_mode_ = ArithmeticMode::current();
  std::optional<Library> library_;
  arena_bot table_;
  bool sets_vector_mode_;
};

}  // namespace arena::plugin
