#pragma once

#include "engine/contest/evidence.hpp"

namespace arena::contest {

// If only chosen games are played, an entrant has met some opponents more often than others, and
// some perhaps not at all. This class weighs its matches so that they stand for the whole contest.
// House bots are met first, so they are kept apart from the others, who are met by lot.
class OpponentSample {
 public:
  OpponentSample(const Evidence& evidence, const Field& field);

  // Returns the weight of each game of that pair, for that member. An opponent's weights add up
  // to 1.
  double weight(const PairEvidence& pair, int member) const;
  // Returns the variance of the entrant's weighted total that is due to the unmet opponents.
  double variance_from_unmet(EntrantId entrant) const;

 private:
  struct Group {
    double size = 0;
    double met = 0;
    double sum = 0;  // of the mean scores against those
    double squares = 0;
  };

  std::vector<bool> is_house_;
  std::vector<std::array<Group, 2>> groups_;  // by entrant: the others, and the house bots
};

// Returns for each entrant whether it is a house bot.
std::vector<bool> house_bots_in(const Field& field);

}  // namespace arena::contest
