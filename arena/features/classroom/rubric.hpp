// What a mark is given for.
#pragma once

#include "engine/runner/configuration.hpp"

namespace arena::classroom {

struct Goal {
  enum class Kind { wins, score, top };
  Kind kind = Kind::wins;
  double threshold = 0;  // a share of the wins, a mean score, or a place in the class
  double points = 0;
  std::string against{};  // a house bot; empty for a place, or for all house bots together
  std::string origin{};
  // Points rise evenly from here to the threshold. Without it, the goal is all or nothing.
  std::optional<double> from{};

  // Of a result against house bots.
  double points_for(double value) const;
  bool is_met_by(double value) const;
};

// Indexed by Goal::Kind. They are the configuration's keys.
constexpr std::array goal_names = {"wins", "score", "top"};

inline std::string name_of(Goal::Kind kind) {
  return goal_names.at(static_cast<std::size_t>(kind));
}

// "62.5%" for a share of the wins.
std::string value_text(Goal::Kind kind, double value);

struct Rubric {
  double check = 40;
  double house = 60;  // for the usual goal, against all house bots together
  std::vector<Goal> goals{};
  double late_penalty = 0;
  bool is_penalty_a_share = false;  // of the total

  double total() const;
};

constexpr const char* rubric_table = "rubric";

// Returns none if the file has no such table. Throws InputError with the file and line.
std::optional<Rubric> rubric_in(const runner::TomlFile& file);

}  // namespace arena::classroom
