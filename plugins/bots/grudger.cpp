#include "dilemma.hpp"

namespace {

class Grudger {
 public:
  static constexpr const char* summary = "Cooperates until the opponent defects, then never again";

  arena::Move choose(arena::Turn& /*turn*/) const {
    return wronged_ ? dilemma::defect : dilemma::cooperate;
  }

  void observe(arena::Move /*mine*/, arena::Move theirs) {
    if (theirs == dilemma::defect) wronged_ = true;
  }

 private:
  bool wronged_ = false;
};

}  // namespace

ARENA_BOT_CLASS(Grudger, "ipd")
