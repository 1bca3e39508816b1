#include "classroom/house_goals.hpp"

#include <algorithm>
#include <cmath>

#include "admission/entry.hpp"
#include "base/error.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "classroom/meetings.hpp"
#include "run/stored_plugins.hpp"

namespace arena::classroom {
namespace {

// Not a half, where level bots meet, and chance alone would decide.
constexpr std::array usual_shares = {0.25, 0.75};
// How far below the best of the house a payoff may be.
constexpr std::array usual_shortfalls = {0.4, 0.1};
// Whatever the contest has, so that more games do not move the goals.
constexpr std::uint32_t games_for_a_yardstick = 100;

// For each house bot, the best mean score that any of them gets against it, its own twin included.
std::vector<double> best_payoffs(const store::Results& results,
                                 const std::vector<store::Entrant>& house,
                                 const plugin::Rules& rules, const run::Venue& venue) {
  const auto count = static_cast<contest::EntrantId>(house.size());
  auto contestants = run::stored_contestants(results, house, rules, venue);
  std::vector<contest::Slot> slots;
  for (contest::EntrantId twin = 0; twin < count; ++twin) {
    contestants.push_back(contestants[twin]);
    contestants.back().name += "#twin";
    for (contest::EntrantId other = 0; other <= twin; ++other) {
      std::ranges::copy(contest::slots_of({{other, count + twin}, 0, games_for_a_yardstick}),
                        std::back_inserter(slots));
    }
  }
  std::ranges::sort(slots);
  const auto& setup = results.setup();
  std::map<contest::Pair, sim::Score> totals;  // by the scorer, then its opponent
  const auto keep = [&](const std::vector<referee::PlayedGame>& heat) {
    for (const auto& game : heat) {
      for (const int seat : {0, 1})
        totals[{game.slot.entrant_at(seat), game.slot.entrant_at(1 - seat)}] +=
            game.record.scores[seat];
    }
  };
  const referee::Terms terms{rules, {setup.seed, rules.identity()}, setup.limits, {}, contestants};
  while (const auto caught =
             referee::play_games(venue.jail, terms, slots, venue.pace, keep, [](double) {})) {
    contestants[*caught].appetite.reset();
    totals.clear();
  }
  std::vector<double> best(count, -HUGE_VAL);
  for (const auto& [pair, total] : totals) {
    auto& against = best[pair[1] < count ? pair[1] : pair[1] - count];
    against = std::max(against, static_cast<double>(total) / games_for_a_yardstick);
  }
  return best;
}

std::string opponent_for(const Goal& goal, const store::Setup& setup,
                         const std::vector<store::Entrant>& house) {
  std::vector<std::string> all;
  std::vector<std::string> fitting;  // without their parameters
  for (const auto& bot : house) {
    if (bot.name == goal.against) return bot.name;
    all.push_back(bot.name);
    // It has a number if a student's entry has its name.
    if (admission::without_number(bot.name) == goal.against) return bot.name;
    if (bot.name.starts_with(goal.against + ":")) fitting.push_back(bot.name);
  }
  if (fitting.size() == 1) return fitting[0];
  if (all.empty() || setup.dossier_of(goal.against) != nullptr) {
    throw InputError(
        goal.origin,
        in_quotes(goal.against) +
            " did not play as a house bot. List it under [bots] house, and run the contest again.");
  }
  throw InputError(goal.origin, unknown_word("house bot", goal.against, all));
}

}  // namespace

Rubric fitted_rubric(Rubric rubric, const store::Results& results, const plugin::Rules& rules,
                     const std::function<run::Venue()>& venue) {
  const auto house = house_bots_of(results.setup());
  for (auto& goal : rubric.goals) {
    if (!goal.against.empty()) goal.against = opponent_for(goal, results.setup(), house);
  }
  const double shared = std::exchange(rubric.house, 0);
  if (shared == 0 || house.empty()) return rubric;
  const double points = shared / static_cast<double>(house.size() * usual_shares.size());
  // There, to win is to cheat one's partner.
  const bool by_payoff = rules.table().ranking == ARENA_RANK_BY_PAYOFF;
  const auto best =
      by_payoff ? best_payoffs(results, house, rules, venue()) : std::vector<double>();
  std::vector<Goal> usual;
  for (std::size_t bot = 0; bot < house.size(); ++bot) {
    for (std::size_t step = 0; step < usual_shares.size(); ++step) {
      usual.push_back({Goal::Kind::wins, usual_shares.at(step), points, house[bot].name});
      if (!by_payoff) continue;
      usual.back().kind = Goal::Kind::score;
      usual.back().threshold =
          std::round(100 * (best[bot] - usual_shortfalls.at(step) * std::abs(best[bot]))) / 100;
    }
  }
  rubric.goals.insert(rubric.goals.begin(), usual.begin(), usual.end());
  return rubric;
}

}  // namespace arena::classroom
