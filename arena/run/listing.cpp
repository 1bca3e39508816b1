#include "run/listing.hpp"

#include "base/error.hpp"
#include "sandbox/jailed_player.hpp"

namespace arena::run {

Listing list_shipped(const Venue& venue) {
  using admission::Kind;
  Listing listing;
  for (const auto& name : venue.catalogue.names(Kind::game)) {
    const auto rules = venue.catalogue.load_rules({name, ""});
    listing.games.push_back({name, rules->game().summary(), rules->game().parameters()});
    if (rules->table().move_name != nullptr) listing.games.back().moves = rules->move_names();
  }
  sandbox::Launcher launcher(venue.jail);
  for (const auto& name : venue.catalogue.names(Kind::bot)) {
    const plugin::Snapshot library(venue.catalogue.locate(Kind::bot, {name, ""}).path);
    const auto found = sandbox::describe(launcher, library, {});
    if (const auto* fault = std::get_if<sim::Fault>(&found)) {
      throw MachineError("the house bot " + name + " does not load. " + fault->detail);
    }
    const auto& bot = std::get<plugin::BotDescription>(found);
    listing.bots.push_back({name, bot.summary, bot.parameters, bot.games});
  }
  return listing;
}

}  // namespace arena::run
