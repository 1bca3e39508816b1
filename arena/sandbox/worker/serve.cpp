#include "sandbox/worker/serve.hpp"

#include <utility>

#include "plugin/seat.hpp"
#include "plugin/verdict.hpp"
#include "sandbox/worker/allocation.hpp"
#include "sandbox/worker/descriptors.hpp"
#include "sandbox/worker/frozen_globals.hpp"
#include "sandbox/worker/host_link.hpp"
#include "sandbox/worker/lane_rand.hpp"
#include "sandbox/worker/last_words.hpp"
#include "sandbox/worker/output.hpp"
#include "sandbox/worker/trapped_calls.hpp"

namespace arena::sandbox {
namespace {

struct Lane {
  Lane(const arena_bot& bot, const arena_turn& turn)
      : rand(static_cast<unsigned>(turn.random.words[0])), seat(bot, turn) {}

  LaneRand rand;
  plugin::Seat seat;
};

// The bot's games.
class Lanes {
 public:
  Lanes(const arena_bot& bot, const arena_game* rules, Setup setup)
      : bot_(bot),
        setup_(std::move(setup)),
        game_settings_(setup_.game_settings),
        bot_settings_(setup_.bot_settings) {
    turn_.size = sizeof turn_;
    turn_.seats = plugin::seat_count;
    turn_.work_budget = setup_.work_budget;
    turn_.game = setup_.game.c_str();
    turn_.game_settings = game_settings_.get();
    turn_.settings = bot_settings_.get();
    turn_.shape = &setup_.shape;
    turn_.rules = rules;
    turn_.view_size = setup_.view_size;
    turn_.give_up = [](arena_turn* /*turn*/, std::uint32_t why, const char* detail) {
      give_up(why, detail != nullptr ? detail : "");
    };
    turn_.extension = [](arena_turn* /*turn*/, const char* /*name*/) -> const void* {
      return nullptr;
    };
  }

  void play(WireReader events, WireWriter& answers) {
    while (!events.rest().empty()) {
      const auto word = events.get<std::uint32_t>();
      const auto lane = word >> event_bits;
      switch (static_cast<Event>(word - (lane << event_bits))) {
        case Event::begin:
          begin(events);
          break;
        case Event::show:
          enter(lane).show(events.get<plugin::BySeat<arena_move>>());
          break;
        case Event::ask:
          events.get_list(lanes_[lane]->seat.legal());
          [[fallthrough]];
        case Event::ask_again:
          answers.put(choose(lane, events));
          break;
        case Event::end:
          end(lane, events);
          break;
      }
    }
    flush_output();
    if (setup_.logged) put_new_output(answers);
  }

 private:
  plugin::Seat& enter(std::uint32_t lane) {
    lanes_[lane]->rand.make_current();
    dirty_stack();
    return lanes_[lane]->seat;
  }

  arena_move choose(std::uint32_t lane, WireReader& events) {
    events.get_bytes(setup_.view_size).copy(lanes_[lane]->seat.view().data(), setup_.view_size);
    return enter(lane).choose();
  }

  void put_new_output(WireWriter& answers) {
    const std::uint64_t size = printed_size() - std::exchange(logged_size_, printed_size());
    answers.put(size);
    for (const auto piece : last_printed(size)) answers.put_bytes(piece);
  }

  void begin(WireReader& events) {
    turn_.seat = events.get<std::int32_t>();
    turn_.random = events.get<arena_random>();
    lanes_.push_back(std::make_unique<Lane>(bot_, turn_));
  }

  void end(std::uint32_t lane, WireReader& events) {
    const auto result = events.get<std::int32_t>();
    enter(lane).finish(result, events.get<plugin::BySeat<arena_score>>());
    lanes_[lane].reset();
  }

  const arena_bot& bot_;
  Setup setup_;
  plugin::AbiSettings game_settings_;
  plugin::AbiSettings bot_settings_;
  arena_turn turn_{};
  std::vector<std::unique_ptr<Lane>> lanes_;
  std::uint64_t logged_size_ = 0;
};

}  // namespace

// Any other exception ends in the handler that report_deaths has set.
void serve(const arena_game* rules) {
  HostLink host;
  host.send(Frame::jailed);
  try {
    const plugin::Bot bot(bot_path);
    enter_phase(Phase::playing);
    put_description(host.reply(), bot.description());
    host.send(Frame::loaded);
    Setup setup = get_setup(host.receive());
    if (setup.shared) freeze_globals();
    Lanes lanes(bot.table(), rules, std::move(setup));
    for (;;) {
      lanes.play(host.receive(), host.reply());
      host.send(Frame::answers);
    }
  } catch (const plugin::Refusal& refusal) {
    die(Cause::refused, static_cast<int>(refusal.verdict()), refusal.what());
  }
}

}  // namespace arena::sandbox
