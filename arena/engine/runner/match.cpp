#include "engine/runner/match.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "engine/contest/odd_games.hpp"
#include "engine/referee/trusted_play.hpp"
#include "engine/runner/checks_in_results.hpp"
#include "engine/runner/field.hpp"
#include "engine/runner/replay.hpp"
#include "engine/runner/shared_games.hpp"

namespace arena::runner {
namespace {

// Below this, finding out whether the bots can share a worker costs more than it saves.
constexpr std::int64_t fewest_games_worth_sharing = 16;

// A bot without a passed check plays solo, which is also the only way to time each move.
bool may_share_workers(const Plan& plan, const Machine& machine) {
  return plan.tournament.games >= fewest_games_worth_sharing && machine.pace.lanes > 1 &&
         !plan.log && !plan.trusted;
}

// Until sure, each batch adds a quarter, so little is played in vain.
std::int64_t end_of_next_batch(const Plan& plan, std::int64_t games) {
  const auto most = plan.tournament.games;
  if (!plan.margin) return most;
  return std::min(most,
                  games + std::max<std::int64_t>(contest::fewest_games_to_be_sure, games / 8 * 2));
}

// The candidates are in the order of their names.
std::vector<store::Entrant> sides_of(const std::vector<admission::Candidate>& candidates) {
  std::vector<store::Entrant> sides;
  for (const auto& candidate : candidates) {
    sides.push_back(entrant_of(candidate));
    if (candidate.entry.house) sides.back().role = contest::Role::house_bot;
  }
  return sides;
}

// Of an odd last game, as in a contest of these two.
contest::EntrantId last_starter(const store::Setup& setup) {
  if (setup.deals == contest::Deals::by_pair) return 0;
  return contest::OddGames(setup.draw()).starters(std::vector(1, contest::Pair{0, 1})).front();
}

void warn_of_fresh_processes(const std::vector<admission::Candidate>& candidates,
                             std::vector<std::string>& warnings) {
  for (const auto& candidate : candidates) {
    const auto& import = candidate.contestant.program.library->imports().with_state;
    if (!import) continue;
    warnings.push_back(fmt::format(
        "{} uses {}, through which one game might affect another. So each game had processes of "
        "its own, and --trusted made it no faster.",
        in_quotes(candidate.entry.name), *import));
    return;
  }
}

// The results file of a match.
class MatchFile {
 public:
  MatchFile(const std::filesystem::path& path, store::Setup setup,
            const std::vector<admission::Candidate>& candidates)
      : results_(path, store::Results::Access::write), setup_(std::move(setup)) {
    setup_.is_match = true;
    enter(candidates);
    results_.continue_with(setup_);
    if (results_.has_setup()) earlier_ = results_.setup();
    if (setup_.seed.empty()) setup_.seed = contest::draw_seed();
  }

  store::Results& results() { return results_; }
  const store::Setup& setup() const { return setup_; }

  void enter(const std::vector<admission::Candidate>& candidates) {
    setup_.field = sides_of(candidates);
  }

  void set_games(std::int64_t games, const referee::Terms& terms) {
    setup_.stages[0].games = games;
    adopt(results_, setup_, terms.rules, terms.contestants);
  }

  void finish(const referee::Terms& terms, MatchResult& result) {
    set_games(result.games, terms);
    results_.forget_checks_but_timeouts();
    if (earlier_) warn_of_other_stages(*earlier_, setup_, result.warnings);
  }

  std::vector<contest::Slot> missing_games(const contest::Match& match) const {
    return results_.missing_games({0, 0, {match}});
  }

  void score_stored(const contest::Match& match, const referee::Terms& terms, MatchScorer& scorer) {
    results_.for_each_game(match, true, [&](store::StoredGame& game) {
      game.record.rounds = replayed(setup_, terms.rules, terms.seed, game).rounds;
      scorer.add(std::move(game));
    });
  }

  void catch_sharing(contest::EntrantId entrant) {
    results_.catch_sharing(entrant);
    setup_ = results_.setup();
  }

