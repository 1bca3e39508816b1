// Counts one side's moves by situation: the table of a frequency or Markov player.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "history.hpp"

namespace champion {

// What a side did in one situation.
struct Record {
  Odds counts{};
  std::uint8_t latest = 0;  // up to four moves, each plus 1 in two bits, with the latest lowest

  void add(Move move) {
    ++counts[move];
    latest = static_cast<std::uint8_t>(latest << 2 | (move + 1));
  }
};

struct Situation {
  int number = 0;
  // Moves are counted from here. So "one up from the last move" is one habit to learn, not three.
  Move origin = 0;
};

class Tally {
 public:
  using Lens = std::function<Situation(const History&)>;

  // The lens needs `depth` rounds to be behind it. `memory` applies at each visit to a situation.
  Tally(Side side, int situations, int depth, float memory, Lens lens)
      : side_(side), depth_(depth), memory_(memory), lens_(std::move(lens)), records_(situations) {}

  // Learns the last round, and looks up the situation of the next.
  void advance(const History& history) {
    if (history.rounds() > depth_) {
      if (memory_ < 1) fade(record_.counts, memory_);
      record_.add(wrap(history.move(side_) - now_.origin));
      records_[now_.number] = record_;
    }
    now_ = lens_(history);
    record_ = records_[now_.number];
  }

  Side side() const { return side_; }
  const Situation& situation() const { return now_; }
  const Record& record() const { return record_; }  // counted from the origin

 private:
  Side side_;
  int depth_;
  float memory_;
  Lens lens_;
  Situation now_;
  Record record_;  // a copy, so that a round waits for the table's memory only once
  std::vector<Record> records_;
};

// Counts a side's moves in the last `span` rounds.
struct Window {
  Side side = theirs;
  int span = 0;
  Odds counts{};

  void advance(const History& history) {
    const int now = history.rounds();
    if (now > 0) ++counts[history.move(side)];
    if (now > span) --counts[history.runs_after(now - span)[side] & 3];
  }
};

// How many different runs of that length there are.
constexpr int runs_of(int length) { return length == 0 ? 1 : 3 * runs_of(length - 1); }

// The situation is the last `own` moves of the side itself, and the last `others` of the other.
inline Tally after_moves(Side side, int own, int others, float memory = 1) {
  return {side, runs_of(own + others), std::max(own, others), memory, [=](const History& history) {
            int number = 0;
            for (int back = 0; back < own; ++back) number = 3 * number + history.move(side, back);
            for (int back = 0; back < others; ++back)
              number = 3 * number + history.move(other(side), back);
            return Situation{number};
          }};
}

// Counts steps from the side's last move, after its last `steps` steps and `outcomes` outcomes.
inline Tally after_steps(Side side, int steps, int outcomes, float memory = 1) {
  return {side, runs_of(steps + outcomes), std::max(steps + 1, outcomes), memory,
          [=](const History& history) {
            int number = 0;
            for (int back = 0; back < steps; ++back) number = 3 * number + history.step(side, back);
            for (int back = 0; back < outcomes; ++back) {
              number = 3 * number + history.outcome(side, back);
            }
            return Situation{number, history.move(side)};
          }};
}

// A way to work out a move from the last round: so many times their move, plus so many times mine.
struct Rule {
  int their_factor = 0;
  int my_factor = 0;

  Move operator()(const History& history) const {
    return wrap(their_factor * history.move(theirs) + my_factor * history.move(mine));
  }
};

// For an opponent that adds something to a rule. That may go round with the clock.
inline Tally by_clock(Rule rule, int period, float memory) {
  return {theirs, period, 0, memory, [=](const History& history) {
            return Situation{history.rounds() % period, rule(history)};
          }};
}

// Or it may change each time that the opponent has fallen a few more points behind.
inline Tally by_deficit(Rule rule, int period, float memory) {
  return {theirs, period, 0, memory, [=](const History& history) {
            return Situation{history.best_lead() % period, rule(history)};
          }};
}

}  // namespace champion
