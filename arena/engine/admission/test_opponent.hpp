#pragma once

#include <vector>

#include "engine/sim/player.hpp"

namespace arena::admission {

// The opponent in a check. It works for any game: it plays the lowest legal move in game 2, the
// highest in game 3, and random moves otherwise. If it can see the position, it makes games 4 to 7
// of every 8 last long, so that the bot runs its code for late moves.
class TestOpponent : public sim::Player {
 public:
  // Lane 0 plays test game `first_game`, lane 1 the next game, and so on.
  TestOpponent(const plugin::Rules& rules, int first_game)
      : rules_(rules), first_game_(first_game) {}

  void begin(sim::Lane /*lane*/, int seat, const arena_random& stream) override {
    lanes_.push_back({seat, stream});
  }
  void show(sim::Lane /*lane*/, sim::Moves /*moves*/) override {}
  void set_question(sim::Lane lane, const sim::Question& question) override {
    lanes_[lane].question = question;
  }
  sim::Answer ask(sim::Lane lane, sim::Moves news) override;
  void end(sim::Lane /*lane*/, sim::Result /*result*/,
           const sim::BySeat<sim::Score>& /*scores*/) override {}

 private:
  struct LaneState {
    int seat;
    arena_random stream;
    sim::Question question{};
  };

  const plugin::Rules& rules_;
  int first_game_;
  std::vector<LaneState> lanes_;
};

}  // namespace arena::admission
