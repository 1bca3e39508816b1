#pragma once

#include <optional>

#include "engine/contest/limits.hpp"
#include "engine/jail/trusted/library_copy.hpp"
#include "engine/plugin/bot_context.hpp"
#include "engine/plugin/seat.hpp"
#include "engine/sim/player.hpp"

namespace arena::trusted {

// A bot in this process, without a jail or limits. It plays one game at a time, and answers
// immediately unless it has failed.
class Player final : public sim::Player {
 public:
  // In a plain game, the opponents can share one history. The player in seat 0 updates it, because
  // that seat is told the moves first. In any other game, each needs its own.
  Player(LibraryCopy& copy, const plugin::Settings& settings, const plugin::Rules& rules,
         const contest::Limits& limits, plugin::History& history);
  // Options for a bot that is the only one on its thread, and whose output is read.
  struct Alone {
    bool exact_state = false;  // see Seat::create
  };
  struct LoadedBot {
    const plugin::Bot& bot;
    plugin::ClockSource& clock_source;  // with which it was loaded
    plugin::Language language;
  };
  Player(LoadedBot loaded, const plugin::Settings& settings, const plugin::Rules& rules,
         const contest::Limits& limits, plugin::History& history, std::optional<Alone> alone);

  plugin::Language language() const override { return language_; }
  void begin(sim::Lane lane, int seat, const arena_random& stream) override;
  void set_view(sim::Lane /*lane*/, std::string_view view) override { seat_->set_view(view); }
  void show(sim::Lane /*lane*/, const sim::Moves& moves) override {
    if (keeps_history_) history_.add(moves);
    guarded([&] { seat_->observe(moves); });
  }
  void set_question(sim::Lane lane, const sim::Question& question) override;
  sim::Answer ask(sim::Lane /*lane*/, sim::MovePair news) override {
    if (keeps_history_) history_.add(news);
    if (!is_simple_) [[unlikely]]
      return ask_with_care(news);
    sim::Move move = ARENA_NO_MOVE;
    catching([&] { move = seat_->choose(); });
    if (clock_source_.has_started() || fault_) [[unlikely]]
      return stop_being_simple(move);
    return sim::Answer::at_once(move);
  }
  void end(sim::Lane lane, sim::Result result, const sim::BySeat<sim::Score>& scores) override;
  sim::Reply receive() override {
    readings_ = std::exchange(clock_source_.recorded(), {});
    auto reply = answers_.take_reply();
    reply.fault = fault_;
    reply.readings = readings_;
    return reply;
  }
  // Destroys a bot that was created but did not play. In this process, nothing else would free its
  // memory.
  void destroy_bot() {
    guarded([&] { seat_->destroy(); });
  }

 private:
  template <class Call>
  void catching(Call call) {
    calling_ = this;
    try {
      call();
    } catch (...) {
      give_up_for_exception();
    }
  }
  // Wraps each call into the bot.
  template <class Call>
  void guarded(Call call) {
    if (streams_) streams_->exchange();
    if (clock_source_.has_started()) clock_source_.resume();
    catching(call);
    if (clock_source_.has_started()) clock_source_.pause();
    if (streams_) streams_->exchange();
    is_simple_ = !has_orders_ && !streams_ && !seat_->observes() && !clock_source_.has_started();
  }
  [[gnu::noinline]] sim::Answer ask_with_care(sim::MovePair news);
  [[gnu::noinline]] sim::Answer stop_being_simple(sim::Move move);
  sim::Answer answer_with(sim::Move move) const;
  static void give_up(arena_turn* turn, std::uint32_t why, const char* detail);
  static void give_up_for_exception();

  static constinit inline thread_local Player* calling_ = nullptr;

  plugin::History& history_;
  bool keeps_history_ = false;
  bool is_simple_ = false;  // if so, a move needs nothing of `guarded` but `catching`
  bool has_orders_;
  bool shares_history_;
  std::optional<Alone> alone_;
  std::optional<StreamSettings> streams_;
  std::optional<StreamSettings> streams_as_loaded_;
  std::optional<plugin::Seat> seat_;
  std::optional<sim::Fault> fault_;
  const plugin::Bot& bot_;
  plugin::ClockSource& clock_source_;
  plugin::Language language_;
  std::string readings_;  // of the last reply
  plugin::AbiBotContext bot_context_;
  sim::AnswerList answers_;
};

}  // namespace arena::trusted
