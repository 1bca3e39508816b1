#include "engine/runner/match.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/runner/checks_in_results.hpp"
#include "engine/runner/contest_setup.hpp"
#include "engine/runner/play_loop.hpp"
#include "engine/runner/replay.hpp"

namespace arena::runner {
namespace {

using admission::Candidate;

// With fewer games, checking whether the bots can share a worker costs more time than it saves.
constexpr std::int64_t min_games_worth_sharing = 16;

// A bot that has not been checked plays solo. A log needs that, to time each move.
bool may_share_workers(const MatchPlan& plan, const Machine& machine) {
  return plan.tournament.games >= min_games_worth_sharing && machine.parallelism.lanes > 1 &&
         !plan.log && !plan.trusted;
}

// With --until-sure, each batch adds a quarter to the games so far, so that few are wasted.
std::int64_t end_of_next_batch(const MatchPlan& plan, std::int64_t games) {
  const auto max_games = plan.tournament.games;
  if (!plan.margin) return max_games;
  return std::min(max_games,
                  games + std::max<std::int64_t>(contest::min_games_to_be_sure, games / 8 * 2));
}

void require_bot_for_each_seat(const MatchPlan& plan, const plugin::Rules& rules) {
  const auto bots = std::ssize(plan.bots);
  if (bots == rules.seats()) return;
  const bool can_change = std::ranges::count(rules.settings(), "seats", &plugin::Value::name) > 0;
  throw InputError(fmt::format("{} has {}, and you named {}. Name one bot for each seat{}.",
                               printable(rules.text()), counted(rules.seats(), "seat"),
                               counted(bots, "bot"),
                               can_change ? fmt::format(", or add --set seats={}", bots) : ""));
}

std::vector<Candidate> load_match_bots(const MatchPlan& plan, const admission::TrialTerms& trial,
                                       const Machine& machine, const Progress& progress) {
  const auto entries = named_entries(plan, machine.catalogue);
  if (!plan.trusted) return load_bots(entries, plan, trial, machine, progress);
  return admission::load_entries(
      machine.jail, machine.compiler(compiling_for(plan, trial.rules, machine.catalogue)), entries,
      trial, {}, [](double) {}, {.trusts_bots = true});
}

std::vector<store::Entrant> field_of(const std::vector<Candidate>& candidates) {
  std::vector<store::Entrant> field;
  for (const auto& candidate : candidates) {
    field.push_back(entrant_of(candidate));
    if (candidate.entry.house) field.back().role = contest::Role::house_bot;
  }
  return field;
}

std::vector<referee::Contestant> contestants_of(const std::vector<Candidate>& candidates) {
  std::vector<referee::Contestant> contestants;
  contestants.reserve(candidates.size());
  for (const auto& candidate : candidates) contestants.push_back(candidate.contestant);
  return contestants;
}

store::Setup setup_of_match(MatchPlan plan, const plugin::Rules& rules,
                            const std::vector<Candidate>& candidates, const Machine& machine) {
  plan.record_moves = !plan.out.empty();
  auto setup = setup_of(plan, rules, machine);
  setup.is_match = true;
  if (plan.trusted) setup.jail_layers = store::no_jail;
  setup.field = field_of(candidates);
  return setup;
}

void warn_of_fresh_processes(const std::vector<Candidate>& candidates,
                             std::vector<std::string>& warnings) {
  for (const auto& candidate : candidates) {
    const auto& import = candidate.contestant.program.library->imports().stateful_import;
    if (!candidate.contestant.needs_own_process()) continue;
    warnings.push_back(fmt::format(
        "{} {}. So each game had processes of its own, and --trusted made it no faster.",
        in_quotes(candidate.entry.name),
        import ? fmt::format("uses {}, through which one game might affect another", *import)
               : "has data files"));
    return;
  }
}

// A match that stops early must not leave a file that looks unfinished, so its length is stored.
void store_match_length(store::Results& results, std::int64_t games) {
  auto setup = results.setup();
  setup.stages[0].games = games;
  results.set_setup(std::move(setup), {});
}

// The file does not hold the statistics of rounds, so each game is replayed to get them.
void score_stored_games(const store::Results& results, const contest::Match& batch,
                        const referee::Terms& terms, MatchScorer& scorer) {
  results.for_each_game(batch, true, [&](store::StoredGame& game) {
    game.record.rounds = replayed(results.setup(), terms.rules, terms.seed, game).rounds;
    scorer.add(std::move(game));
  });
}

// `results` is null for a match without a file.
void play_next_batch(const MatchPlan& plan, const referee::Terms& terms, store::Results* results,
                     PlayLoop& loop, MatchScorer& scorer) {
  const auto end = end_of_next_batch(plan, scorer.games());
  const auto batch = scorer.match().part(static_cast<std::uint32_t>(scorer.games()),
                                         static_cast<std::uint32_t>(end));
  if (results != nullptr) store_match_length(*results, end);
  // The file holds no logs, so with --log its games are played again.
  const auto slots = plan.log ? slots_of(batch) : loop.missing_games({.matches = {batch}});
  const bool has_stored_games = slots.size() < batch.games();
  // Scoring stored games takes about as long as playing them. Unless they may decide the match,
  // it comes last, so that even a run that is interrupted soon has added games.
  const bool scores_last = has_stored_games && !plan.margin;
  if (has_stored_games && !scores_last) score_stored_games(*results, batch, terms, scorer);
  if (scorer.is_sure()) return;
  const auto score = [&](std::vector<store::StoredGame> games) {
    if (scores_last) return;
    for (auto& game : games) scorer.add(std::move(game));
  };
  loop.play(slots, {.on_games = score, .games_before = end - std::ssize(slots)});
  if (scores_last) score_stored_games(*results, batch, terms, scorer);
}

}  // namespace

std::variant<MatchResult, CheckResult> play_match(MatchPlan plan, const Machine& machine,
                                                  const Progress& progress,
                                                  const OutlookListener& on_outlook) {
  const std::shared_ptr rules = machine.catalogue.load_rules(plan.game.value(), plan.game_settings);
  require_bot_for_each_seat(plan, *rules);
  if (!plan.has_chosen_length)
    plan.tournament.games = contest::games_per_table(plan.tournament.games, rules->seats());
  if (const auto objection = head_to_head_error(*rules, "--until-sure"); objection && plan.margin) {
    throw InputError(*objection);
  }
  const admission::TrialTerms trial{*rules, plan.limits};
  auto candidates = load_match_bots(plan, trial, machine, progress);
  if (std::ranges::any_of(candidates, [](const auto& one) { return one.fault.has_value(); })) {
    return CheckResult{plan.limits, candidates};
  }

  MatchResult blank{.rules = rules, .seed = {}, .file = plan.out, .trusted = plan.trusted};
  for (const auto& candidate : candidates) blank.sides.push_back({candidate.entry.name});
  if (plan.margin) blank.conclusion = {*plan.margin};
  std::ranges::sort(candidates, {}, [](const auto& one) { return one.entry.name; });
  if (plan.trusted) warn_of_fresh_processes(candidates, blank.warnings);

  auto setup = setup_of_match(plan, *rules, candidates, machine);
  std::unique_ptr<store::Results> results;
  std::optional<store::Setup> earlier;
  if (!plan.out.empty()) {
    results = std::make_unique<store::Results>(plan.out, store::Results::Access::write);
    results->continue_with(setup);
    if (results->has_setup()) earlier = results->setup();
    forget_wrongly_shared_games(*results, contestants_of(candidates), blank.warnings);
  }
  if (setup.seed.empty()) setup.seed = contest::draw_seed();
  blank.seed = setup.seed;
  if (may_share_workers(plan, machine)) {
    if (results) reuse_passed_checks(candidates, *results, setup);
    ChecksInResults checks(setup, [&](bool /*create*/) { return results.get(); });
    // This check only makes the match faster, so it is not worth waiting for a quiet machine.
    check_loaded(candidates, plan, trial, without_waiting(machine), progress,
                 {.saved = results ? &checks : nullptr, .allows_undecided = true});
    // A match between two copies of a bot is meant to be played out.
    for (auto& candidate : candidates) candidate.contestant.likeness.reset();
    setup.field = field_of(candidates);
  }

  const auto contestants = contestants_of(candidates);
  if (results) store_setup(*results, setup, *rules, contestants);
  const sim::Recording recording{.moves = results != nullptr, .rounds = true, .journal = plan.log};
  const referee::Terms terms{*rules, setup.make_seed(), plan.limits, recording, contestants};
  const auto match = setup.first_round().matches.at(0);
  PlayLoop loop(terms, results.get(), machine, progress, {.trusted = plan.trusted});
  const auto repeats = [&](contest::EntrantId id) { return repeats_itself(terms, id); };
  if (!plan.margin && std::ranges::all_of(match.entrants, repeats)) {
    const auto outlook = outlook_of(loop, setup, loop.missing_games({.matches = {match}}), 0);
    if (outlook.copies > 0) on_outlook(setup, outlook);
  }
  auto result = loop.run([&] {
    MatchScorer scorer(terms, blank, match);
    while (!scorer.is_over()) play_next_batch(plan, terms, results.get(), loop, scorer);
    return scorer.finish();
  });

  if (results) {
    store_match_length(*results, result.games);
    results->forget_checks_but_timeouts();
    if (earlier) warn_of_other_stages(*earlier, results->setup(), result.warnings);
  }
  return result;
}

}  // namespace arena::runner
