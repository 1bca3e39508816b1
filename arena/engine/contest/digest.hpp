#pragma once

#include <string>

#include "base/hash.hpp"
#include "engine/contest/seed.hpp"

namespace arena::contest {

// A hash of all the moves and outcomes of a match or contest. Add the games in the schedule's
// order.
class Digest {
 public:
  explicit Digest(const Hash& rules) { hasher_.hash(rules); }

  void add(const GameIdentity& game, const Hash& record) {
    for (const auto name : game.names) hasher_.text(name);
    hasher_.number(game.number).hash(record);
  }

  std::string finish() { return "v1:" + hex(hasher_.finish()); }

 private:
  Hasher hasher_{"digest"};
};

}  // namespace arena::contest
