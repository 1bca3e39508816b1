#pragma once

#include <vector>

#include "engine/sim/player.hpp"

namespace arena::admission {

// The opponent in a check. It knows no game: in game 2 it plays the lowest legal move, in game 3
// the highest, and in others any. Where it can see the position, it drags out games 4 to 7 of
// each 8, so that the bot reaches the code that only a late move runs.
class SparringPartner : public sim::Player {
 public:
  // Its lane 0 is that game, lane 1 the next, and so on.
  SparringPartner(const plugin::Rules& rules, int first_game)
      : rules_(rules), first_game_(first_game) {}

  void begin(sim::Lane /*lane*/, int seat, const arena_random& stream) override {
    lanes_.push_back({seat, stream});
  }
  void show(sim::Lane /*lane*/, sim::Moves /*moves*/) override {}
  void pose(sim::Lane lane, const sim::Question& question) override {
    lanes_[lane].question = question;
  }
  sim::Answer ask(sim::Lane lane, sim::Moves news) override;
  void end(sim::Lane /*lane*/, sim::Result /*result*/,
           const sim::BySeat<sim::Score>& /*scores*/) override {}

 private:
  struct Seated {
    int seat;
    arena_random stream;
    sim::Question question{};
  };

  const plugin::Rules& rules_;
  int first_game_;
  std::vector<Seated> lanes_;
};

}  // namespace arena::admission
