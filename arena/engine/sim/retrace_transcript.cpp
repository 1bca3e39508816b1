#include "engine/sim/retrace_transcript.hpp"

#include <algorithm>
#include <utility>

#include "engine/sim/illegal_move.hpp"
#include "engine/sim/tape.hpp"

namespace arena::sim {
namespace {

class Prompter {
 public:
  Prompter(const plugin::Rules& rules, Player& fresh) : rules_(rules), fresh_(fresh) {}

  RetracedSeat go_through(const Transcript& transcript) {
    retrace_.begin(0, transcript.seat, transcript.stream);
    hear_from_fresh();
    for (const auto& step : transcript.steps) {
      if (has_strayed()) break;
      std::visit([&](const auto& what) { take(what); }, step);
    }
    if (!has_strayed() && transcript.end) {
      retrace_.end(0, transcript.end->result, transcript.end->scores);
      hear_from_fresh();
    }
    return found_;
  }

 private:
  bool has_strayed() const { return found_.fault || found_.difference; }

  Reply hear_from_fresh() {
    fresh_.send();
    Reply reply = fresh_.receive();
    found_.fault = reply.fault;
    return reply;
  }

  void take(Moves moves) {
    retrace_.show(0, moves);
    hear_from_fresh();
  }

  void take(const Transcript::Legal& legal) {
    legal_.clear();
    for (const auto& [first, last] : legal.runs) {
      for (Move move = first; move <= last; ++move) legal_.push_back(move);
    }
    legal_changed_ = true;
  }

  void take(const Transcript::View& view) { view_ = view.bytes; }

  void take(const Transcript::Asked& asked) {
    retrace_.pose(0, {legal_, std::exchange(legal_changed_, false), view_});
    if (!asked.chosen) return ask_with_nothing_to_compare();
    chosen_ = *asked.chosen;
    retrace_.ask(0, {});
    const auto& difference = retrace_.difference();
    if (!difference) {
      ++found_.same_moves;
    } else if (difference->fault) {
      found_.fault = difference->fault;
    } else {
      found_.difference = difference;
      check_legality(difference->retraced);
    }
  }

  void ask_with_nothing_to_compare() {
    const auto answer = fresh_.ask(0, {});
    const auto reply = hear_from_fresh();
    if (reply.fault) return;
    found_.last_answer = answer.in(reply.moves);
    check_legality(*found_.last_answer);
  }

  void check_legality(Move move) {
    if (!std::ranges::binary_search(legal_, move))
      found_.fault = illegal_move(rules_, legal_, move);
  }

  const plugin::Rules& rules_;
  Player& fresh_;
  Move chosen_ = ARENA_NO_MOVE;
  Playback original_{[this] { return chosen_; }};
  Retrace retrace_{original_, 0, fresh_, 0};
  std::vector<Move> legal_;
  bool legal_changed_ = false;
  std::string_view view_;
  RetracedSeat found_;
};

}  // namespace

RetracedSeat retrace_transcript(const plugin::Rules& rules, const Transcript& transcript,
                                Player& fresh) {
  return Prompter(rules, fresh).go_through(transcript);
}

}  // namespace arena::sim