 private:
  store::Results results_;
  store::Setup setup_;
  std::optional<store::Setup> earlier_;
};

// Gives the contestant that is caught sharing, if one is.
std::optional<contest::EntrantId> play_out(const Plan& plan, const referee::Terms& terms,
                                           contest::EntrantId starter, MatchScorer& scorer,
                                           std::optional<MatchFile>& file, const Machine& machine,
                                           const Progress& progress) {
  std::optional<referee::EarlySaving> early;
  if (file) early = early_saving_into(file->results(), true);
  while (scorer.games() < plan.tournament.games && !scorer.is_sure()) {
    const auto end = end_of_next_batch(plan, scorer.games());
    const auto batch = contest::match_of({0, 1}, static_cast<std::uint32_t>(scorer.games()),
                                         static_cast<std::uint32_t>(end - scorer.games()), starter);
    if (file) file->set_games(end, terms);
    // The file holds no logs, so for those its games are played again.
    const bool resumes = file && !plan.log;
    const auto slots = resumes ? file->missing_games(batch) : slots_of(batch);
    // Scoring stored games takes about as long as playing them. Unless they may settle the match,
    // that comes last, so that even a short run adds games.
    const bool scores_last = !plan.margin && std::ssize(slots) < end - scorer.games();
    if (resumes && !scores_last) file->score_stored(batch, terms, scorer);
    if (scorer.is_sure()) break;
    const auto keep = [&](std::vector<referee::PlayedGame> heat) {
      auto games = to_store(std::move(heat), true);
      if (file) file->results().add(games);
      if (scores_last) return;
      for (auto& game : games) scorer.add(std::move(game));
    };
    const auto report = [&](double done) {
      progress("Playing", static_cast<double>(end - std::ssize(slots)) + done,
               static_cast<double>(end));
    };
    if (plan.trusted) {
      referee::play_trusted_games(machine.jail, terms, slots, machine.pace.jobs, keep, report);
    } else if (const auto caught =
                   referee::play_games(machine.jail, terms, slots, pace_of(machine, progress), keep,
                                       report, {}, early ? &*early : nullptr)) {
      return caught;
    }
    if (scores_last) file->score_stored(batch, terms, scorer);
  }
  return std::nullopt;
}

}  // namespace

std::variant<MatchResult, CheckResult> play_match(const Plan& plan,
                                                  const std::filesystem::path& out,
                                                  const Machine& machine,
                                                  const Progress& progress) {
  const std::shared_ptr rules = machine.catalogue.load_rules(plan.game.value(), plan.game_settings);
  if (const auto objection = objection_to_duels(*rules, "--until-sure"); objection && plan.margin) {
    throw InputError(*objection);
  }
  const admission::TrialTerms trial{*rules, plan.limits};
  auto candidates =
      load_bots(named_entries(plan, machine.catalogue), plan, trial, machine, progress);
  if (candidates.at(0).fault || candidates.at(1).fault) return CheckResult{plan.limits, candidates};

  MatchResult blank{rules, plan.seed ? *plan.seed : contest::draw_seed(), out};
  blank.trusted = plan.trusted;
  blank.sides = {{{candidates[0].entry.name}, {candidates[1].entry.name}}};
  if (plan.margin) blank.conclusion = {*plan.margin};
  if (candidates[1].entry.name < candidates[0].entry.name) std::swap(candidates[0], candidates[1]);
  if (plan.trusted) warn_of_fresh_processes(candidates, blank.warnings);
  std::optional<MatchFile> file;
  if (!out.empty()) {
    blank.seed = file.emplace(out, setup_of(plan, *rules, machine), candidates).setup().seed;
    forget_wrongly_shared_games(file->results(),
                                std::array{candidates[0].contestant, candidates[1].contestant},
                                blank.warnings);
  }
  if (may_share_workers(plan, machine)) {
    std::optional<ChecksInResults> checks;
    if (file) {
      take_over_admissions(candidates, file->results(), file->setup());
      checks.emplace(file->setup(), [&](bool /*make*/) { return &file->results(); });
    }
    // This check only makes the match faster, so it is not worth a wait.
    check_loaded(candidates, plan, trial, without_waiting(machine), progress,
                 {.saved = checks ? &*checks : nullptr, .allows_undecided = true});
    if (file) file->enter(candidates);
  }

  const auto setup = file ? file->setup()
                          : store::Setup{.name = {},
                                         .seed = blank.seed,
                                         .game = store::facts_of(*rules, false),
                                         .limits = {},
                                         .stages = {},
                                         .field = sides_of(candidates)};
  std::array contestants = {candidates[0].contestant, candidates[1].contestant};
  const referee::Terms terms{*rules,
                             setup.dice(),
                             plan.limits,
                             {.moves = file.has_value(), .rounds = true, .journal = plan.log},
                             contestants};
  for (;;) {
    MatchScorer scorer(terms, blank, plan.tournament.games);
    const auto caught = play_out(plan, terms, last_starter(setup), scorer, file, machine, progress);
    if (!caught) {
      auto result = scorer.finish();
      if (file) file->finish(terms, result);
      return result;
    }
    contestants[*caught].profile->sharing = referee::Sharing::caught;
    if (file) file->catch_sharing(*caught);
  }
}

}  // namespace arena::runner
