// The rubric says what points are given for. It is the table [rubric] of arena.toml.
#pragma once

#include <array>

#include "features/classroom/lateness.hpp"

namespace arena::classroom {

struct Goal {
  enum class Kind { wins, score, top };
  Kind kind = Kind::wins;
  double threshold = 0;  // a share of the wins, a mean score, or a place in the class
  double points = 0;
  std::string against{};  // a house bot; empty for a place, or for all house bots together
  std::string origin{};   // the file and line of the goal, for messages
  // Points rise evenly from here to the threshold. Without it, the goal is all or nothing.
  std::optional<double> from{};
  bool is_extra = false;  // its points come on top of the total

  // These two are only for goals of wins or score.
  double points_for(double value) const;
  bool is_met_by(double value) const;
};

// Indexed by Goal::Kind. These are also the keys in arena.toml.
inline constexpr std::array goal_names = {"wins", "score", "top"};

// Writes a share of the wins as "62.5%", and any other value as a plain number.
std::string value_text(Goal::Kind kind, double value);

// Which of a student's submissions counts.
enum class Policy { last, last_on_time, best };

// Indexed by Policy. These are the values of `counts` in arena.toml.
inline constexpr std::array policy_names = {"last", "last-on-time", "best"};

struct Rubric {
  double check = 40;  // points for passing the check
  double house = 60;  // points for the default goal, against all house bots together
  std::vector<Goal> goals{};
  Amount late_penalty{};
  Amount late_penalty_per_day{};
  std::optional<Moment> deadline{};
  std::optional<Policy> counts{};

  double total() const;
  double extra_credit() const;
  bool has_penalty() const { return late_penalty.value > 0 || late_penalty_per_day.value > 0; }
  // An unknown number of days counts as one, which is the least that it can be.
  double penalty_for(const Lateness& lateness) const;
};

constexpr const char* rubric_table = "rubric";

// Returns none if the file has no such table. Throws InputError with the file and line.
std::optional<Rubric> rubric_in(const runner::TomlFile& file);

}  // namespace arena::classroom
