#include "engine/runner/enrolment.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "engine/admission/fingerprint.hpp"
#include "engine/runner/check.hpp"
#include "engine/runner/checks_in_results.hpp"
#include "engine/runner/closed_field.hpp"
#include "engine/runner/contest_setup.hpp"
#include "engine/runner/entries.hpp"
#include "engine/runner/shard_secret.hpp"
#include "engine/runner/stored_plugins.hpp"

namespace arena::runner {
namespace {

using admission::Candidate;

void require_entrants(const Plan& plan, const store::Setup& setup, const Entries& entries) {
  const bool has_gauntlet = contest::has_gauntlet(setup.stages);
  if (has_gauntlet ? !entries.in_folder.empty() : !entries.all.empty()) return;
  throw InputError(plan.folder ? plan.folder->origin : "",
                   fmt::format("there are no entrants. Put bots (sources or .so files) into the "
                               "folder that --bots or [bots] folder names{}.",
                               has_gauntlet ? "" : ", or list some under [bots] house"));
}

// The hash is the same for all the shards of a contest.
Hasher hasher_of_contest(const char* purpose, store::Setup setup) {
  setup.shard.reset();
  return Hasher(purpose).text(setup.name).hash(setup.terms()).text(setup.seed);
}

// Each contest gets a file of its own, so that trying other settings never needs an --out.
std::filesystem::path usual_file_name(const store::Setup& setup) {
  const auto& shard = setup.shard;
  return fmt::format("{}-{:.8}{}.db", setup.game.name,
                     hex(hasher_of_contest("file name", setup).finish()),
                     shard ? fmt::format("-shard-{}-of-{}", shard->index, shard->count) : "");
}

// The seed depends on the bots' contents, so that a changed bot never gets deals that are known.
std::string seed_for_shards(const store::Setup& setup, const std::vector<Candidate>& candidates,
                            const Hash& secret) {
  auto hasher = hasher_of_contest("seed of shards", setup).hash(secret);
  for (const auto& candidate : candidates) {
    if (!candidate.contestant.program.library) continue;
    hasher.text(candidate.entry.name).hash(candidate.content());
  }
  return hex(hasher.finish());
}

// The contest goes on without an entrant that this machine cannot compile. But all results depend
// on the house bots, and all shards must have the same entrants.
void require_compilers(const std::vector<Candidate>& candidates, const Entries& entries,
                       const store::Setup& setup) {
  const auto is_entrant = [&](const auto& name) { return entries.in_folder.contains(name); };
  const bool has_others = std::ranges::any_of(setup.field, is_entrant, &store::Entrant::name);
  for (const auto& candidate : candidates) {
    const auto& name = candidate.entry.name;
    if (candidate.lacks_compiler() && (setup.shard || !has_others || !is_entrant(name))) {
      throw MachineError(
          fmt::format("{} cannot play. {}", in_quotes(name), candidate.fault->detail));
    }
  }
}

// An older arena may have begun a contest with stages that this one refuses.
bool has_these_stages(const std::filesystem::path& file, const store::Setup& setup) {
  const store::Results results(file, store::Results::Access::preview);
  return results.has_setup() && results.setup().stages == setup.stages;
}

void require_room_for_choice(const Plan& plan, const store::Setup& setup) {
  if (!plan.economy.is_wanted()) return;
  const char* flag = plan.economy.until_sure ? "--until-sure" : "--within";
  if (setup.shard)
    throw InputError(
        flag, "it chooses games by all results so far, which a shard lacks. Leave out --shard.");
  if (!contest::allows_choice(setup.stages)) {
    throw InputError(flag,
                     "it is for a contest that is one round robin or gauntlet. Add --format "
                     "round-robin, or leave it out and lower --games.");
  }
}

// A run that was interrupted goes on with the games that it had chosen.
void keep_chosen_games(const store::Setup& earlier, store::Setup& setup) {
  if (std::ranges::equal(earlier.field, setup.field, {}, &store::Entrant::name,
                         &store::Entrant::name))
    setup.chosen = earlier.chosen;
}

}  // namespace

Enrolment enrol(const Plan& plan, const Destination& destination, store::Results::Access access,
                const Machine& machine, const Progress& progress) {
  refuse_game_among_entries(plan, machine);
  Enrolment enrolment{machine.catalogue.load_rules(plan.game.value(), plan.game_settings)};
  const auto& rules = *enrolment.rules;
  auto setup = setup_of(plan, rules, machine);
  require_room_for_choice(plan, setup);
  if (setup.shard && pairs_by_results(setup.stages[0].format)) {
    throw InputError("--shard",
                     "each round of a Swiss or knockout waits for the one before, so it cannot be "
                     "split. Leave out --shard, or start with a round robin or gauntlet.");
  }
  const auto path =
      destination.file.empty() ? destination.folder / usual_file_name(setup) : destination.file;
  const auto objection = stages_error(rules, setup);
  if (objection && !has_these_stages(path, setup)) throw InputError(*objection);
  const admission::TrialTerms trial{rules, plan.limits};
  auto entries = gather_entries(plan, setup, destination.folder, machine);
  require_entrants(plan, setup, entries);
  // This comes before loading, so that a file that changes later is not mistaken for what played.
  for (auto& entry : entries.all)
    entry.fingerprint = admission::fingerprint_of(entry.paths(), compile::Wanted::bot);
  // A new file is made as late as possible, so that a mistake in the plan leaves no file behind.
  const auto open_results = [&](bool make) {
    std::error_code unreadable;
    if (!enrolment.results && (make || std::filesystem::exists(path, unreadable))) {
      auto opened = std::make_unique<store::Results>(path, access);
      opened->continue_with(setup);
      if (destination.on_open) destination.on_open(*opened);
      enrolment.results = std::move(opened);
    }
    return enrolment.results.get();
  };
  ChecksInResults checks(setup, open_results);
  admission::CheckOptions options{.saved = &checks, .allows_undecided = true};
  auto candidates = load_bots(entries.all, plan, trial, machine, progress, options);

  if (plan.bots.empty()) drop_incompatible_house_bots(entries, candidates);

  auto& results = *open_results(true);
  if (setup.seed.empty()) {
    setup.seed = setup.shard && access == store::Results::Access::write
                     ? seed_for_shards(setup, candidates, shard_secret_in(destination.folder))
                     : contest::draw_seed();
  }
  enrolment.warnings = warnings_on_entries(plan, candidates, machine);
  if (must_keep_field(results, setup)) {
    admission::require_decided(candidates);
    options.allows_undecided = false;
    keep_field(results.setup(), candidates, setup, enrolment.warnings);
    enrolment.contestants =
        stored_contestants(results, results.setup().field, rules, machine, plan.compiling.python);
  } else {
    reuse_passed_checks(candidates, results, setup);
  }
  check_loaded(candidates, plan, trial, machine, progress, options);
  if (setup.closed) refuse_late_entrants(results.setup(), candidates, enrolment.warnings);
  enrolment.undecided = admission::undecided_checks(candidates);
  for (const auto& candidate : candidates) {
    // Without its library, an undecided entry cannot be put into the field.
    if (candidate.is_undecided && !candidate.contestant.program.library) {
      throw jail::Undecided(enrolment.undecided);
    }
    if (entries.in_folder.contains(candidate.entry.name)) {
      setup.entry_reports.push_back(entry_report_of(candidate, setup.game, trial));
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
  require_compilers(candidates, entries, setup);
  std::ranges::sort(setup.entry_reports, {}, &store::EntryReport::name);
  setup.check_size();
  if (results.has_setup()) {
    if (plan.economy.is_wanted() && access == store::Results::Access::write)
      keep_chosen_games(results.setup(), setup);
    warn_of_other_stages(results.setup(), setup, enrolment.warnings);
    if (const auto warning = warning_on_python(results.setup(), enrolment.contestants))
      enrolment.warnings.push_back(*warning);
  }
  if (objection) enrolment.warnings.push_back(*objection);
  if (setup.deals == contest::Deals::by_pair) {
    enrolment.warnings.emplace_back(
        "an earlier arena began this results file, so each pair keeps dice of its own.\n"
        "To give all entrants the same, start afresh with another --out.");
  }
  store_setup(results, setup, rules, enrolment.contestants);
  if (access == store::Results::Access::write) {
    forget_wrongly_shared_games(results, enrolment.contestants, enrolment.warnings);
  }
  return enrolment;
}

}  // namespace arena::runner
