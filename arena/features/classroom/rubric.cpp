#include "features/classroom/rubric.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/quantity.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "engine/contest/schedule.hpp"
#include "features/classroom/mark_column.hpp"

namespace arena::classroom {
namespace {

constexpr std::int64_t max_goals = 1000;

// Adds the table, and then each of its goals.
void add_sections(const runner::TomlFile& file, const toml::table& table,
                  std::vector<Section>& sections) {
  const auto index = sections.size();
  sections.push_back({file.origin_of(table)});
  for (const auto& [key, node] : runner::in_file_order(table)) {
    if (index == 0 && key == "goal" && node->is_array_of_tables()) {
      for (const auto& goal : *node->as_array()) add_sections(file, *goal.as_table(), sections);
    } else if (const auto text = typed_text(*node)) {
      sections[index].keys.push_back({std::string(key), *text, file.origin_of(*node)});
    } else {
      throw file.wrong_type(
          key, *node, "a number or a text in quotes, or [[rubric.goal]] above each goal's keys");
    }
  }
}

double threshold_of(Goal::Kind kind, const std::string& text) {
  if (kind == Goal::Kind::score) return number_between(text, -1e15, 1e15);
  if (kind == Goal::Kind::top)
    return static_cast<double>(parse_count(text, 1, contest::max_entrants));
  if (const auto share = share_in(text)) return *share;
  throw InputError(fmt::format("{} could be games or a share. Write a share in quotes, as \"60%\".",
                               in_quotes(text)));
}

Goal goal_of(const Section& section) {
  Goal goal{.points = -1, .origin = section.origin};
  int kinds = 0;
  const auto read_key = [&](const std::string& key, const std::string& text) {
    if (key == "points") {
      goal.points = number_between(text, 0, max_points);
    } else if (key == "against") {
      goal.against = normalised(trimmed(text));
    } else if (key == "extra") {
      goal.is_extra = truth_in(text);
    } else if (key != "from") {
      goal.kind = static_cast<Goal::Kind>(std::ranges::find(goal_names, key) - goal_names.begin());
      goal.threshold = threshold_of(goal.kind, text);
      ++kinds;
    }
  };
  read_keys(section, {"points", "against", "wins", "score", "top", "from", "extra"}, read_key);
  const auto require = [&](bool holds, const char* message) {
    if (!holds) throw InputError(section.origin, message);
  };
  require(goal.points >= 0, "this goal has no points. Add them, as points = 10.");
  require(kinds == 1, "a goal has one of wins, score and top. Write a [[rubric.goal]] for each.");
  if (goal.kind == Goal::Kind::top) {
    require(goal.against.empty(),
            "a place in the class is against no house bot. Remove `against`.");
  } else {
    require(!goal.against.empty(),
            "this goal has no opponent. Add a house bot, as against = \"...\".");
  }
  // `from` is written like the threshold, so it can be read only once the kind is known.
  for (const auto& item : section.keys) {
    if (item.key != "from") continue;
    require(
        goal.kind != Goal::Kind::top,
        "a place in the class is all or nothing. Remove `from`, and write a goal for each step.");
    goal.from =
        at_origin(item.origin + ": from", [&] { return threshold_of(goal.kind, item.value); });
    require(*goal.from < goal.threshold,
            "`from` is the result at which points begin. Make it lower than the goal.");
  }
  return goal;
}

Policy policy_named(const std::string& text) {
  const auto* found = std::ranges::find(policy_names, lower_case(trimmed(text)));
  if (found == policy_names.end())
    throw InputError(unknown_word("value", text, {policy_names.begin(), policy_names.end()}));
  return static_cast<Policy>(found - policy_names.begin());
}

void read_rubric_key(Rubric& rubric, const std::string& key, const std::string& text) {
  if (key == "goal")
    throw InputError("write [[rubric.goal]], in double brackets, above each goal's keys.");
  if (key == "check") rubric.check = number_between(text, 0, max_points);
  if (key == "house") rubric.house = number_between(text, 0, max_points);
  if (key == "late_penalty") rubric.late_penalty = Amount::parse(text);
  if (key == "late_penalty_per_day") rubric.late_penalty_per_day = Amount::parse(text);
  if (key == "deadline") rubric.deadline = parse_moment(text);
  if (key == "counts") rubric.counts = policy_named(text);
}

}  // namespace

bool Goal::is_met_by(double value) const {
  // A threshold such as 60% is not exact in binary.
  return value >= threshold - 1e-9;
}

double Goal::points_for(double value) const {
  if (is_met_by(value)) return points;
  return from && value > *from ? points * (value - *from) / (threshold - *from) : 0;
}

std::string value_text(Goal::Kind kind, double value) {
  return kind == Goal::Kind::wins ? points_text(100 * value) + "%" : points_text(value);
}

double Rubric::total() const {
  double sum = check + house;
  for (const auto& goal : goals) sum += goal.is_extra ? 0 : goal.points;
  return sum;
}

double Rubric::extra_credit() const {
  double sum = 0;
  for (const auto& goal : goals) sum += goal.is_extra ? goal.points : 0;
  return sum;
}

double Rubric::penalty_for(const Lateness& lateness) const {
  if (!lateness.late) return 0;
  return late_penalty.of(total()) +
         static_cast<double>(lateness.days.value_or(1)) * late_penalty_per_day.of(total());
}

std::optional<Rubric> rubric_in(const runner::TomlFile& file) {
  const auto* table = file.root()[rubric_table].as_table();
  if (table == nullptr) return std::nullopt;
  std::vector<Section> sections;
  add_sections(file, *table, sections);
  Rubric rubric;
  const auto goals = std::span(sections).subspan(1);
  if (std::ssize(goals) > max_goals) {
    throw InputError(sections[0].origin, fmt::format("a rubric has at most {}. Remove some.",
                                                     counted(max_goals, "goal")));
  }
  for (const auto& section : goals) rubric.goals.push_back(goal_of(section));
  // The teacher's own goals against house bots replace the default goal.
  if (std::ranges::any_of(rubric.goals,
                          [](auto& one) { return !one.against.empty() && !one.is_extra; }))
    rubric.house = 0;
  read_keys(
      sections[0],
      {"check", "house", "late_penalty", "late_penalty_per_day", "deadline", "counts", "goal"},
      std::bind_front(read_rubric_key, std::ref(rubric)));
  if (rubric.total() == 0)
    throw InputError(sections[0].origin,
                     "the rubric gives no points. Give some for `check` or a goal.");
  return rubric;
}

}  // namespace arena::classroom
