#include "engine/runner/contest.hpp"

#include <algorithm>

#include "engine/runner/field.hpp"

namespace arena::runner {
namespace {

using Access = store::Results::Access;

// Its games are worthless, and so is all that was paired by them.
struct CaughtSharing {};

// Plays games into a results file.
class ContestPlay {
 public:
  ContestPlay(store::Results& results, const plugin::Rules& rules,
              std::vector<referee::Contestant> contestants, bool record_moves,
              const Machine& machine, const Progress& progress)
      : results_(results),
        contestants_(std::move(contestants)),
        terms_{rules,
               results.setup().dice(),
               results.setup().limits,
               {.moves = record_moves},
               contestants_},
        saving_(early_saving_into(results, record_moves)),
        machine_(machine),
        progress_(progress) {}

  std::int64_t games_played() const { return std::ssize(played_); }

  // Throws CaughtSharing when it has forgotten that entrant's games.
  void play(std::span<const contest::Slot> slots) {
    const auto keep = [&](std::vector<referee::PlayedGame> heat) {
      for (const auto& game : heat) played_.push_back(game.slot);
      saving_.save(std::move(heat));
    };
    const auto caught = referee::play_games(
        machine_.jail, terms_, slots, pace_of(machine_, progress_), keep,
        [&](double done) { progress_("Playing", done, static_cast<double>(slots.size())); }, {},
        &saving_);
    if (!caught) return;
    contestants_[*caught].profile->sharing = referee::Sharing::caught;
    results_.catch_sharing(*caught);
    std::erase_if(played_, [&](const contest::Slot& slot) {
      return std::ranges::count(slot.pair, *caught) > 0;
    });
    throw CaughtSharing();
  }

 private:
  store::Results& results_;
  std::vector<referee::Contestant> contestants_;
  referee::Terms terms_;
  referee::EarlySaving saving_;
  const Machine& machine_;
  const Progress& progress_;
  std::vector<contest::Slot> played_;
};

// The games that are needed whatever becomes of the undecided entrants: the others' in a first
// stage whose pairs are known from the start. Gives their number.
std::int64_t play_beside_undecided(const Enrolment& enrolment, bool record_moves,
                                   const Machine& machine, const Progress& progress) {
  auto& results = *enrolment.results;
  if (pairs_by_results(results.setup().stages[0].format)) return 0;
  const auto is_undecided = [&](contest::EntrantId id) {
    return !enrolment.contestants[id].profile;
  };
  std::vector<contest::Slot> slots;
  store::for_each_game(results, false, {}, [&](const contest::Round& round) {
    if (round.stage == 0)
      std::ranges::copy(results.missing_games(round), std::back_inserter(slots));
  });
  std::erase_if(slots,
                [&](const auto& slot) { return std::ranges::any_of(slot.pair, is_undecided); });
  ContestPlay play(results, *enrolment.rules, enrolment.contestants, record_moves, machine,
                   progress);
  try {
    play.play(slots);
  } catch (const CaughtSharing&) {
    // What is left of them is played with the rest of the contest.
  } catch (const referee::UndecidedGames&) {
    // So are these.
  }
  return play.games_played();
}

}  // namespace

ContestResult run_contest(const Plan& plan, const Destination& destination, const Machine& machine,
                          const Progress& progress) {
  // Nothing is waited for until all has been played that can be.
  const auto hasty = without_waiting(machine);
  std::optional<Enrolment> enrolment;
  std::optional<std::vector<std::string>> warnings;
  std::int64_t played_meanwhile = 0;
  try {
    enrolment = enrol(plan, destination, Access::write, hasty, progress);
    warnings = enrolment->warnings;
  } catch (const jail::Undecided&) {
    // Nothing can be played yet.
  }
  if (enrolment && !enrolment->undecided.empty()) {
    played_meanwhile = play_beside_undecided(*enrolment, plan.record_moves, hasty, progress);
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
                           std::vector<referee::Contestant> contestants, bool record_moves,
                           const Machine& machine, const Progress& progress,
                           const store::RoundVisitor& before_round) {
  ContestPlay play(results, rules, std::move(contestants), record_moves, machine, progress);
  const auto play_round = [&](const contest::Round& round) {
    if (before_round) before_round(round);
    play.play(results.missing_games(round));
  };
  for (;;) {
    try {
      auto summary = store::summarise(results, play_round);
      return {results.path(), std::move(summary), play.games_played()};
    } catch (const CaughtSharing&) {
      // The rounds are paired afresh.
    }
  }
}

Preview preview_contest(const Plan& plan, const Destination& destination, const Machine& machine,
                        const Progress& progress) {
  const auto enrolment = enrol(plan, destination, Access::preview, machine, progress);
  if (!enrolment.undecided.empty()) throw jail::Undecided(enrolment.undecided);
  const auto& results = *enrolment.results;
  Preview preview{results.path(), results.setup(), enrolment.warnings};
  const auto& stages = preview.setup.stages;
  const auto list_missing = [&](const contest::Round& round) {
    auto& matches = preview.matches;
    for (const auto& slot : results.missing_games(round)) {
      if (matches.empty() || matches.back().pair != slot.pair) matches.push_back({slot.pair});
      ++matches.back().games;
      ++preview.games_to_play;
    }
    preview.more_may_follow =
        !matches.empty() && !plan.shard &&
        (round.stage + 1 < std::ssize(stages) || pairs_by_results(stages[round.stage].format));
  };
  store::for_each_game(
      results, false, [&](const auto& /*place*/, const auto& /*game*/) { ++preview.games_kept; },
      list_missing);
  return preview;
}

}  // namespace arena::runner
