#include "run/contest.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/words.hpp"
#include "run/check.hpp"
#include "store/results.hpp"

namespace arena::run {
namespace {

// A game's moves are one value in the database, which holds up to 10^9 bytes.
constexpr std::int64_t longest_recorded_game = 100'000'000;

std::vector<admission::Entry> gather_entries(const Plan& plan, const Destination& destination,
                                             const admission::Catalogue& catalogue) {
  std::vector<admission::Entry> entries;
  if (const auto& folder = plan.folder) {
    entries = admission::entries_in(folder->base / folder->text, folder->origin);
    std::erase_if(entries, [&](const auto& entry) {
      std::error_code not_there;
      return std::filesystem::equivalent(entry.path, destination.folder, not_there);
    });
  }
  contest::check_round_robin_size(std::ssize(entries) + std::ssize(plan.bots), plan.games);
  for (const auto& bot : plan.bots) entries.push_back(admission::entry_for(catalogue, bot));
  admission::refuse_equal_names(entries);
  if (entries.empty()) {
    throw InputError(plan.folder ? plan.folder->origin : "",
                     "there are no entrants. Put bots (.so files) into the folder that --bots or "
                     "[bots] folder names, or list some under [bots] house.");
  }
  std::ranges::sort(entries, {}, &admission::Entry::name);
  return entries;
}

// Each contest gets a file of its own, so that trying other settings never needs an --out.
std::filesystem::path usual_file_name(const store::ContestFacts& facts) {
  const auto mark = Hasher("file name")
                        .text(facts.name)
                        .text(facts.terms())
                        .text(facts.seed.value_or(""))
                        .finish();
  return facts.rules.game().name() + "-" + hex(mark).substr(0, 8) + ".db";
}

}  // namespace

ContestResult run_contest(const Plan& plan, const Destination& destination, const Venue& venue,
                          const Progress& progress) {
  ContestResult result{plan.name, venue.catalogue.load_rules(plan.game.value(), plan.game_settings),
                       plan.games};
  const auto& rules = *result.rules;
  if (plan.record_moves && rules.shape().max_turns > longest_recorded_game) {
    throw InputError(
        "a game can be longer than the " + counted(longest_recorded_game, "turn") +
        " that can be recorded. Shorten it, or set record = \"none\" under [tournament].");
  }
  const admission::TrialTerms trial{rules, plan.limits};
  auto candidates = admission::load_entries(
      venue.jail, gather_entries(plan, destination, venue.catalogue), trial, venue.pace.jobs);

  const store::ContestFacts facts{plan.name, plan.seed, rules, plan.limits, venue.jail.layers()};
  result.file =
      destination.file.empty() ? destination.folder / usual_file_name(facts) : destination.file;
  store::Results results(result.file, facts);

  check_loaded(candidates, plan, trial, venue, progress);
  std::vector<referee::Contestant> contestants;
  std::vector<std::string> names;
  for (const auto& candidate : candidates) {
    if (candidate.fault) continue;
    contestants.push_back(candidate.contestant);
    names.push_back(candidate.entry.name);
  }

  const auto schedule = contest::round_robin(names, plan.games);
  const referee::Terms terms{rules,
                             {results.seed(), rules.identity()},
                             plan.limits,
                             {.moves = plan.record_moves},
                             contestants};
  std::vector<bool> played_now(schedule.size());
  const auto keep = [&](const std::vector<referee::PlayedGame>& heat) {
    results.add(heat, plan.record_moves);
    for (const auto& game : heat) {
      played_now[std::ranges::lower_bound(schedule, game.slot) - schedule.begin()] = true;
    }
  };
  for (;;) {
    const auto missing = results.begin_run(candidates, schedule);
    const auto caught = referee::play_games(
        venue.jail, terms, missing, venue.pace, keep,
        [&](double done) { progress("Playing", done, static_cast<double>(missing.size())); });
    if (!caught) break;
    contestants[*caught].appetite->sharing = referee::Sharing::unsafe;
    results.forget_games_of(*caught);
  }
  result.games_played_now = std::count(played_now.begin(), played_now.end(), true);
  result.summary = results.summary();
  return result;
}

}  // namespace arena::run
