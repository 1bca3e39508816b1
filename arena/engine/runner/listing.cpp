#include "engine/runner/listing.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "engine/jail/jailed_player.hpp"

namespace arena::runner {

Listing list_shipped(const Machine& machine) {
  using admission::Kind;
  Listing listing;
  for (const auto& name : machine.catalogue.names(Kind::game)) {
    const auto rules = machine.catalogue.load_rules({name, ""});
    listing.games.push_back({name, rules->game().summary(), rules->game().parameters()});
    if (rules->table().move_name != nullptr) listing.games.back().moves = rules->move_names();
  }
  jail::Launcher launcher(machine.jail);
  for (const auto& name : machine.catalogue.names(Kind::bot)) {
    const auto library = std::make_shared<const plugin::Snapshot>(
        machine.catalogue.locate(Kind::bot, {name, ""}).path);
    const auto found = jail::describe(launcher, {library, {}}, {});
    if (const auto* fault = std::get_if<sim::Fault>(&found)) {
      throw MachineError(fmt::format("the house bot {} does not load. {}", name, fault->detail));
    }
    const auto& bot = std::get<plugin::BotDescription>(found);
    listing.bots.push_back({name, bot.summary, bot.parameters, bot.games});
  }
  return listing;
}

}  // namespace arena::runner
