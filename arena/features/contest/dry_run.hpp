// What `arena run --dry-run` prints.
#pragma once

#include "engine/runner/enrolment.hpp"
#include "engine/runner/outlook.hpp"
#include "views/contest.hpp"

namespace arena::contests {

// The games that `arena run` would play before it has to wait for a result.
struct Preview {
  struct Pending {
    contest::Entrants entrants;
    std::int64_t games = 0;
  };

  std::filesystem::path file;
  store::Setup setup;
  std::vector<std::string> warnings;
  std::int64_t games_kept = 0;
  std::int64_t games_to_play = 0;
  std::vector<Pending> matches{};
  bool more_may_follow = false;
  runner::Economy economy{};
  Duration time_of_checks{};  // with compiling
  runner::Outlook outlook{};
};

// Checks the entrants and times a sample of their games, and writes nothing.
Preview preview_contest(const runner::Plan& plan, const runner::Destination& destination,
                        const runner::Machine& machine, const runner::Progress& progress);

std::string dry_run_text(const Preview& preview, const views::Palette& palette);
views::Json dry_run_json(const Preview& preview);

}  // namespace arena::contests
