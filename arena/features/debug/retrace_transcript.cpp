#include "features/debug/retrace_transcript.hpp"

#include <algorithm>
#include <utility>

#include "engine/sim/illegal_move.hpp"

namespace arena::debug {
namespace {

using sim::Transcript;

class TranscriptFeeder {
 public:
  TranscriptFeeder(const plugin::Rules& rules, const Transcript& transcript, sim::Player& bot)
      : rules_(rules), transcript_(transcript), bot_(bot) {}

  RetracedSeat run() {
    retrace_.begin(0, transcript_.seat, transcript_.stream);
    receive_from_bot();
    for (const auto& step : transcript_.steps) {
      if (must_stop()) break;
      std::visit([&](const auto& what) { feed(what); }, step);
    }
    if (!must_stop() && transcript_.end) {
      retrace_.end(0, transcript_.end->result, transcript_.end->scores);
      receive_from_bot();
    }
    return result_;
  }

 private:
  bool must_stop() const { return result_.fault || result_.difference; }

  sim::Reply receive_from_bot() {
    bot_.send();
    auto reply = bot_.receive();
    result_.fault = reply.fault;
    return reply;
  }

  void feed(sim::Moves moves) {
    retrace_.show(0, moves);
    receive_from_bot();
  }

  void feed(const Transcript::Legal& legal) {
    legal_.clear();
    for (const auto& [first, last] : legal.runs) {
      for (sim::Move move = first; move <= last; ++move) legal_.push_back(move);
    }
    legal_changed_ = true;
  }

  void feed(const Transcript::View& view) { view_ = view.bytes; }

  void feed(Transcript::Asked /*asked*/) {
    retrace_.pose(0, {legal_, std::exchange(legal_changed_, false), view_});
    if (!choices_.has_next(transcript_.seat)) return ask_without_comparing();
    retrace_.ask(0, {});
    const auto& difference = retrace_.difference();
    if (!difference) {
      ++result_.same_moves;
    } else if (difference->fault) {
      result_.fault = difference->fault;
    } else {
      result_.difference = difference;
      check_legality(difference->retraced);
    }
  }

  void ask_without_comparing() {
    const auto answer = bot_.ask(0, {});
    const auto reply = receive_from_bot();
    if (reply.fault) return;
    result_.last_answer = answer.in(reply.moves);
    check_legality(*result_.last_answer);
  }

  void check_legality(sim::Move move) {
    if (std::ranges::binary_search(legal_, move)) return;
    result_.fault = sim::illegal_move(rules_, legal_, move);
  }

  const plugin::Rules& rules_;
  const Transcript& transcript_;
  sim::Player& bot_;
  sim::MoveSequence::Reader choices_{transcript_.choices};
  sim::Playback playback_{choices_};
  sim::Retrace retrace_{playback_, 0, bot_, 0};
  std::vector<sim::Move> legal_;
  bool legal_changed_ = false;
  std::string_view view_;
  RetracedSeat result_;
};

}  // namespace

RetracedSeat retrace_transcript(const plugin::Rules& rules, const Transcript& transcript,
                                sim::Player& bot) {
  return TranscriptFeeder(rules, transcript, bot).run();
}

}  // namespace arena::debug
