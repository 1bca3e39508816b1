// The settings and the test games that all parts of a bot's check share.
#pragma once

#include <deque>
#include <string>
#include <utility>

#include "engine/contest/limits.hpp"
#include "engine/contest/seed.hpp"
#include "engine/jail/launcher.hpp"

namespace arena::admission {

// The seed is the same for every bot and contest, so a bot that passes on its author's machine is
// admitted.
constexpr const char* default_trial_seed = "1";

struct TrialTerms {
  const plugin::Rules& rules;
  contest::Limits limits;
  std::string seed = default_trial_seed;

  // A short game shows little of a bot, so more of them are played.
  int game_count() const {
    if (rules.shape().max_turns < 100) return 16;
    return rules.has(ARENA_OPEN_INFORMATION) ? 6 : 4;
  }

  static int bot_seat(int game) { return game % 2; }

  sim::Fixture fixture(int game, sim::Player& bot, sim::Player& opponent) const {
    sim::BySeat<sim::Player*> players = {&bot, &opponent};
    if (bot_seat(game) == 1) std::swap(players[0], players[1]);
    return fixture(game, players);
  }
  sim::Fixture fixture(int game, const sim::BySeat<sim::Player*>& players = {}) const {
    return contest::Seed(seed, rules.identity())
        .fixture({{"bot", "sparring partner"}, game}, players);
  }
};

struct TestGame {
  int number = 0;
  sim::GameRecord record;  // includes the moves
};

// The launchers for one check. There are several, because all forks of one launcher have the C
// library at the same address.
class Launchers {
 public:
  explicit Launchers(const jail::Jail& jail) {
    while (all_.size() <= others) all_.emplace_back(jail);
  }

  jail::Launcher& usual() { return all_.front(); }
  // Two consecutive fake environments share a launcher. Their addresses then differ by a known
  // step, and not by luck.
  jail::Launcher& other(std::size_t number) { return all_[1 + number / 2 % others]; }

 private:
  static constexpr std::size_t others = 8;

  std::deque<jail::Launcher> all_;
};

}  // namespace arena::admission
