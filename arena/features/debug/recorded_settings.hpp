#pragma once

#include "common/cli/console.hpp"
#include "engine/admission/entry.hpp"
#include "engine/plugin/bot.hpp"
#include "engine/store/seat_record.hpp"

namespace arena::debug {

// Returns the bot's settings from the record, except for those that the user typed.
plugin::Settings recorded_settings(const store::SeatRecord& record, const admission::Entry& entry,
                                   const plugin::BotDescription& bot, const plugin::Rules& rules,
                                   cli::Console& console);

}  // namespace arena::debug
