#include "features/classroom/advice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/runner/check.hpp"
#include "features/classroom/feedback.hpp"

namespace arena::classroom {
namespace {

constexpr std::size_t max_losses_shown = 3;

double missed_points(const GoalResult& result) { return result.goal.points - result.earned; }

// Extra credit is worth a try only when nothing else is missing.
const GoalResult* costliest_goal(const EntryScore& score) {
  const GoalResult* costliest = nullptr;
  const auto cost = [](const GoalResult& one) {
    return std::pair(!one.goal.is_extra, missed_points(one));
  };
  for (const auto& one : score.goals) {
    if (one.goal.kind == Goal::Kind::top || missed_points(one) <= 0) continue;
    if (costliest == nullptr || cost(one) > cost(*costliest)) costliest = &one;
  }
  return costliest;
}

std::string cause_of(const GoalResult& result) {
  const auto& goal = result.goal;
  if (!result.value) return goal_text(goal) + ".";
  return fmt::format("{}: yours is {}.", goal_text(goal), value_text(goal.kind, *result.value));
}

std::string step_after_fault(const std::string& verdict) {
  using enum sim::Verdict;
  if (verdict == name_of(compile_error))
    return "Mend the compiler's first error, which is shown below. Later ones often follow from "
           "it.";
  if (verdict == name_of(timeout)) {
    return "Your bot must answer sooner. Let it ask how much time is left, and stop while about a "
           "fifth of it remains.";
  }
  if (verdict == name_of(memory))
    return "Make your bot's largest table smaller, or give it a fixed size.";
  if (verdict == name_of(illegal_move))
    return "Let your bot choose only among the legal moves that it is given, in every position.";
  return fmt::format("Mend the cause of the verdict `{}` first. Its details say where to look.",
                     printable(verdict));
}

std::vector<std::string> steps_against(const Meeting& meeting, Goal::Kind kind,
                                       const store::Setup& setup, const MarkingScheme& scheme) {
  const auto& name = meeting.opponent;
  auto gap =
      fmt::format("You have the most to gain against {}, where {} {}", printable(name),
                  kind == Goal::Kind::wins ? "your share of the wins is" : "your mean score is",
                  value_text(kind, meeting.value(kind)));
  if (const auto good = scheme.good_play.find(name);
      good != scheme.good_play.end() && kind == scheme.rubric.goals[0].kind)
    gap += fmt::format(", and a good bot's {}", value_text(kind, good->second));
  std::vector<std::string> steps = {gap + "."};
  const auto summary = scheme.house_summaries.find(name);
  if (summary == scheme.house_summaries.end()) return steps;
  steps.push_back(fmt::format("What it does: {}.", printable(summary->second)));
  const std::vector opponents(setup.game.seats - 1, shell_word(name));
  steps.push_back(printable(fmt::format(
      "To watch a game: arena match YOUR_BOT {} --game {}{} --games 1 --log",
      joined(opponents, " "), setup.game.shipped ? shell_word(setup.game.text()) : "THE_GAME",
      runner::flags_for(setup.limits))));
  return steps;
}

std::vector<std::string> next_steps(const store::Setup& setup, const MarkingScheme& scheme,
                                    const EntryScore& score) {
  if (!score.has_passed()) return {step_after_fault(score.verdict->verdict)};
  for (const auto& meeting : score.meetings) {
    if (const auto fault = meeting.first_forfeit())
      return {step_after_fault(std::string(name_of(fault->verdict)))};
  }
  const auto* meeting = costliest_meeting(scheme, score);
  if (meeting == nullptr) return {};
  auto steps = steps_against(*meeting, costliest_goal(score)->goal.kind, setup, scheme);
  std::ranges::move(split(scheme.hint, '\n'), std::back_inserter(steps));
  return steps;
}

}  // namespace

const Meeting* costliest_meeting(const MarkingScheme& scheme, const EntryScore& score) {
  const auto* result = costliest_goal(score);
  if (result == nullptr || score.meetings.empty()) return nullptr;
  const auto& goal = result->goal;
  // Without a good bot to compare with, a bad result against `random` may be the best there is.
  return &*std::ranges::max_element(score.meetings, {}, [&](const Meeting& meeting) {
    const auto good = scheme.good_play.find(meeting.opponent);
    const bool is_known = good != scheme.good_play.end();
    return std::tuple(meeting.opponent == goal.against, is_known || meeting.opponent != "random",
                      (is_known ? good->second : 0) - meeting.value(goal.kind));
  });
}

std::string advice_text(const store::Setup& setup, const MarkingScheme& scheme,
                        const EntryScore& score, std::vector<Loss> losses) {
  if (score.has_passed()) {
    for (const auto& one : score.goals) {
      if (!one.goal.is_extra)
        losses.push_back(
            {missed_points(one) * scheme.out_of / scheme.rubric.total(), cause_of(one)});
    }
  } else {
    losses = {{scheme.out_of, fmt::format("Your bot failed the check ({}), so it played no games.",
                                          score.verdict->verdict)}};
  }
  std::erase_if(losses, [](const Loss& loss) { return loss.points < 0.005; });
  std::ranges::stable_sort(losses, std::greater(), &Loss::points);
  views::Table table({{""}, {"", views::Align::left}});
  for (const auto& [points, cause] :
       std::span(losses).first(std::min(losses.size(), max_losses_shown)))
    table.add({{points_text(points)}, {cause}});
  std::string text;
  if (!losses.empty())
    text += "What cost the most points\n" + table.text(views::Palette(false), "  ") + "\n";
  if (const auto steps = next_steps(setup, scheme, score); !steps.empty())
    text += fmt::format("What to try next\n  {}\n\n", joined(steps, "\n  "));
  return text;
}

}  // namespace arena::classroom
