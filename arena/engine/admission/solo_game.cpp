#include "engine/admission/solo_game.hpp"

#include "engine/admission/test_opponent.hpp"
#include "engine/jail/second_try.hpp"

namespace arena::admission {
namespace {

// Waits for the bot's answer in `send`, so that its opponent can see the move.
class WatchedBot : public jail::JailedPlayer {
 public:
  WatchedBot(jail::Launcher& launcher, const jail::BotProgram& bot, const TrialTerms& conditions,
             const SoloOptions& options)
      : JailedPlayer(launcher, bot, conditions.rules, conditions.limits, jail::Role::solo,
                     jail::fixed_environment),
        options_(options) {
    set_clock_speed(options.clock_speed);
    JailedPlayer::give_readings(options.readings);
  }

  void send() override {
    JailedPlayer::send();
    reply_ = JailedPlayer::receive();
    if (!reply_.fault && !reply_.moves.empty()) move_ = reply_.moves.front();
    options_.on_answer(cpu_time());
  }
  sim::Reply receive() override { return reply_; }

  const sim::Move& move() const { return move_; }

 private:
  const SoloOptions& options_;
  sim::Reply reply_;
  sim::Move move_ = ARENA_NO_MOVE;
};

SoloGame play_once(jail::Launcher& launcher, const jail::BotProgram& bot,
                   const TrialTerms& conditions, int game, const SoloOptions& options) {
  const auto& rules = conditions.rules;
  WatchedBot player(launcher, bot, conditions, options);
  SimpleOpponent simple(rules, game);
  std::optional<SearchingOpponent> searching;
  auto fixture = conditions.fixture(game, player, simple);
  if (const auto aim = aim_in_test_game(rules, game)) {
    const int seat = bot_seat_in(game, rules.seats());
    searching.emplace(rules, *aim, options.opponent_tries_hard, seat, player.move());
    fixture.players[(seat + 1) % rules.seats()] = &*searching;
    fixture.observer = &*searching;
  }
  SoloGame solo{{game, sim::play_heat(rules, {&fixture, 1}, {.moves = true}).front()},
                player.moves_asked(),
                player.cpu_time(),
                player.blocked_time()};
  if (auto& fault = solo.game.record.faults[solo.seat()]) {
    // The worker has explained its own faults, but does not know of an illegal move.
    if (fault->verdict == sim::Verdict::illegal_move) player.remarks().explain(*fault);
    return solo;
  }
  solo.usage = player.usage();
  solo.used_chance = !player.remarks().used_no_chance;
  solo.note_on_missing_file = player.remarks().note_on_missing_file();
  return solo;
}

}  // namespace

SoloGame play_solo(jail::Launcher& launcher, const jail::BotProgram& bot,
                   const TrialTerms& conditions, int game, const SoloOptions& options) {
  return jail::with_second_try([&] { return play_once(launcher, bot, conditions, game, options); },
                               [](const auto& solo) { return sim::is_timeout(solo.fault()); });
}

}  // namespace arena::admission
