#include "engine/plugin/bot_context.hpp"

namespace arena::plugin {

AbiBotContext::AbiBotContext(BotContext bot_context, const arena_game* rules,
                             decltype(arena_turn::give_up) give_up)
    : game_(std::move(bot_context.game)),
      shape_(bot_context.shape),
      game_settings_(std::move(bot_context.game_settings)),
      bot_settings_(std::move(bot_context.bot_settings)) {
  turn_.size = sizeof turn_;
  turn_.seats = seat_count;
  turn_.work_budget = bot_context.work_budget;
  turn_.game = game_.c_str();
  turn_.game_settings = game_settings_.get();
  turn_.settings = bot_settings_.get();
  turn_.shape = &shape_;
  turn_.rules = rules;
  turn_.view_size = bot_context.view_size;
  turn_.give_up = give_up;
  turn_.extension = [](arena_turn* /*turn*/, const char* /*name*/) -> const void* {
    return nullptr;
  };
}

void AbiBotContext::announce_log() {
  turn_.extension = [](arena_turn* /*turn*/, const char* name) -> const void* {
    return std::string_view(name) == ARENA_LOG_EXTENSION ? "" : nullptr;
  };
}

arena_turn AbiBotContext::turn_for(int seat, const arena_random& stream,
                                   const History& history) const {
  auto turn = turn_;
  turn.seat = seat;
  turn.random = stream;
  turn.history = history.seats();
  return turn;
}

}  // namespace arena::plugin
