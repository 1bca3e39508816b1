#include "run/contest.hpp"

#include <algorithm>

#include "run/field.hpp"

namespace arena::run {
namespace {

using Access = store::Results::Access;

// Its games are worthless, and so is all that was paired by them.
struct CaughtSharing {
  contest::EntrantId entrant;
};

}  // namespace

ContestResult run_contest(const Plan& plan, const Destination& destination, const Venue& venue,
                          const Progress& progress) {
  const auto enrolment = enrol(plan, destination, Access::write, venue, progress);
  auto result = play_contest(*enrolment.results, *enrolment.rules, enrolment.contestants,
                             plan.record_moves, venue, progress);
  result.warnings = enrolment.warnings;
  return result;
}

ContestResult play_contest(store::Results& results, const plugin::Rules& rules,
                           std::vector<referee::Contestant> contestants, bool record_moves,
                           const Venue& venue, const Progress& progress,
                           const store::RoundVisitor& before_round) {
  const referee::Terms terms{
      rules, results.setup().dice(), results.setup().limits, {.moves = record_moves}, contestants};
  std::vector<contest::Slot> played_now;
  const auto keep = [&](std::vector<referee::PlayedGame> heat) {
    for (const auto& game : heat) played_now.push_back(game.slot);
    results.add(to_store(std::move(heat), record_moves));
  };
  const auto play_round = [&](const contest::Round& round) {
    if (before_round) before_round(round);
    const auto missing = results.missing_games(round);
    const auto caught = referee::play_games(
        venue.jail, terms, missing, venue.pace, keep,
        [&](double done) { progress("Playing", done, static_cast<double>(missing.size())); });
    if (caught) throw CaughtSharing{*caught};
  };
  for (;;) {
    try {
      auto summary = store::summarise(results, play_round);
      return {results.path(), std::move(summary), std::ssize(played_now)};
    } catch (const CaughtSharing& caught) {
      contestants[caught.entrant].appetite->sharing = referee::Sharing::caught;
      results.catch_sharing(caught.entrant);
      std::erase_if(played_now, [&](const contest::Slot& slot) {
        return std::ranges::count(slot.pair, caught.entrant) > 0;
      });
    }
  }
}

Preview preview_contest(const Plan& plan, const Destination& destination, const Venue& venue,
                        const Progress& progress) {
  const auto enrolment = enrol(plan, destination, Access::preview, venue, progress);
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

}  // namespace arena::run
