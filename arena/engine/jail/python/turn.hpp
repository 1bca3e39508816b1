// The object `turn` that a Python bot is given. sdk/python/arena/__init__.pyi describes it. There
// is only one, which always shows the game for which the bot is being called.
#pragma once

#include <arena/bot.h>

#include "engine/jail/python/object.hpp"

namespace arena::jail::python {

// Keep one for as long as a call into the bot runs.
class BotCall {
 public:
  explicit BotCall(arena_turn* turn);
  BotCall(const BotCall&) = delete;
  BotCall& operator=(const BotCall&) = delete;
  ~BotCall();
};

// Raises RuntimeError outside of a BotCall.
arena_turn& current_turn();

const Object& turn_object();

// Adds the types Turn and Random.
void add_turn_types(const Object& module);

}  // namespace arena::jail::python
