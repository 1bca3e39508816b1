#include "engine/runner/contest.hpp"

#include <algorithm>

#include "engine/runner/chosen_play.hpp"

namespace arena::runner {
namespace {

using Access = store::Results::Access;

constexpr std::int64_t games_that_take_a_while = 100'000;  // to read

// Plays the games that are needed whether or not the undecided entrants pass their check. Those are
// the other entrants' games in a first stage with fixed pairs. Returns their number.
std::int64_t play_beside_undecided(const Enrolment& enrolment, bool record_moves,
                                   const Machine& machine, const Progress& progress) {
  auto& results = *enrolment.results;
  if (pairs_by_results(results.setup().stages[0].format)) return 0;
  const auto is_undecided = [&](contest::EntrantId id) {
    return !enrolment.contestants[id].profile;
  };
  PlayLoop loop(results, *enrolment.rules, enrolment.contestants, record_moves, machine, progress);
  auto slots = loop.missing_games(results.setup().first_round());
  std::erase_if(slots,
                [&](const auto& slot) { return std::ranges::any_of(slot.entrants, is_undecided); });
  try {
    loop.play(slots);
  } catch (const CaughtSharing&) {
    // The remaining games are played with the rest of the contest.
  } catch (const referee::UndecidedGames&) {
    // The undecided games are played with the rest of the contest too.
  }
  return loop.games_played();
}

// Plays round after round, and counts the games of the whole contest in the progress.
ContestResult play_rounds(store::Results& results, PlayLoop& loop, const Progress& progress,
                          const store::RoundVisitor& before_round, OutlookListener on_outlook) {
  const auto& setup = results.setup();
  auto summary = loop.run([&] {
    std::int64_t scheduled = 0;
    return store::summarise(results, [&](const contest::Round& round) {
      if (before_round) before_round(round);
      for (const auto& match : round.matches) scheduled += match.games();
      auto slots = loop.missing_games(round);
      const auto after = setup.games_after(scheduled);
      if (on_outlook && !slots.empty()) {
        if (may_take_long(loop, slots, after)) {
          play_sample(loop, slots);
          slots = loop.missing_games(round);
        }
        std::exchange(on_outlook, {})(setup, outlook_of(loop, setup, slots, after));
      }
      loop.play(slots, {.games_before = setup.shard ? 0 : scheduled - std::ssize(slots),
                        .games_after = after});
      if (after == 0 && scheduled > games_that_take_a_while)
        progress({"Ranking", 0, static_cast<double>(scheduled)});
    });
  });
  return {results.path(), std::move(summary), loop.games_played()};
}

}  // namespace

ContestResult run_contest(const Plan& plan, const Destination& destination, const Machine& machine,
                          const Progress& progress, const OutlookListener& on_outlook) {
  // First play all that can be played without waiting for a quiet machine.
  const auto impatient = without_waiting(machine);
  std::optional<Enrolment> enrolment;
  std::optional<std::vector<std::string>> warnings;
  std::int64_t played_meanwhile = 0;
  try {
    enrolment = enrol(plan, destination, Access::write, impatient, progress);
    warnings = enrolment->warnings;
  } catch (const jail::Undecided&) {
    // Nothing can be played yet.
  }
  if (enrolment && !enrolment->undecided.empty()) {
    if (!plan.economy.is_wanted())
      played_meanwhile = play_beside_undecided(*enrolment, plan.record_moves, impatient, progress);
    enrolment.reset();
  }
  if (!enrolment) enrolment = enrol(plan, destination, Access::write, machine, progress);
  if (!enrolment->undecided.empty()) throw jail::Undecided(enrolment->undecided);
  auto& results = *enrolment->results;
  PlayLoop loop(results, *enrolment->rules, enrolment->contestants, plan.record_moves, machine,
                progress);
  if (plan.economy.is_wanted())
    loop.run([&] { play_chosen_games(results, loop, plan.economy, on_outlook); });
  auto result = play_rounds(results, loop, progress, {}, on_outlook);
  results.forget_checks_but_timeouts();
  *result.games_played_now += played_meanwhile;
  result.warnings = warnings.value_or(enrolment->warnings);
  return result;
}

ContestResult play_contest(store::Results& results, const plugin::Rules& rules,
                           std::span<const referee::Contestant> contestants, bool record_moves,
                           const Machine& machine, const Progress& progress,
                           const store::RoundVisitor& before_round) {
  PlayLoop loop(results, rules, contestants, record_moves, machine, progress);
  return play_rounds(results, loop, progress, before_round, {});
}

}  // namespace arena::runner
