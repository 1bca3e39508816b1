#include "run/enrolment.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "run/check.hpp"
#include "run/entries.hpp"
#include "run/field.hpp"
#include "run/stored_plugins.hpp"
#include "store/summary.hpp"

namespace arena::run {
namespace {

using admission::Candidate;

void require_entrants(const Plan& plan, const store::Setup& setup, const Entries& entries) {
  const bool has_gauntlet = contest::has_gauntlet(setup.stages);
  if (has_gauntlet ? !entries.in_folder.empty() : !entries.all.empty()) return;
  throw InputError(
      plan.folder ? plan.folder->origin : "",
      std::string("there are no entrants. Put bots (sources or .so files) into the folder that "
                  "--bots or [bots] folder names") +
          (has_gauntlet ? "." : ", or list some under [bots] house."));
}

// The same for all of a contest's shards.
Hasher hasher_of_contest(const char* purpose, store::Setup setup) {
  setup.shard.reset();
  return Hasher(purpose).text(setup.name).hash(setup.terms()).text(setup.seed);
}

// Each contest gets a file of its own, so that trying other settings never needs an --out.
std::filesystem::path usual_file_name(const store::Setup& setup) {
  auto name =
      setup.game.name + "-" + hex(hasher_of_contest("file name", setup).finish()).substr(0, 8);
  if (const auto& shard = setup.shard) {
    name += "-shard-" + std::to_string(shard->index) + "-of-" + std::to_string(shard->count);
  }
  return name + ".db";
}

// Shards cannot talk, so they take their seed from all the bots' bytes, which no entrant knows.
std::string seed_for_shards(const store::Setup& setup, const std::vector<Candidate>& candidates) {
  auto hasher = hasher_of_contest("seed of shards", setup);
  for (const auto& candidate : candidates) {
    if (!candidate.contestant.program.library) continue;
    hasher.text(candidate.entry.name).hash(candidate.content());
  }
  return hex(hasher.finish());
}

bool must_keep_field(const store::Results& results, const store::Setup& setup) {
  if (!results.has_setup() || results.setup().game.edition() != setup.game.edition() ||
      !store::is_field_closed(results)) {
    return false;
  }
  if (has_gauntlet(setup.stages) != has_gauntlet(results.setup().stages)) {
    throw InputError(printable(results.path().string()),
                     "a Swiss or knockout stage has fixed its entrants and house bots, so a "
                     "gauntlet cannot be added or removed. Choose another --out.");
  }
  return true;
}

// Gives the warnings.
std::vector<std::string> keep_field(const store::Setup& earlier,
                                    const std::vector<Candidate>& candidates, store::Setup& setup) {
  setup.field = earlier.field;
  setup.rejected = earlier.rejected;
  setup.dossiers = earlier.dossiers;
  setup.annex = earlier.annex;
  setup.closed = true;
  std::vector<std::string> late;
  std::vector<std::string> changed;
  std::set<std::string> present;
  for (const auto& candidate : candidates) {
    const auto& name = candidate.entry.name;
    present.insert(name);
    if (const auto* known = earlier.entrant_named(name)) {
      const bool same =
          !candidate.fault && entrant_of(candidate).key(setup.game) == known->key(setup.game);
      if (!same) changed.push_back(in_quotes(name));
    } else if (std::ranges::count(earlier.rejected, name, &store::Finding::name) == 0) {
      late.push_back(in_quotes(name));
    }
  }
  std::vector<std::string> removed;
  for (auto& entrant : setup.field) {
    entrant.withdrawn = !entrant.house && !present.contains(entrant.name);
    if (entrant.withdrawn) removed.push_back(in_quotes(entrant.name));
  }
  std::vector<std::string> warnings;
  const auto warn = [&](const std::vector<std::string>& names, const std::string& fate) {
    if (names.empty()) return;
    warnings.push_back("a Swiss or knockout stage has begun, and its entrants are fixed. " + fate +
                       listed(names) + ".\nTo start afresh, choose another --out.");
  };
  warn(late, "Too late: ");
  warn(removed, "Playing on, but left out of the standings while they are missing: ");
  warn(changed, "Playing as they were then: ");
  return warnings;
}

}  // namespace

Enrolment enrol(const Plan& plan, const Destination& destination, store::Results::Access access,
                const Venue& venue, const Progress& progress) {
  refuse_game_among_entries(plan, venue);
  Enrolment enrolment{venue.catalogue.load_rules(plan.game.value(), plan.game_settings)};
  const auto& rules = *enrolment.rules;
  auto setup = setup_of(plan, rules, venue);
  setup.annex = plan.annex;
  if (setup.shard && pairs_by_results(setup.stages[0].format)) {
    throw InputError("--shard",
                     "each round of a Swiss or knockout waits for the one before, so it cannot be "
                     "split. Leave out --shard, or start with a round robin or gauntlet.");
  }
  const admission::TrialTerms trial{rules, plan.limits};
  const auto entries = gather_entries(plan, setup, destination.folder, venue);
  require_entrants(plan, setup, entries);
  auto candidates = load_bots(entries.all, plan, trial, venue, progress);

  if (plan.bots.empty()) drop_unfit_house_bots(entries, candidates);

  enrolment.results = std::make_unique<store::Results>(
      destination.file.empty() ? destination.folder / usual_file_name(setup) : destination.file,
      access);
  auto& results = *enrolment.results;
  results.continue_with(setup);
  if (setup.seed.empty()) {
    setup.seed = setup.shard ? seed_for_shards(setup, candidates) : contest::draw_seed();
  }
  enrolment.warnings = warnings_on_entries(plan, candidates, venue);
  if (must_keep_field(results, setup)) {
    std::ranges::move(keep_field(results.setup(), candidates, setup),
                      std::back_inserter(enrolment.warnings));
    candidates.clear();
    enrolment.contestants = stored_contestants(results, results.setup().field, rules, venue);
  } else {
    take_over_admissions(candidates, results, setup);
    check_loaded(candidates, plan, trial, venue, progress);
  }
  for (const auto& candidate : candidates) {
    if (entries.in_folder.contains(candidate.entry.name)) {
      setup.dossiers.push_back(dossier_of(candidate, setup.game, trial));
    }
    if (candidate.fault) {
      setup.rejected.push_back(store::finding_of(candidate.entry.name, *candidate.fault));
      continue;
    }
    setup.field.push_back(entrant_of(candidate));
    setup.field.back().house = entries.house.contains(candidate.entry.name);
    setup.field.back().role = entries.role_of(candidate.entry.name);
    enrolment.contestants.push_back(candidate.contestant);
  }
  setup.check_size();
  if (results.has_setup()) warn_of_other_stages(results.setup(), setup, enrolment.warnings);
  if (std::ranges::any_of(setup.stages, contest::pairs_by_results, &contest::Stage::format)) {
    warn_of_own_payoffs(rules, enrolment.warnings);
  }
  adopt(results, setup, rules, enrolment.contestants);
  return enrolment;
}

}  // namespace arena::run
