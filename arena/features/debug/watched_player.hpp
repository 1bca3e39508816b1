#pragma once

#include <functional>

#include "engine/sim/player.hpp"
#include "features/debug/crash_report.hpp"

namespace arena::debug {

// Of a bot's own CPU time. A move's includes the news since the last, as in a contest.
struct Timing {
  Duration game{};
  Duration slowest_move{};
  std::int64_t slowest_number = 0;  // 0 if there was no move
};

// Stands for a bot on this thread in one lane. It times the bot, and knows where in its game it is.
class WatchedPlayer : public sim::Player {
 public:
  // Told the number of each move just before the bot is asked for it.
  using BeforeMove = std::function<void(std::int64_t number)>;

  WatchedPlayer(sim::Player& bot, CrashReport& crash_report, BeforeMove before_move)
      : bot_(bot), crash_report_(crash_report), before_move_(std::move(before_move)) {}

  void begin(sim::Lane lane, int seat, const arena_random& stream) override;
  void show(sim::Lane lane, sim::Moves moves) override;
  void pose(sim::Lane lane, const sim::Question& question) override { bot_.pose(lane, question); }
  sim::Answer ask(sim::Lane lane, sim::Moves news) override;
  void end(sim::Lane lane, sim::Result result, const sim::BySeat<sim::Score>& scores) override;
  sim::Reply receive() override { return bot_.receive(); }

  // Of the last call into the bot: "at move 7".
  const std::string& moment() const { return moment_; }
  const Timing& timing() const { return timing_; }

 private:
  void enter(std::string moment);
  void leave();

  sim::Player& bot_;
  CrashReport& crash_report_;
  BeforeMove before_move_;
  std::int64_t moves_ = 0;
  std::string moment_;
  Duration entered_at_{};
  Duration since_last_move_{};
  Timing timing_;
};

}  // namespace arena::debug
