#include "features/classroom/marking_scheme.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/admission/entry.hpp"
#include "engine/contest/lead.hpp"
#include "engine/runner/listing.hpp"

namespace arena::classroom {
namespace {

// Fractions of the way from the best trivial bot's result to a good bot's. They leave room at both
// ends, because similar bots differ a little by luck and by style.
constexpr double points_begin_at = 0.1;
constexpr double full_points_at = 0.8;

Goal goal_between(Goal::Kind kind, double low, double high, double points) {
  return {.kind = kind,
          .threshold = std::lerp(low, high, full_points_at),
          .points = points,
          .from = std::lerp(low, high, points_begin_at)};
}

bool is_clearly_above(const ReferenceResult& one, const ReferenceResult& other) {
  return one.value - other.value >
         contest::z95 * std::hypot(one.standard_error, other.standard_error);
}

// For a contest in which no available bot does clearly better than the trivial ones.
Goal goal_without_good_play(MarkingScheme& scheme, ExtraGames& games, const plugin::Rules& rules) {
  // Winning every game is an upper end that needs no reference bot. But in a game of payoffs,
  // winning is not the aim.
  const auto kind =
      rules.table().ranking == ARENA_RANK_BY_PAYOFF ? Goal::Kind::score : Goal::Kind::wins;
  const auto trivial = games.reference_results({ReferenceBots::trivial}, kind);
  const double top = kind == Goal::Kind::wins ? 1 : trivial.front().value;
  const double near_the_top = std::lerp(trivial.back().value, top, 0.95);
  const auto& low = *std::find_if(trivial.begin(), trivial.end() - 1,
                                  [&](const auto& one) { return one.value < near_the_top; });
  auto goal = goal_between(kind, low.value, top, scheme.rubric.house);
  const char* advice =
      "Under [bots] house, add bots that tell good play from bad, such as your own solution, and "
      "run the contest again.";
  const auto best = in_quotes(trivial.front().name);
  scheme.warnings.push_back(
      goal.is_met_by(trivial.front().value)
          ? fmt::format("against these house bots, even {} gets full marks.\n{}", best, advice)
          : fmt::format(
                "against these house bots, no bot at hand does clearly better than {}. So full "
                "marks need {} of the wins, which may be out of everybody's reach.\n{}",
                best, value_text(kind, goal.threshold), advice));
  scheme.references = {low};
  return goal;
}

// The default goal is to do better than trivial bots, and nearly as well as a good bot. It counts
// the games against all house bots together, by the measure that ranks the contest.
Goal default_goal(MarkingScheme& scheme, ExtraGames& games, const plugin::Rules& rules) {
  const auto kind =
      rules.table().ranking == ARENA_RANK_BY_WINS ? Goal::Kind::wins : Goal::Kind::score;
  const auto trivial = games.reference_results({ReferenceBots::trivial}, kind);
  if (trivial.empty()) {
    throw InputError(
        "the default rubric compares with simple bots, and none of those can play this game within "
        "its limits. Write goals of your own, each under [[rubric.goal]].");
  }
  for (const auto category : {ReferenceBots::model, ReferenceBots::house}) {
    const auto good = games.reference_results({category}, kind);
    if (good.empty() || !is_clearly_above(good[0], trivial[0])) continue;
    scheme.references = {trivial[0], good[0]};
    for (const auto& meeting : games.meetings_of(category, good[0].name))
      scheme.good_play[meeting.opponent] = meeting.value(kind);
    return goal_between(kind, trivial[0].value, good[0].value, scheme.rubric.house);
  }
  return goal_without_good_play(scheme, games, rules);
}

std::string resolve_opponent(const Goal& goal, const store::Setup& setup,
                             const std::vector<store::Entrant>& house) {
  std::vector<std::string> all;
  std::vector<std::string> matches;  // bots whose names match once their parameters are left out
  for (const auto& bot : house) {
    // A house bot's name gets a number if a student's entry has the same name.
    if (bot.name == goal.against || admission::without_number(bot.name) == goal.against)
      return bot.name;
    all.push_back(bot.name);
    if (bot.name.starts_with(goal.against + ":")) matches.push_back(bot.name);
  }
  if (matches.size() == 1) return matches[0];
  if (all.empty() || setup.entry_report_of(goal.against) != nullptr) {
    throw InputError(
        goal.origin,
        fmt::format("{} did not play as a house bot. List it under [bots] house, and run the "
                    "contest again.",
                    in_quotes(goal.against)));
  }
  throw InputError(goal.origin, unknown_word("house bot", goal.against, all));
}

// Adds a warning if no student has met a goal that the teacher wrote.
void warn_if_unreached(const Goal& goal, MarkingScheme& scheme, ExtraGames& games) {
  if (goal.against.empty() || goal.points == 0 || goal.is_extra) return;
  std::optional<double> best_of_class;
  for (const auto& [name, theirs] : scheme.meetings) {
    if (const auto meeting = meeting_against(goal.against, theirs))
      best_of_class = std::max(best_of_class, std::optional(meeting->value(goal.kind)));
  }
  if (!best_of_class || goal.is_met_by(*best_of_class)) return;
  const auto all = {ReferenceBots::model, ReferenceBots::house, ReferenceBots::trivial};
  const auto best = games.reference_results(all, goal.kind, goal.against).at(0);
  const auto facts = fmt::format("It asks for {} against {}, and the best student got {}.",
                                 value_text(goal.kind, goal.threshold), in_quotes(goal.against),
                                 value_text(goal.kind, *best_of_class));
  scheme.warnings.push_back(
      goal.is_met_by(best.value)
          ? fmt::format("{}: no student reached this goal.\n{} It can be reached: {} gets {}.",
                        goal.origin, facts, in_quotes(best.name), value_text(goal.kind, best.value))
          : fmt::format("{}: this goal is out of everybody's reach, so nobody can get full marks.\n"
                        "{} The best of the arena's bots, {}, gets {}.\n"
                        "Lower the goal, and grade again.",
                        goal.origin, facts, in_quotes(best.name),
                        value_text(goal.kind, best.value)));
}

void describe_house_bots(MarkingScheme& scheme, const store::Setup& setup,
                         const runner::Machine& machine) {
  if (scheme.meetings.empty()) return;
  const auto shipped = runner::list_shipped(machine).bots;
  for (const auto& meeting : scheme.meetings.begin()->second) {
    const auto& name = meeting.opponent;
    const auto found =
        std::ranges::find(shipped, name.substr(0, name.find(':')), &runner::Listed::name);
    // A bot that was compiled from source is the teacher's own, whatever its name is.
    const auto* entrant = setup.entrant_named(name);
    if (found != shipped.end() && (entrant == nullptr || entrant->content == entrant->plugin))
      scheme.house_summaries[name] = found->summary;
  }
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
  const auto stage = marking_stage_of(setup);
  const bool plays_now = counts_games && (house.empty() || (!stage && setup.game.seats > 2));
  if (stage && !house.empty()) {
    scheme.meetings = meetings_in(results, *stage);
  } else if (counts_games && !plays_now) {
    throw InputError(printable(results.path().string()),
                     "in this contest, not everybody meets every house bot. Play it with --format "
                     "gauntlet and another --out, and grade that file.");
  }
  ExtraGames games(results, scheme.meetings, rules, catalogue, machine, progress);
  if (plays_now) {
    scheme.meetings = games.play_entries();
    scheme.warnings.push_back(
        house.empty()
            ? fmt::format(
                  "no house bot played, so each entry has now been played against {}.\nThose "
                  "games are not kept. To keep them, list house bots under [bots] house, and "
                  "run the contest again.",
                  listed(games.usual_contest().house))
            : "the tables mixed students, so each entry has now been played against the house bots "
              "alone.\nThose games are not kept. To keep them, run the contest with --format "
              "gauntlet.");
    if (!setup.timed().empty())
      scheme.warnings.back() += "\nUntil then, the mark of a timed bot can change each time.";
  }
  for (const auto& goal : goals) warn_if_unreached(goal, scheme, games);
  if (rubric.house > 0) goals.insert(goals.begin(), default_goal(scheme, games, rules));
  scheme.rubric.house = 0;
  scheme.hint = games.usual_contest().hint;
  if (counts_games) describe_house_bots(scheme, setup, machine());
  return scheme;
}

}  // namespace arena::classroom
