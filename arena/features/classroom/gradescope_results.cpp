// What an autograder tells Gradescope.
#include <fmt/core.h>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/feedback.hpp"
#include "features/classroom/single_mark.hpp"

namespace arena::classroom {
namespace {

views::Json test_json(const std::string& name, double earned, double points, bool has_passed,
                      const std::string& output) {
  const auto cents = [](double value) { return std::round(100 * value) / 100; };
  return {{"name", printable(name)},
          {"score", cents(earned)},
          {"max_score", cents(points)},
          {"status", has_passed ? "passed" : "failed"},
          {"output", output.substr(std::min(output.size(), output.find_first_not_of('\n')))}};
}

std::string goal_output(const GoalResult& result, const SingleMark& mark) {
  const auto& goal = result.goal;
  if (!result.value) return "Your bot played no games.";
  auto meetings = mark.score.meetings;
  std::erase_if(meetings,
                [&](auto& one) { return !goal.against.empty() && one.opponent != goal.against; });
  return fmt::format("Yours: {}\n{}{}", value_text(goal.kind, *result.value),
                     meetings_text(meetings),
                     goal.from ? "\n" + ranges_text(mark.trial.scheme) : "");
}

// A bot that has played no game is not on the board.
views::Json leaderboard_json(const SingleMark& mark) {
  auto board = views::Json::array();
  const auto all = meeting_against("", mark.score.meetings);
  if (!all) return board;
  const bool by_wins = mark.trial.summary.setup.game.ranking == contest::Ranking::by_wins;
  const double value = by_wins ? 100 * all->value(Goal::Kind::wins) : all->value(Goal::Kind::score);
  board.push_back({{"name", by_wins ? "Wins against the house bots, in %"
                                    : "Mean score against the house bots"},
                   {"value", std::round(100 * value) / 100}});
  return board;
}

}  // namespace

views::Json gradescope_results(const SingleMark& mark) {
  const auto& score = mark.score;
  const auto& rubric = mark.trial.scheme.rubric;
  const bool has_passed = score.has_passed();
  auto tests = views::Json::array(
      {test_json("Passing the check", has_passed ? rubric.check : 0, rubric.check, has_passed,
                 mark.problem ? printable_lines(mark.problem->detail, "\n")
                              : verdict_text(score) + (has_passed ? "" : mark.example_game))});
  for (std::size_t index = 0; index < rubric.goals.size(); ++index) {
    const auto result = mark.problem ? GoalResult{rubric.goals[index]} : score.goals[index];
    const auto& goal = result.goal;
    tests.push_back(test_json(goal_text(goal), result.earned, goal.is_extra ? 0 : goal.points,
                              result.is_met, goal_output(result, mark)));
  }
  if (has_passed && !mark.example_game.empty()) {
    tests.push_back({{"name", "A game to debug"},
                     {"output", "Copy this text into a file.\n" + mark.example_game}});
  }
  // A student's compiler errors and printed lines must stay text.
  return {{"score", mark.value()},
          {"output", summary_text(mark)},
          {"output_format", "text"},
          {"test_name_format", "text"},
          {"test_output_format", "text"},
          {"visibility", "visible"},
          {"stdout_visibility", "hidden"},
          {"tests", std::move(tests)},
          {"leaderboard", leaderboard_json(mark)}};
}

}  // namespace arena::classroom
