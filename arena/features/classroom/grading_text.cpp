// The text that `arena grade` prints.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/classroom/feedback.hpp"
#include "views/standings.hpp"

namespace arena::classroom {
namespace {

std::string section(const std::string& title, const std::string& body,
                    const views::Palette& palette) {
  return body.empty() ? "" : palette.paint(title, views::TextStyle::bold) + "\n" + body + "\n";
}

std::string histogram_text(const Grading& grading, const views::Palette& palette) {
  constexpr int bins = 10;
  constexpr std::int64_t max_bar_width = 40;
  const double out_of = grading.scheme.out_of;
  std::vector<double> values;
  std::array<std::int64_t, bins + 1> counts{};  // the last bin is for full marks
  for (const auto& mark : grading.marks) {
    if (!mark.value) continue;
    values.push_back(*mark.value);
    ++counts.at(std::clamp(static_cast<int>(bins * *mark.value / out_of + 1e-9), 0, bins));
  }
  if (values.empty()) return {};
  std::ranges::sort(values);
  views::Table table({{"From"}, {"Students"}, {"", views::Align::left}});
  const auto scale = std::max(max_bar_width, std::ranges::max(counts));
  for (int bin = bins; bin >= 0; --bin) {
    const auto count = counts.at(bin);
    table.add({{points_text(out_of * bin / bins)},
               {grouped(count)},
               {std::string((count * max_bar_width + scale - 1) / scale, '#')}});
  }
  const auto size = values.size();
  return table.text(palette, "  ") +
         fmt::format("  Lowest {}, median {}, mean {}, highest {}.\n", points_text(values.front()),
                     points_text((values[(size - 1) / 2] + values[size / 2]) / 2),
                     points_text(std::accumulate(values.begin(), values.end(), 0.0) /
                                 static_cast<double>(size)),
                     points_text(values.back()));
}

std::string goals_text(const Grading& grading, const views::Palette& palette) {
  const auto& rubric = grading.scheme.rubric;
  views::Table table({{"Goal", views::Align::left}, {"Points"}, {"Met by"}, {"Close"}});
  table.add({{"Passing the check"},
             {points_text(rubric.check)},
             {grouped(std::ranges::count_if(grading.marks, &Mark::has_passed))}});
  for (std::size_t index = 0; index < rubric.goals.size(); ++index) {
    const auto count = [&](bool GoalResult::*field) {
      return grouped(std::ranges::count_if(grading.marks, [&](const auto& mark) {
        return mark.verdict && mark.goals[index].*field;
      }));
    };
    const auto& goal = rubric.goals[index];
    table.add({{goal_text(goal)},
               {points_text(goal.points)},
               {count(&GoalResult::is_met)},
               {count(&GoalResult::is_close)}});
  }
  const auto late =
      std::ranges::count_if(grading.marks, [](auto& one) { return one.lateness.late; });
  std::vector<std::string> penalties;
  if (rubric.late_penalty.value > 0) penalties.push_back("up to " + rubric.late_penalty.text());
  if (rubric.late_penalty_per_day.value > 0)
    penalties.push_back(rubric.late_penalty_per_day.text() + " a day");
  return table.text(palette, "  ") + ranges_text(grading.scheme) +
         fmt::format("  Late: {}{}.\n", counted(late, "student"),
                     penalties.empty() ? ". The rubric has no late_penalty"
                                       : ", for " + joined(penalties, " and "));
}

std::string faults_text(const Grading& grading, const views::Palette& palette) {
  views::Table table({{""}, {"", views::Align::left}, {"", views::Align::left}});
  auto faults = common_faults(grading.marks);
  for (auto& [kind, names, agreement] : faults) {
    for (auto& name : names) name = views::short_name(name);
    table.add({{grouped(std::ssize(names))}, {kind}, {listed(names, 4)}});
  }
  return faults.empty() ? "" : table.text(palette, "  ");
}

std::string close_text(const Grading& grading, const views::Palette& palette) {
  if (std::ranges::none_of(grading.marks, &Mark::is_close)) return {};
  views::Table table(
      {{"Student", views::Align::left}, {"Mark"}, {"Could be"}, {"Games to settle"}});
  std::vector<std::int64_t> games;
  for (const auto& mark : grading.marks) {
    if (!mark.is_close()) continue;
    const auto settling = mark.games_to_settle();
    if (settling) games.push_back(*settling);
    table.add({{views::short_name(mark.student.label())},
               {points_text(mark.value.value())},
               {fmt::format("{} to {}", points_text(mark.lowest), points_text(mark.highest))},
               {settling ? grouped(*settling) : "a tie"}});
  }
  if (games.empty()) return table.text(palette, "  ");
  std::ranges::sort(games);
  const auto median = games[games.size() / 2];
  return fmt::format(
      "{}  Running the contest again with --games {} should settle {}. It plays only the new "
      "games.\n",
      table.text(palette, "  "), median, median == games.back() ? "these" : "most of these");
}

std::string notes_text(const Grading& grading) {
  std::string text;
  for (const auto& mark : grading.marks) {
    if (mark.note.empty()) continue;
    text += fmt::format("  {}: {}\n    {}\n", printable(mark.student.label()),
                        mark.value ? points_text(*mark.value) : "left as it was",
                        printable_lines(mark.note, "\n    "));
  }
  return text;
}

std::string decisions_text(const Grading& grading) {
  std::string text;
  for (const auto& mark : grading.marks) {
    const auto texts = mark.decision_texts();
    if (texts.empty()) continue;
    const auto* unmarked = !mark.is_excused() ? "left as it was"
                           : grading.roster.is_moodle_worksheet
                               ? "left for you to exclude in Moodle"
                               : "EX";
    text += fmt::format("  {}: {}\n    {}\n", printable(mark.student.label()),
                        mark.value ? points_text(*mark.value) : unmarked,
                        printable_lines(joined(texts, "\n"), "\n    "));
  }
  return text;
}

}  // namespace

std::string as_text(const Grading& grading, const views::Palette& palette) {
  const auto given =
      std::ranges::count_if(grading.marks, [](const auto& mark) { return mark.value.has_value(); });
  return section("Marks, out of " + points_text(grading.scheme.out_of),
                 histogram_text(grading, palette), palette) +
         section(grading.rubric_file.empty()
                     ? "The default rubric"
                     : "The rubric in " + printable(grading.rubric_file.string()),
                 goals_text(grading, palette), palette) +
         section("Common faults", faults_text(grading, palette), palette) +
         section("Alike, and perhaps worth a look", likeness_text(grading.similar), palette) +
         section("Marks that chance could move", close_text(grading, palette), palette) +
         section(grading.decisions_file.empty()
                     ? "Your repairs"
                     : "Your decisions in " + printable(grading.decisions_file.string()),
                 decisions_text(grading), palette) +
         section("For you to decide", notes_text(grading), palette) +
         fmt::format("Marks     {}: {} of {}, under {}\nDetails   {}\nFeedback  {}\n",
                     printable(grading.out.string()), grouped(given),
                     counted(std::ssize(grading.marks), "student"),
                     in_quotes(grading.column.heading), printable(grading.details.string()),
                     printable(grading.feedback.string()));
}

}  // namespace arena::classroom
