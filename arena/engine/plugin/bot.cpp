#include "engine/plugin/bot.hpp"

#include <algorithm>
#include <utility>

#include "base/words.hpp"
#include "engine/plugin/verdict.hpp"

namespace arena::plugin {

bool BotDescription::plays(const std::string& game) const {
  return std::ranges::any_of(split(games, ','), [&](const std::string& name) {
    return trimmed(name) == "*" || lower_case(trimmed(name)) == lower_case(game);
  });
}

Bot::Bot(const std::string& path, const Surroundings& surroundings)
    : runtime_state_(surroundings),
      library_(std::in_place, (RuntimeState::Use(runtime_state_), path)),
      table_(library_->bot_table()),
      sets_vector_mode_(may_set_vector_mode(path)) {
  std::exchange(arithmetic_mode_, ArithmeticMode::current()).apply();
  if (table_.choose == nullptr && table_.give_orders == nullptr) {
    throw Refusal(Verdict::incompatible,
                  "It has no choose function.\nName one: ARENA_BOT(..., .choose = choose)");
  }
  if ((table_.flags & ~ARENA_OBSERVES_VIEW) != 0) {
    throw Refusal(Verdict::incompatible,
                  "It has a flag that this arena does not know.\nBuild it with this arena's SDK.");
  }
  if (copy_text(table_.games).empty()) {
    throw Refusal(
        Verdict::incompatible,
        "It does not say which games it plays.\nName them: ARENA_BOT(.games = \"*\", ...)");
  }
}

Bot::Bot(const std::function<arena_bot()>& load, const Surroundings& surroundings)
    : runtime_state_(surroundings),
      table_((RuntimeState::Use(runtime_state_), load())),
      sets_vector_mode_(false) {
  std::exchange(arithmetic_mode_, ArithmeticMode::current()).apply();
}

BotDescription Bot::description() const {
  return {copy_text(table_.games),
          copy_text(table_.summary),
          copy_parameters(table_.parameters, table_.parameter_count),
          std::max(table_.max_seats, 2),
          table_.choose != nullptr,
          table_.give_orders != nullptr};
}

}  // namespace arena::plugin
