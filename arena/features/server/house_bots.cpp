#include "features/server/house_bots.hpp"

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "engine/runner/check.hpp"
#include "features/server/http.hpp"

namespace arena::server {

HouseBots::HouseBots(const ServerContext& context, const Lineup& configured) {
  for (const auto& candidate :
       runner::load_bots(context.usual_house_bots(), context.plan,
                         {*context.rules, context.plan.limits}, context.machine)) {
    if (!candidate.fault) add(candidate.contestant);
  }
  for (const auto& bot : configured.bots) {
    if (bot.entrant.role == contest::Role::house_bot) add(bot.contestant);
  }
}

void HouseBots::add(const referee::Contestant& bot) {
  if (programs_.insert_or_assign(bot.name, bot.program).second) names_.push_back(bot.name);
}

const jail::BotProgram& HouseBots::named(const std::string& name) const {
  if (const auto found = programs_.find(name); found != programs_.end()) return found->second;
  throw HttpError(404, fmt::format("No house bot is named {}. Choose another.", in_quotes(name)));
}

}  // namespace arena::server
