#include "engine/runner/contest.hpp"

#include <algorithm>

#include "engine/runner/play_loop.hpp"

namespace arena::runner {
namespace {

using Access = store::Results::Access;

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

}  // namespace

ContestResult run_contest(const Plan& plan, const Destination& destination, const Machine& machine,
                          const Progress& progress) {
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
    played_meanwhile = play_beside_undecided(*enrolment, plan.record_moves, impatient, progress);
    enrolment.reset();
  }
  if (!enrolment) enrolment = enrol(plan, destination, Access::write, machine, progress);
  if (!enrolment->undecided.empty()) throw jail::Undecided(enrolment->undecided);
  auto result = play_contest(*enrolment->results, *enrolment->rules, enrolment->contestants,
                             plan.record_moves, machine, progress);
  enrolment->results->forget_checks_but_timeouts();
  *result.games_played_now += played_meanwhile;
  result.warnings = warnings.value_or(enrolment->warnings);
  return result;
}

ContestResult play_contest(store::Results& results, const plugin::Rules& rules,
                           std::span<const referee::Contestant> contestants, bool record_moves,
                           const Machine& machine, const Progress& progress,
                           const store::RoundVisitor& before_round) {
  PlayLoop loop(results, rules, contestants, record_moves, machine, progress);
  const auto play_round = [&](const contest::Round& round) {
    if (before_round) before_round(round);
    loop.play(loop.missing_games(round));
  };
  auto summary = loop.run([&] { return store::summarise(results, play_round); });
  return {results.path(), std::move(summary), loop.games_played()};
}

}  // namespace arena::runner
