// The settings and the test games that all parts of a bot's check share.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <utility>

#include "engine/contest/limits.hpp"
#include "engine/contest/seed.hpp"
#include "engine/jail/launcher.hpp"

namespace arena::admission {

// The seed is the same for every bot and contest, so a bot that passes on its author's machine is
// admitted.
constexpr const char* default_trial_seed = "1";

inline int bot_seat_in(int game, int seats) { return game % seats; }

struct TrialTerms {
  const plugin::Rules& rules;
  contest::Limits limits;
  std::string seed = default_trial_seed;

  // A short game shows little of a bot, so more of them are played.
  int game_count() const {
    if (rules.shape().max_turns < 100) return 16;
    return rules.has(ARENA_ROUNDS) ? 6 : 8;
  }
  // After this many games, a slow bot's check ends when it has used about that much CPU time.
  int min_game_count() const { return rules.has(ARENA_ROUNDS) ? 4 : 3; }
  Duration budget() const { return 65 * std::max(limits.move_time, contest::Limits().move_time); }

  // The opponent gets all the other seats.
  sim::Fixture fixture(int game, sim::Player& bot, sim::Player& opponent) const {
    sim::BySeat<sim::Player*> players(rules.seats(), &opponent);
    players[bot_seat_in(game, rules.seats())] = &bot;
    return fixture(game, players);
  }
  sim::Fixture fixture(int game, const sim::BySeat<sim::Player*>& players = {}) const {
    contest::GameIdentity identity{{"bot"}, game};
    identity.names.resize(rules.seats(), "sparring partner");
    return contest::Seed(seed, rules.identity()).fixture(identity, players);
  }
};

struct TestGame {
  int number = 0;
  sim::GameRecord record;  // includes the moves

  int seat() const { return bot_seat_in(number, record.seats()); }
};

// The launchers for one check. There are several, because all forks of one launcher have the C
// library at the same address. In a small share of the room, only two of them run at a time.
class Launchers {
 public:
  explicit Launchers(const jail::Jail& jail) : usual_(jail) {}

  jail::Launcher& usual() { return usual_; }
  // Two consecutive fake environments share a launcher. Their addresses then differ by a known
  // step, and not by luck.
  jail::Launcher& other(std::size_t number) {
    auto& launcher = others_[number / 2 % others];
    if (launcher) return *launcher;
    if (!keeps_all_) {
      for (auto& earlier : others_) earlier.reset();
    }
    return launcher.emplace(usual_.jail());
  }

 private:
  static constexpr int others = 8;

  bool keeps_all_ = workers_per_share() >= 3 * others;
  jail::Launcher usual_;
  std::array<std::optional<jail::Launcher>, others> others_;
};

}  // namespace arena::admission
