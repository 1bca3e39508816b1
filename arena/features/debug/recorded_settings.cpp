#include "features/debug/recorded_settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"

namespace arena::debug {

plugin::Settings recorded_settings(const store::SeatRecord& record, const admission::Entry& entry,
                                   const plugin::BotDescription& bot, const plugin::Rules& rules,
                                   cli::Console& console) {
  std::vector<plugin::Assignment> assignments;
  for (const auto& [key, value, origin, if_unknown] : record.bot_settings) {
    if (std::ranges::count(entry.assignments, key, &plugin::Assignment::key) > 0) continue;
    if (std::ranges::count(bot.parameters, key, &plugin::Parameter::name) > 0) {
      assignments.push_back({key, value, "the record's parameter"});
    } else {
      console.warn(
          {fmt::format("the bot no longer has the record's parameter {}.", in_quotes(key))});
    }
  }
  assignments.insert(assignments.end(), entry.assignments.begin(), entry.assignments.end());
  return plugin::assign(bot.parameters, assignments, rules.move_names());
}

}  // namespace arena::debug
