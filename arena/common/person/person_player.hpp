// The seat of a person in the game loop.
#pragma once

#include <functional>
#include <utility>

#include "engine/sim/player.hpp"

namespace arena::person {

// The person is asked in `receive`, where the game loop waits without a time limit.
class PersonPlayer : public sim::Player {
 public:
  // Returns nothing if the person has left, which ends the game with a fault.
  using Asker = std::function<std::optional<sim::Choice>()>;

  explicit PersonPlayer(Asker asker) : asker_(std::move(asker)) {}

  void begin(sim::Lane /*lane*/, int /*seat*/, const arena_random& /*stream*/) override {}
  sim::Answer ask(sim::Lane /*lane*/, sim::MovePair /*news*/) override {
    is_asked_ = true;
    return sim::Answer::late(0);
  }

  sim::Reply receive() override {
    if (!std::exchange(is_asked_, false)) return {};
    const auto move = asker_();
    if (!move) return {.fault = sim::Fault()};
    answers_.add(*move);
    return answers_.take_reply();
  }

 private:
  Asker asker_;
  bool is_asked_ = false;
  sim::AnswerList answers_;
};

}  // namespace arena::person
