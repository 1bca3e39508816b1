#include "engine/plugin/briefing.hpp"

namespace arena::plugin {

AbiBriefing::AbiBriefing(Briefing briefing, const arena_game* rules,
                         decltype(arena_turn::give_up) give_up)
    : game_(std::move(briefing.game)),
      shape_(briefing.shape),
      game_settings_(std::move(briefing.game_settings)),
      bot_settings_(std::move(briefing.bot_settings)) {
  turn_.size = sizeof turn_;
  turn_.seats = seat_count;
  turn_.work_budget = briefing.work_budget;
  turn_.game = game_.c_str();
  turn_.game_settings = game_settings_.get();
  turn_.settings = bot_settings_.get();
  turn_.shape = &shape_;
  turn_.rules = rules;
  turn_.view_size = briefing.view_size;
  turn_.give_up = give_up;
  turn_.extension = [](arena_turn* /*turn*/, const char* /*name*/) -> const void* {
    return nullptr;
  };
}

void AbiBriefing::announce_log() {
  turn_.extension = [](arena_turn* /*turn*/, const char* name) -> const void* {
    return std::string_view(name) == ARENA_LOG_EXTENSION ? "" : nullptr;
  };
}

arena_turn AbiBriefing::turn_for(int seat, const arena_random& stream,
                                 const History& history) const {
  auto turn = turn_;
  turn.seat = seat;
  turn.random = stream;
  turn.history = history.seats();
  return turn;
}

}  // namespace arena::plugin
