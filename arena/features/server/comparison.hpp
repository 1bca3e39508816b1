// Finds out whether one upload of a team is stronger than another. It only says which games to
// play, and adds up their results.
//
// If wins decide, the two play each other, which tells most for each game. Otherwise, or if they
// would only repeat their games, each plays the same opponents with the same luck.
#pragma once

#include <set>

#include "engine/contest/lead.hpp"
#include "engine/referee/jailed_heat.hpp"
#include "engine/store/setup.hpp"

namespace arena::server {

class Comparison {
 public:
  struct Game {
    int version = 0;                      // 0 for the upload in question, 1 for the other
    std::optional<std::size_t> opponent;  // none if the two play each other
    std::uint32_t number = 0;
  };
  enum class Verdict { stronger, weaker, unclear, alike };

  Comparison(store::GameFacts game, std::size_t opponents);

  Game next_game() const;
  // Adds the result of that game. The version that plays in it is its first entrant.
  void add(const referee::PlayedGame& played);

  bool is_head_to_head() const { return is_head_to_head_; }
  // Leaves out the games against each other, once those have been given up.
  std::int64_t games() const { return games_; }
  // A deal counts once all its seatings are played.
  std::int64_t deals() const { return std::ssize(leads_); }
  // Returns the first upload's lead for a game, in score or in wins, with its 95% interval.
  contest::Estimate lead() const;
  Verdict verdict() const;

 private:
  store::GameFacts game_;
  std::size_t opponents_;
  bool is_head_to_head_;
  std::int64_t games_ = 0;
  std::vector<double> leads_;  // by deal
  // These describe the current deal.
  int played_ = 0;
  double lead_ = 0;
  std::vector<Hash> moves_;
  std::set<std::vector<Hash>> earlier_moves_;  // of the earlier deals
  bool have_differed_ = false;                 // against the same opponent
};

}  // namespace arena::server
