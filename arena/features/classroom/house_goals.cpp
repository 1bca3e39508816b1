#include "features/classroom/house_goals.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/admission/entry.hpp"

namespace arena::classroom {
namespace {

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
  if (all.empty() || setup.entry_report_of(goal.against) != nullptr) {
    throw InputError(
        goal.origin,
        in_quotes(goal.against) +
            " did not play as a house bot. List it under [bots] house, and run the contest again.");
  }
  throw InputError(goal.origin, unknown_word("house bot", goal.against, all));
}

// For a goal that the teacher wrote. None if a student has met it.
std::optional<std::string> warning_on_reach(const Goal& goal, const Meetings& meetings,
                                            Yardsticks& yardsticks) {
  if (goal.against.empty() || goal.points == 0) return std::nullopt;
  std::optional<double> of_class;
  for (const auto& [name, theirs] : meetings) {
    if (const auto meeting = meeting_against(goal.against, theirs))
      of_class = std::max(of_class, std::optional(meeting->value(goal.kind)));
  }
  if (!of_class || goal.is_met_by(*of_class)) return std::nullopt;
  const auto best = yardsticks.best_against(goal.against, goal.kind);
  const auto facts = fmt::format("It asks for {} against {}, and the best student got {}.",
                                 value_text(goal.kind, goal.threshold), in_quotes(goal.against),
                                 value_text(goal.kind, *of_class));
  if (goal.is_met_by(best.value)) {
    return fmt::format("{}: no student reached this goal.\n{} It can be reached: {} gets {}.",
                       goal.origin, facts, in_quotes(best.name), value_text(goal.kind, best.value));
  }
  return fmt::format(
      "{}: this goal is out of everybody's reach, so nobody can get full marks.\n{} The best of "
      "the "
      "arena's bots, {}, gets {}.\nLower the goal, and grade again.",
      goal.origin, facts, in_quotes(best.name), value_text(goal.kind, best.value));
}

}  // namespace

Scheme scheme_for(const Rubric& rubric, const store::Results& results, const plugin::Rules& rules,
                  const admission::Catalogue& catalogue,
                  const std::function<runner::Machine()>& machine,
                  const runner::Progress& progress) {
  const auto& setup = results.setup();
  const auto house = house_bots_of(setup);
  Scheme scheme{rubric};
  auto& goals = scheme.rubric.goals;
  bool counts_games = rubric.house > 0;
  for (auto& goal : goals) {
    if (goal.against.empty()) continue;
    goal.against = opponent_for(goal, setup, house);
    counts_games = true;
  }
  if (const auto stage = marking_stage_of(setup); stage && !house.empty()) {
    scheme.meetings = meetings_in(results, *stage);
  } else if (counts_games && !house.empty()) {
    throw InputError(printable(results.path().string()),
                     "in this contest, not everybody meets every house bot. Play it with --format "
                     "gauntlet and another --out, and grade that file.");
  }
  ExtraGames games(results, scheme.meetings, rules, catalogue, machine, progress);
  if (counts_games && house.empty()) {
    scheme.meetings = games.of_stored(setup.field);
    scheme.warnings.push_back(fmt::format(
        "no house bot played, so each entry has now been played against {}.\nThose games are not "
        "kept. To keep them, list house bots under [bots] house, and run the contest again.",
        listed(games.usual().house)));
  }
  Yardsticks yardsticks(games);
  for (const auto& goal : goals) {
    if (auto warning = warning_on_reach(goal, scheme.meetings, yardsticks))
      scheme.warnings.push_back(std::move(*warning));
  }
  if (rubric.house == 0) return scheme;
  auto usual = usual_goal(yardsticks, rules, std::exchange(scheme.rubric.house, 0));
  goals.insert(goals.begin(), usual.goal);
  scheme.yardsticks = std::move(usual.yardsticks);
  if (usual.warning) scheme.warnings.push_back(*usual.warning);
  return scheme;
}

}  // namespace arena::classroom
