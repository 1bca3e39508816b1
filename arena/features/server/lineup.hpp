// Loads the bots that play: those of the configuration, and the teams' uploads.
#pragma once

#include "engine/store/results.hpp"
#include "features/server/context.hpp"
#include "features/server/server_database.hpp"

namespace arena::server {

struct LoadedBot {
  store::Entrant entrant;
  referee::Contestant contestant;
  UploadId upload = 0;  // 0 for a bot of the configuration
};

struct Lineup {
  std::vector<LoadedBot> bots;
  std::vector<store::Finding> rejected;

  // Sorts the bots by name, and stores `setup` in the results with them as its entrants.
  void enter(store::Results& results, store::Setup setup, const plugin::Rules& rules);
  std::vector<referee::Contestant> contestants() const;
};

// The bots that the configuration names: those in its folder, and house bots.
struct ConfiguredBots {
  Lineup ladder;
  Lineup finals;
  std::vector<std::string> warnings;

  // Compares names by their name_key, and counts rejected bots too.
  bool has(std::string_view name) const;
};

// Loads and checks the bots. Those that `earlier` has admitted are not checked again. Throws
// InputError.
ConfiguredBots load_configured_bots(const ServerContext& context, const store::Results& earlier,
                                    const runner::Progress& progress);

// Adds copies of the game's usual house bots, which stand in for the teams in a rehearsal.
void add_stand_ins(ConfiguredBots& configured, const ServerContext& context,
                   const runner::Progress& progress);

// Loads uploads that have passed the check, and adds them to the lineup. The keys are team names.
// If Python has gone from the machine, this throws, unless the others can play without its bots.
void add_uploads(Lineup& lineup, const std::map<std::string, UploadId>& uploads,
                 const ServerContext& context, const ServerDatabase& database, bool needs_all);

}  // namespace arena::server
