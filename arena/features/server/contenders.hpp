// Bots that are ready to play: the organiser's own, and the teams' uploads.
#pragma once

#include "engine/store/results.hpp"
#include "features/server/context.hpp"
#include "features/server/ledger.hpp"

namespace arena::server {

struct Contender {
  store::Entrant entrant;
  referee::Contestant contestant;
  UploadId upload = 0;  // 0 for a resident
};

struct Lineup {
  std::vector<Contender> contenders;
  std::vector<store::Finding> rejected;

  // Puts the contenders in the order of their names, and the results to `setup` with them.
  void enter(store::Results& results, store::Setup setup, const plugin::Rules& rules);
  std::vector<referee::Contestant> contestants() const;
};

// Those of the configuration: its folder, and house bots.
struct Residents {
  Lineup ladder;
  Lineup finals;
  std::vector<std::string> warnings;

  // Whatever its letter case, and even if it was rejected.
  bool has(std::string_view name) const;
};

// Those that `earlier` has admitted are not checked again. Throws InputError.
Residents admit_residents(const ServerContext& context, const store::Results& earlier,
                          const runner::Progress& progress);

// Loads uploads that have passed, by their teams' names, and adds them.
void add_uploads(Lineup& lineup, const std::map<std::string, UploadId>& uploads,
                 const ServerContext& context, const Ledger& ledger);

}  // namespace arena::server
