#include "features/debug/retrace_transcript.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <utility>

#include "base/words.hpp"

namespace arena::debug {
namespace {

using sim::Transcript;

Duration thread_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

struct TranscriptFeeder {
  const plugin::Rules& rules;
  const Transcript& transcript;
  sim::Player& bot;
  CrashReport& crash_report;
  const BeforeMove& before_move;

  sim::MoveSequence::Reader recorded_moves{transcript.choices};
  std::vector<sim::Move> legal{};
  bool legal_changed = false;
  std::string_view view{};
  Timing timing{};
  Duration since_last_move{};
  sim::Reply reply{};  // to the last call
  RetracedSeat result{};

  RetracedSeat run() {
    call_bot("while it was created", [&] { bot.begin(0, transcript.seat, transcript.stream); });
    for (const auto& step : transcript.steps) {
      if (must_stop()) break;
      std::visit([&](const auto& what) { feed(what); }, step);
    }
    if (const auto& end = transcript.end; end && !must_stop()) {
      call_bot("after the last move", [&] { bot.end(0, end->result, end->scores); });
    }
    if (result.fault) result.fault->when = crash_report.moment();
    result.timing = timing;
    return result;
  }

  bool must_stop() const { return result.fault || result.difference; }
  std::int64_t next_move_number() const { return recorded_moves.taken(transcript.seat) + 1; }

  // Times a call into the bot, and notes whether the bot failed in it.
  template <class Call>
  void call_bot(std::string_view moment, Call call) {
    crash_report.set_moment(moment);
    const auto start = thread_time();
    call();
    auto spent = thread_time() - start;
    bot.send();
    reply = bot.receive();
    spent += reply.cpu_time;
    timing.game += spent;
    since_last_move += spent;
    result.fault = reply.fault;
  }

  void feed(const sim::Moves& moves) {
    call_bot(fmt::format("while it observed a turn before move {}", grouped(next_move_number())),
             [&] { bot.show(0, moves); });
  }

  void feed(const Transcript::Legal& step) {
    legal.clear();
    for (const auto& [first, last] : step.runs) {
      for (sim::Move move = first; move <= last; ++move) legal.push_back(move);
    }
    legal_changed = true;
  }

  void feed(const Transcript::View& step) {
    view = step.bytes;
    if (rules.has(ARENA_SECRETS)) bot.set_view(0, view);
  }

  void feed(Transcript::Asked /*step*/) {
    const auto number = next_move_number();
    bot.set_question(
        0, {legal, std::exchange(legal_changed, false), rules.has(ARENA_SECRETS) ? "" : view});
    before_move(number);
    sim::Answer answer;
    call_bot(fmt::format("at move {}", grouped(number)), [&] { answer = bot.ask(0, {}); });
    if (const auto spent = std::exchange(since_last_move, {}); number == 1) {
      timing.first_move = spent;
    } else if (spent >= timing.slowest_move) {
      timing.slowest_move = spent;
      timing.slowest_number = number;
    }
    if (!result.fault) compare_with_record(reply.choice(answer));
  }

  void compare_with_record(const sim::Choice& move) {
    const auto recorded = recorded_moves.take(transcript.seat);
    if (recorded == move) {
      ++result.same_moves;
      return;
    }
    if (recorded) {
      result.difference = {*recorded, move};
    } else {
      result.last_answer = move;
    }
    if (!rules.has(ARENA_ORDERS)) {
      if (!std::ranges::binary_search(legal, move.move))
        result.fault = sim::illegal_move(rules, legal, move.move, bot.language());
    } else if (const auto objection = sim::objection_to(rules, view, transcript.seat, move)) {
      result.fault = sim::illegal_orders(rules, move, *objection);
    }
  }
};

}  // namespace

RetracedSeat retrace_transcript(const plugin::Rules& rules, const Transcript& transcript,
                                sim::Player& bot, CrashReport& crash_report,
                                const BeforeMove& before_move) {
  return TranscriptFeeder{rules, transcript, bot, crash_report, before_move}.run();
}

}  // namespace arena::debug
