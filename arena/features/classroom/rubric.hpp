// The rubric says what points are given for. It is the table [rubric] of arena.toml.
#pragma once

#include <array>

#include "engine/runner/toml_file.hpp"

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

  // These two are only for goals of wins or score.
  double points_for(double value) const;
  bool is_met_by(double value) const;
};

// Indexed by Goal::Kind. These are also the keys in arena.toml.
inline constexpr std::array goal_names = {"wins", "score", "top"};

// Writes a share of the wins as "62.5%", and any other value as a plain number.
std::string value_text(Goal::Kind kind, double value);

struct Rubric {
  double check = 40;  // points for passing the check
  double house = 60;  // points for the default goal, against all house bots together
  std::vector<Goal> goals{};
  double late_penalty = 0;
  bool is_penalty_a_share = false;  // the penalty is a share of the total, not a number of points

  double total() const;
};

constexpr const char* rubric_table = "rubric";

// Returns none if the file has no such table. Throws InputError with the file and line.
std::optional<Rubric> rubric_in(const runner::TomlFile& file);

}  // namespace arena::classroom
