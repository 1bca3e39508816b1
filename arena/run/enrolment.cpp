#include "run/enrolment.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "run/check.hpp"
#include "run/field.hpp"
#include "run/listing.hpp"
#include "run/stored_plugins.hpp"
#include "store/summary.hpp"

namespace arena::run {
namespace {

using admission::Candidate;

struct Entries {
  std::vector<admission::Entry> all;  // in the order of their names
  std::set<std::string> house;        // of a contest with a gauntlet
  std::set<std::string> in_folder;
};

std::vector<admission::Entry> shipped_bots_for(const std::string& game, const Venue& venue) {
  std::vector<admission::Entry> entries;
  for (const auto& bot : list_shipped(venue).bots) {
    if (!plugin::BotDescription{bot.games, {}, {}}.plays(game)) continue;
    entries.push_back(admission::entry_for(venue.catalogue, {bot.name, ""}));
  }
  return entries;
}

Entries gather_entries(const Plan& plan, const store::Setup& setup, const Destination& destination,
                       const Venue& venue) {
  std::vector<admission::Entry> entries;
  if (const auto& folder = plan.folder) {
    entries = admission::entries_in(folder->base / folder->text, folder->origin);
    std::erase_if(entries, [&](const auto& entry) {
      std::error_code not_there;
      return std::filesystem::equivalent(entry.path, destination.folder, not_there);
    });
  }
  const auto from_folder = std::ssize(entries);
  std::set<std::string> in_folder;
  for (const auto& entry : entries) in_folder.insert(entry.name);
  contest::check_size({}, from_folder + std::ssize(plan.bots));
  for (const auto& bot : plan.bots) entries.push_back(admission::entry_for(venue.catalogue, bot));
  admission::refuse_equal_names(entries);
  const bool has_gauntlet = contest::has_gauntlet(setup.stages);
  if (entries.empty() || (has_gauntlet && from_folder == 0)) {
    throw InputError(
        plan.folder ? plan.folder->origin : "",
        std::string("there are no entrants. Put bots (sources or .so files) into the folder that "
                    "--bots or [bots] folder names") +
            (has_gauntlet ? "." : ", or list some under [bots] house."));
  }
  if (has_gauntlet && plan.bots.empty()) {
    std::ranges::move(shipped_bots_for(setup.game.name, venue), std::back_inserter(entries));
    admission::number_equal_names(entries);
  }
  std::set<std::string> house;
  if (has_gauntlet) {
    for (const auto& entry : std::span(entries).subspan(from_folder)) house.insert(entry.name);
  }
  contest::check_size(setup.stages, std::ssize(entries), std::ssize(house));
  std::ranges::sort(entries, {}, &admission::Entry::name);
  return {entries, house, in_folder};
}

// For those that nobody asked for: their defaults need not fit every game.
void drop_unfit_house_bots(const Entries& entries, std::vector<Candidate>& candidates) {
  std::erase_if(candidates, [&](const Candidate& candidate) {
    return entries.house.contains(candidate.entry.name) && candidate.fault &&
           candidate.fault->verdict == sim::Verdict::incompatible;
  });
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

std::vector<std::string> warnings_on_entries(const Plan& plan,
                                             const std::vector<Candidate>& candidates,
                                             const Venue& venue) {
  std::vector<std::string> warnings;
  std::vector<std::string> stale;
  for (const auto& candidate : candidates) {
    if (candidate.entry.is_stale) stale.push_back(in_quotes(candidate.entry.name));
  }
  if (!stale.empty()) {
    warnings.push_back("a library plays instead of the source beside it, for " + listed(stale) +
                       ".\nRemove it to have the source compiled.");
  }
  if (const auto& folder = plan.folder) {
    if (const auto strays = admission::strays_in(folder->base / folder->text); !strays.empty()) {
      warnings.push_back("these are no entries, and are passed over: " + listed(strays) +
                         ".\nAn entry is a .c, .cpp, .rs or .so file, or a folder. Unpack or "
                         "rename any that is meant as one.");
    }
  }
  if (venue.jail.landlock() == 0 && std::ranges::any_of(candidates, [](const auto& candidate) {
        return candidate.recipe.has_value();
      })) {
    warnings.emplace_back(
        "without Landlock, a source can include any file that you may read, such as another "
        "entrant's.\n`arena doctor` says how to get it.");
  }
  return warnings;
}

// Their sources would be compiled into the game, which runs unjailed.
void refuse_game_among_entries(const Plan& plan, const Venue& venue) {
  const auto game = venue.catalogue.locate(admission::Kind::game, plan.game.value()).path;
  std::error_code not_there;
  if (plan.folder &&
      std::filesystem::equivalent(game, plan.folder->base / plan.folder->text, not_there)) {
    throw InputError(plan.folder->origin,
                     "the folder of bots is the game's folder too. Move the bots into a subfolder, "
                     "or name the game's file.");
  }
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
  const auto entries = gather_entries(plan, setup, destination, venue);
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
