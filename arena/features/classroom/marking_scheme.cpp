#include "features/classroom/marking_scheme.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/admission/entry.hpp"

namespace arena::classroom {
namespace {

std::string resolve_opponent(const Goal& goal, const store::Setup& setup,
                             const std::vector<store::Entrant>& house) {
  std::vector<std::string> all;
  std::vector<std::string> matches;  // bots whose names match once their parameters are left out
  for (const auto& bot : house) {
    if (bot.name == goal.against) return bot.name;
    all.push_back(bot.name);
    // A house bot's name gets a number if a student's entry has the same name.
    if (admission::without_number(bot.name) == goal.against) return bot.name;
    if (bot.name.starts_with(goal.against + ":")) matches.push_back(bot.name);
  }
  if (matches.size() == 1) return matches[0];
  if (all.empty() || setup.entry_report_of(goal.against) != nullptr) {
    throw InputError(
        goal.origin,
        in_quotes(goal.against) +
            " did not play as a house bot. List it under [bots] house, and run the contest again.");
  }
  throw InputError(goal.origin, unknown_word("house bot", goal.against, all));
}

// Returns a warning if no student has met a goal that the teacher wrote.
std::optional<std::string> unreached_goal_warning(const Goal& goal, const Meetings& meetings,
                                                  ReferenceBots& references) {
  if (goal.against.empty() || goal.points == 0) return std::nullopt;
  std::optional<double> best_of_class;
  for (const auto& [name, theirs] : meetings) {
    if (const auto meeting = meeting_against(goal.against, theirs))
      best_of_class = std::max(best_of_class, std::optional(meeting->value(goal.kind)));
  }
  if (!best_of_class || goal.is_met_by(*best_of_class)) return std::nullopt;
  const auto best = references.best_against(goal.against, goal.kind);
  const auto facts = fmt::format("It asks for {} against {}, and the best student got {}.",
                                 value_text(goal.kind, goal.threshold), in_quotes(goal.against),
                                 value_text(goal.kind, *best_of_class));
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

MarkingScheme make_marking_scheme(const Rubric& rubric, const store::Results& results,
                                  const plugin::Rules& rules, const admission::Catalogue& catalogue,
                                  const std::function<runner::Machine()>& machine,
                                  const runner::Progress& progress) {
  const auto& setup = results.setup();
  const auto house = house_bots_of(setup);
  MarkingScheme scheme{rubric};
  auto& goals = scheme.rubric.goals;
  bool counts_games = rubric.house > 0;
  for (auto& goal : goals) {
    if (goal.against.empty()) continue;
    goal.against = resolve_opponent(goal, setup, house);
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
    scheme.meetings = games.play_stored(setup.field);
    scheme.warnings.push_back(fmt::format(
        "no house bot played, so each entry has now been played against {}.\nThose games are not "
        "kept. To keep them, list house bots under [bots] house, and run the contest again.",
        listed(games.usual().house)));
  }
  ReferenceBots references(games);
  for (const auto& goal : goals) {
    if (auto warning = unreached_goal_warning(goal, scheme.meetings, references))
      scheme.warnings.push_back(std::move(*warning));
  }
  if (rubric.house == 0) return scheme;
  auto added = default_goal(references, rules, std::exchange(scheme.rubric.house, 0));
  goals.insert(goals.begin(), added.goal);
  scheme.references = std::move(added.references);
  if (added.warning) scheme.warnings.push_back(*added.warning);
  return scheme;
}

}  // namespace arena::classroom
