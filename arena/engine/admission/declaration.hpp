// A bot is seated only in a game that it has declared: by name, number of seats and form of move.
#pragma once

#include <optional>

#include "engine/admission/entry.hpp"
#include "engine/plugin/bot.hpp"

namespace arena::admission {

// Returns a message for the bot's author, unless the bot plays that game.
std::optional<std::string> why_not_for(const plugin::BotDescription& bot,
                                       const plugin::Rules& rules, const Entry& entry);
// Throws Refusal with that message.
void require_game(const plugin::BotDescription& bot, const plugin::Rules& rules,
                  const Entry& entry);

}  // namespace arena::admission
