// Reference bots show what is easy and what is possible against a contest's house bots.
#pragma once

#include "features/classroom/extra_games.hpp"

namespace arena::classroom {

struct ReferenceResult {
  std::string name;
  double value = 0;  // a share of the wins, or a mean score
  double standard_error = 0;
};

// Each category of bots plays at most once, when its results are first asked for.
class ReferenceBots {
 public:
  enum class Category {
    trivial,  // the random bot, and bots that always play the same move
    model,    // the shipped bot that stands for good play, if the game has one
    house,    // the contest's house bots
  };

  explicit ReferenceBots(ExtraGames& games) : games_(games) {}

  // Returns the results with the best first. An empty `opponent` means all house bots together.
  std::vector<ReferenceResult> results(std::initializer_list<Category> categories, Goal::Kind kind,
                                       const std::string& opponent = "");
  ReferenceResult best_against(const std::string& opponent, Goal::Kind kind) {
    return results({Category::model, Category::house, Category::trivial}, kind, opponent).at(0);
  }

 private:
  const Meetings& meetings_of(Category category);

  ExtraGames& games_;
  std::map<Category, Meetings> played_;
};

}  // namespace arena::classroom
