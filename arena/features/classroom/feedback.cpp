#include "features/classroom/feedback.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/advice.hpp"
#include "views/bot_output.hpp"
#include "views/findings.hpp"
#include "views/tally.hpp"

namespace arena::classroom {
namespace {

const views::Palette no_colour(false);
// Nobody learns from reading a longer loss, and `arena match` plays such a game again.
constexpr std::int64_t max_lines_of_a_loss = 150;

std::string indented(const std::string& text) {
  return "  " + printable_lines(text, "\n  ") + "\n";
}

// The suggested command holds a path on the teacher's machine, which is no use to the student.
std::string without_teachers_path(std::string detail) {
  const std::string_view command = "\nSee it again: arena check ";
  const auto begin = detail.rfind(command);
  const auto end = begin == detail.npos ? begin : detail.find(" --game ", begin);
  if (end != detail.npos)
    detail.replace(begin + command.size(), end - begin - command.size(), "YOUR_BOT");
  return detail;
}

std::string handed_in_text(const Mark& mark) {
  std::string text;
  if (mark.problem && mark.problem->kind != archives::Problem::Kind::not_on_roster) {
    const auto& [kind, file, detail] = *mark.problem;
    text += "\nWhat you handed in\n";
    if (!file.empty()) text += indented(file);
    text += indented(detail);
    if (mark.verdict) text += indented("Your earlier entry played instead.");
  }
  if (mark.verdict && mark.submission->is_earlier_version)
    text += "\nAn earlier submission counts in place of your latest, by the rules of the course.\n";
  if (mark.verdict && !mark.submission->commit.empty())
    text += fmt::format("\nYour bot is from commit {}.\n", printable(mark.submission->commit));
  return text;
}

std::string teachers_text(const Mark& mark) {
  const auto texts = mark.decision_texts();
  return texts.empty() ? "" : "\nFrom your teacher\n" + indented(joined(texts, "\n"));
}

std::string steps_to_mark_text(const MarkingScheme& scheme, const Mark& mark) {
  if (!mark.verdict || !mark.value) return {};
  auto text = calculation_text(scheme, mark, mark.lateness, mark.penalty);
  const auto value = fmt::format("{} of {}", points_text(*mark.value), points_text(scheme.out_of));
  if (decision_of(Decision::Kind::mark, mark.decisions) != nullptr)
    return text + fmt::format("  Your teacher has set the mark to {} instead.\n", value);
  if (mark.deduction > 0)
    return text + fmt::format("  In the gradebook, after the deduction, that is {}.\n", value);
  if (points_text(mark.points - mark.penalty) != points_text(*mark.value) ||
      points_text(scheme.rubric.total()) != points_text(scheme.out_of))
    text += fmt::format("  Scaled to the gradebook, that is {}.\n", value);
  return text;
}

// A student whose mark was set or excused has lost nothing by the rubric.
std::string lead_text(const Grading& grading, const Mark& mark) {
  if (!mark.verdict || mark.is_excused() ||
      decision_of(Decision::Kind::mark, mark.decisions) != nullptr)
    return {};
  const auto& scheme = grading.scheme;
  const double scale = scheme.out_of / scheme.rubric.total();
  return advice_text(
      grading.summary.setup, scheme, mark,
      {{mark.penalty * scale, "Handing in late."}, {mark.deduction, "Your teacher's deduction."}});
}

}  // namespace

std::string verdict_text(const EntryScore& score) {
  if (!score.verdict) return {};
  std::string text;
  const auto& detail = score.verdict->detail;
  text += fmt::format("\nVerdict: {}\n", printable(score.verdict->verdict));
  if (!detail.empty()) {
    text += indented(without_teachers_path(detail));
  } else if (score.is_timed) {
    text += indented("It loads, plays legally and keeps to its limits.") +
            indented(views::timed_bot_text);
  } else {
    text += indented("It loads, plays legally, is deterministic and keeps to its limits.");
  }
  if (!score.compiler_warnings.empty())
    text += "\nThe compiler said\n" + views::quote_output(score.compiler_warnings, "  ");
  return text;
}

// A bot that has passed its check may still forfeit, and nothing matters more to its author.
std::string forfeits_text(const store::Summary& summary, const EntryScore& score) {
  if (!score.has_passed()) return {};
  const auto& name = score.verdict->name;
  std::optional<store::Finding> first;
  contest::Tally tally;
  if (const auto stored = std::ranges::find(summary.first_forfeits, name, &store::Finding::name);
      stored != summary.first_forfeits.end()) {
    first = *stored;
    const auto standing = std::ranges::find(summary.standings, name, &store::Standing::name);
    if (standing != summary.standings.end()) tally = standing->tally;
  }
  for (const auto& meeting :
       has_stored_meetings(summary.setup) ? std::vector<Meeting>() : score.meetings) {
    tally.add(meeting.tally);
    if (const auto fault = meeting.first_forfeit(); fault && !first)
      first = store::finding_of(name, *fault);
  }
  if (!first) return {};
  return fmt::format(
      "Your bot passed the check, but then forfeited {} of its {}. The first forfeit: {}\n{}\n",
      grouped(tally.forfeits), counted(tally.games(), "game"), printable(first->verdict),
      indented(first->detail));
}

std::string meetings_text(std::span<const Meeting> meetings) {
  if (meetings.empty()) return {};
  views::Table table(
      views::with_tally_columns({{"Opponent", views::Align::left}}, meetings.front().seats));
  std::string forfeits;
  for (const auto& meeting : meetings) {
    table.add(views::with_tally({{meeting.opponent}}, meeting.tally, meeting.seats));
    if (const auto fault = meeting.first_forfeit()) {
      forfeits += fmt::format("\nFirst forfeit against {}: {}\n{}", printable(meeting.opponent),
                              name_of(fault->verdict), indented(fault->account()));
    }
  }
  return "\nAgainst the house bots\n" + table.text(no_colour, "  ") + forfeits;
}

std::string calculation_text(const MarkingScheme& scheme, const EntryScore& score,
                             const Lateness& lateness, double penalty) {
  views::Table table(
      {{"Goal", views::Align::left}, {"Yours"}, {"Points"}, {"Of"}, {"", views::Align::left}});
  const auto add = [&](const std::string& goal, const std::string& yours, double earned,
                       double points, bool is_close) {
    table.add(
        {{goal}, {yours}, {points_text(earned)}, {points_text(points)}, {is_close ? "close" : ""}});
  };
  const auto& rubric = scheme.rubric;
  if (rubric.check > 0) {
    add("Passing the check", score.has_passed() ? "yes" : "no",
        score.has_passed() ? rubric.check : 0, rubric.check, false);
  }
  bool counts_wins = false;
  for (const auto& one : score.goals) {
    const auto& goal = one.goal;
    add(goal_text(goal), one.value ? value_text(goal.kind, *one.value) : "-", one.earned,
        goal.points, one.is_close);
    counts_wins |= goal.kind == Goal::Kind::wins;
  }
  if (lateness.late) {
    table.add({{"Handed in late"},
               {lateness.days ? counted(*lateness.days, "day") : ""},
               {points_text(-penalty)}});
  }
  table.add(
      {{"Total"}, {""}, {points_text(score.points - penalty)}, {points_text(rubric.total())}});
  auto text = "\nHow the mark was reached\n" + table.text(no_colour, "  ");
  text += ranges_text(scheme);
  if (counts_wins) text += "  A draw counts as half a win.\n";
  if (std::ranges::any_of(score.goals, &GoalResult::is_close))
    text += "  Close means that with other dice the points could have been quite different.\n";
  return text;
}

std::string goal_text(const Goal& goal) {
  if (auto plain = goal; std::exchange(plain.is_extra, false))
    return goal_text(plain) + " (extra credit)";
  const auto threshold = value_text(goal.kind, goal.threshold);
  if (goal.kind == Goal::Kind::top) return "A place among the best " + threshold;
  const auto range =
      goal.from ? fmt::format("{} to {}", value_text(goal.kind, *goal.from), threshold) : threshold;
  const auto opponent = goal.against.empty() ? "the house bots" : goal.against;
  return goal.kind == Goal::Kind::wins
             ? fmt::format("{} of the wins against {}", range, opponent)
             : fmt::format("A mean score of {} against {}", range, opponent);
}

std::string ranges_text(const MarkingScheme& scheme) {
  const auto& goals = scheme.rubric.goals;
  if (std::ranges::none_of(goals, [](auto& goal) { return goal.from.has_value(); })) return {};
  std::string text = "  Over a goal's range, the points rise evenly from none to all.\n";
  std::vector<std::string> results;
  results.reserve(scheme.references.size());
  for (const auto& one : scheme.references)
    results.push_back(
        fmt::format("{} gets {}", printable(one.name), value_text(goals[0].kind, one.value)));
  if (!results.empty()) text += fmt::format("  In the same games, {}.\n", listed(results));
  return text;
}

std::string example_game_text(const EntryScore& score, const MarkingScheme& scheme,
                              const store::Results& results, const plugin::Rules& rules,
                              const std::function<runner::Machine()>& machine) {
  if (!score.verdict) return {};
  const auto& setup = results.setup();
  const auto text = [&](const std::string& game, const std::string& record) {
    return fmt::format(
        "\n{} follows. To go through it again, move by move:\n"
        "  arena debug YOUR_BOT THIS_FILE{}\n\n{}",
        game, setup.game.shipped ? "" : " --game THE_GAME", record);
  };
  const auto& failed = setup.entry_report_of(score.verdict->name)->failed_game;
  if (!failed.empty()) return text("The test game that your bot failed", failed);
  // Only a stored game can become a record.
  if (!has_stored_meetings(setup)) return {};
  const auto forfeited = std::ranges::find_if(
      score.meetings, [](auto& one) { return one.first_forfeit().has_value(); });
  const bool is_forfeit = forfeited != score.meetings.end();
  const auto* chosen = is_forfeit ? &*forfeited : costliest_meeting(scheme, score);
  if (chosen == nullptr || !chosen->lost ||
      (!is_forfeit && chosen->lost->chosen.game.record.turns > max_lines_of_a_loss))
    return {};
  const auto record = store::text_of(runner::record_of(results, rules, *chosen->lost, machine));
  if (!is_forfeit && std::ranges::count(record, '\n') > max_lines_of_a_loss) return {};
  return text("A game that your bot lost against " + printable(chosen->opponent), record);
}

std::string feedback_text(const Grading& grading, const Mark& mark) {
  const auto& setup = grading.summary.setup;
  views::Table facts({{"", views::Align::left}, {"", views::Align::left}});
  // A course system gives one member's feedback file to the whole team, so all are named.
  const char* row_title = "For";
  for (const auto& member : mark.team.empty() ? std::vector{mark.student} : mark.team)
    facts.add({{std::exchange(row_title, "")}, {member.label()}});
  if (!setup.name.empty()) facts.add({{"Contest"}, {setup.name}});
  facts.add({{"Game"}, {setup.game.text()}});
  if (!mark.pseudonym.empty()) facts.add({{"Pseudonym"}, {mark.pseudonym}});
  facts.add({{"Mark"},
             {mark.value          ? fmt::format("{} of {}", points_text(*mark.value),
                                                points_text(grading.scheme.out_of))
              : mark.is_excused() ? "excused"
                                  : "left to your teacher"}});
  return std::string(feedback_title) + "\n\n" + forfeits_text(grading.summary, mark) +
         lead_text(grading, mark) + facts.text(no_colour) + teachers_text(mark) +
         handed_in_text(mark) + verdict_text(mark) + meetings_text(mark.meetings) +
         steps_to_mark_text(grading.scheme, mark);
}

}  // namespace arena::classroom
