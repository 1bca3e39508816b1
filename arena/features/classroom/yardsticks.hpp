// Bots whose results show what is easy and what is possible against a contest's house bots.
#pragma once

#include "features/classroom/extra_games.hpp"

namespace arena::classroom {

struct Yardstick {
  std::string name;
  double value = 0;  // a share of the wins, or a mean score
  double error = 0;  // its standard error
};

// Each group plays only if it is asked for, and once.
class Yardsticks {
 public:
  enum class Group {
    mindless,  // random moves, and each constant move
    model,     // the shipped bot that stands for good play, if the game has one
    house,     // the contest's house bots
  };

  explicit Yardsticks(ExtraGames& games) : games_(games) {}

  // The best first. An empty `opponent` stands for all house bots together.
  std::vector<Yardstick> of(std::initializer_list<Group> groups, Goal::Kind kind,
                            const std::string& opponent = "");
  Yardstick best_against(const std::string& opponent, Goal::Kind kind) {
    return of({Group::model, Group::house, Group::mindless}, kind, opponent).at(0);
  }

 private:
  const Meetings& meetings_of(Group group);

  ExtraGames& games_;
  std::map<Group, Meetings> played_;
};

}  // namespace arena::classroom
