#include "engine/admission/declaration.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "engine/plugin/verdict.hpp"

namespace arena::admission {

std::optional<std::string> why_not_for(const plugin::BotDescription& bot,
                                       const plugin::Rules& rules, const Entry& entry) {
  const auto& game = rules.game().name();
  const auto with_advice = [&](const std::string& problem, const std::string& advice) {
    return fmt::format("{}\n{}", problem,
                       entry.house ? "`arena list` shows which house bots play that." : advice);
  };
  if (!bot.plays(game)) {
    return with_advice(fmt::format("It plays {}, and the game is {}.", in_quotes(bot.games), game),
                       "If it can play that, add it to its games.");
  }
  if (rules.has(ARENA_ORDERS) && bot.has_give_orders == 0) {
    return with_advice(fmt::format("It picks single moves, and {} takes lists of orders.", game),
                       "Write give_orders in place of choose. `arena new` writes an example.");
  }
  if (!rules.has(ARENA_ORDERS) && bot.has_choose == 0) {
    return with_advice(fmt::format("It gives lists of orders, and {} takes single moves.", game),
                       "Write choose in place of give_orders.");
  }
  if (bot.max_seats >= rules.seats()) return std::nullopt;
  return with_advice(
      fmt::format("It plays with up to {} seats, and this game has {}.", bot.max_seats,
                  rules.seats()),
      fmt::format("If it can play that, say so. In C: `.max_seats = {0}` in ARENA_BOT. In C++: "
                  "`static constexpr int max_seats = {0};`. In Rust: `const MAX_SEATS: usize = "
                  "{0};`. In Python: `MAX_SEATS = {0}`.",
                  rules.seats()));
}

void require_game(const plugin::BotDescription& bot, const plugin::Rules& rules,
                  const Entry& entry) {
  if (const auto message = why_not_for(bot, rules, entry))
    throw plugin::Refusal(plugin::Verdict::incompatible, *message);
}

}  // namespace arena::admission
