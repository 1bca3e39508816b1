#pragma once

#include <vector>

#include "sim/player.hpp"

namespace arena::admission {

// The opponent in a check. It knows no game: in game 2 it plays the lowest legal move, in game 3
// the highest, and in all others any.
class SparringPartner : public sim::Player {
 public:
  // Its lane 0 is that game, lane 1 the next, and so on.
  explicit SparringPartner(int first_game) : first_game_(first_game) {}

  void begin(sim::Lane /*lane*/, int /*seat*/, const arena_random& stream) override {
    streams_.push_back(stream);
  }
  void show(sim::Lane /*lane*/, const sim::BySeat<sim::Move>& /*moves*/) override {}
  void end(sim::Lane /*lane*/, sim::Result /*result*/,
           const sim::BySeat<sim::Score>& /*scores*/) override {}

  void ask(sim::Lane lane, const sim::Question& question) override {
    const auto count = static_cast<std::int32_t>(question.legal.size());
    const auto game = first_game_ + lane;
    const auto any = arena_random_next_below(&streams_[lane], count);
    chosen_.push_back(question.legal[game == 2 ? 0 : game == 3 ? count - 1 : any]);
  }

  void send() override {
    sent_.swap(chosen_);
    chosen_.clear();
  }
  sim::Reply receive() override { return {sent_, std::nullopt}; }

 private:
  int first_game_;
  std::vector<arena_random> streams_;
  std::vector<sim::Move> chosen_;
  std::vector<sim::Move> sent_;
};

}  // namespace arena::admission
