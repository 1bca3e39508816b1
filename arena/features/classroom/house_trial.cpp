#include "features/classroom/house_trial.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "engine/runner/contest.hpp"
#include "engine/runner/stored_plugins.hpp"

namespace arena::classroom {

runner::Plan gauntlet_of(runner::Plan plan, const admission::Catalogue& catalogue) {
  const auto stages = runner::stages_of(plan);
  const auto gauntlet =
      std::ranges::find(stages, contest::Format::gauntlet, &contest::Stage::format);
  auto games = (gauntlet != stages.end() ? *gauntlet : stages[0]).games;
  // These are the games that `grade` plays for a contest without house bots.
  if (plan.bots.empty() && gauntlet == stages.end()) {
    const auto& game = plan.game.value();
    const auto usual =
        starters::usual_contest(catalogue, *catalogue.load_rules(game, plan.game_settings),
                                catalogue.locate(admission::Kind::game, game).shipped);
    for (const auto& bot : usual.house) plan.bots.push_back({"arena:" + bot, ""});
    games = usual.games;
  }
  plan.stages.clear();
  plan.tournament = {contest::Format::gauntlet, games};
  plan.record_moves = false;
  return plan;
}

HouseTrial play_house_trial(const runner::Plan& contest, Rubric rubric,
                            const std::filesystem::path& bots,
                            const std::filesystem::path& results_folder,
                            const runner::Machine& machine, const runner::Progress& progress) {
  const double total = rubric.total();
  std::erase_if(rubric.goals, [](const Goal& goal) { return goal.kind == Goal::Kind::top; });
  if (rubric.total() == 0) {
    throw InputError(
        "the rubric gives points only for a place in the class, so one bot cannot be marked alone. "
        "Give some for `check`, or for a goal against a house bot.");
  }
  auto plan = gauntlet_of(contest, machine.catalogue);
  plan.folder = {bots.string(), ""};
  auto played = runner::run_contest(plan, {{}, results_folder}, machine, progress);
  const auto& setup = played.summary.setup;
  for (const auto& rejected : setup.rejected) {
    if (setup.entry_report_of(rejected.name) != nullptr) continue;
    throw InputError(
        fmt::format("the house bot {} was rejected ({}), so no mark is given. The teacher can see "
                    "why with `arena check`.",
                    in_quotes(rejected.name), printable(rejected.verdict)));
  }
  auto results = std::make_unique<const store::Results>(played.file, store::Results::Access::read);
  // The game has just been played from the user's own configuration.
  auto rules = runner::stored_rules(*results, machine.catalogue, true);
  HouseTrial trial{std::move(results), std::move(rules), std::move(played.summary)};
  trial.scheme = make_marking_scheme(
      rubric, *trial.results, *trial.rules, machine.catalogue, [&] { return machine; }, progress);
  trial.scheme.out_of = rubric.total();
  trial.points_for_places = total - rubric.total();
  return trial;
}

}  // namespace arena::classroom
