#include "engine/plugin/bot_context.hpp"

#include "engine/plugin/runtime_state.hpp"

namespace arena::plugin {
namespace {

std::int64_t in_microseconds(Duration time) { return time / std::chrono::microseconds(1); }

arena_clock abi_clock_for(const TimeLimits& limits) {
  const auto time_left = [](arena_turn* /*turn*/) {
    return in_microseconds(RuntimeState::current().surroundings().time_left());
  };
  return {sizeof(arena_clock), in_microseconds(limits.move), in_microseconds(limits.first_move),
          in_microseconds(limits.game), time_left};
}

}  // namespace

AbiBotContext::AbiBotContext(BotContext bot_context, const arena_game* rules,
                             decltype(arena_turn::give_up) give_up)
    : game_(std::move(bot_context.game)),
      shape_(bot_context.shape),
      game_flags_(bot_context.game_flags),
      game_settings_(std::move(bot_context.game_settings)),
      bot_settings_(std::move(bot_context.bot_settings)),
      clock_(abi_clock_for(bot_context.time_limits)) {
  turn_.size = sizeof turn_;
  turn_.seats = shape_.seats;
  turn_.work_budget = bot_context.work_budget;
  turn_.game = game_.c_str();
  turn_.game_settings = game_settings_.get();
  turn_.settings = bot_settings_.get();
  turn_.shape = &shape_;
  if ((game_flags_ & ARENA_OPEN_INFORMATION) != 0) turn_.rules = rules;
  if ((game_flags_ & ARENA_ORDERS) != 0) turn_.random_orders = rules->random_orders;
  turn_.view_size = bot_context.view_size;
  turn_.give_up = give_up;
  turn_.clock = &clock_;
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
