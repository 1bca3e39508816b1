// Players that count what their opponent does: frequency and Markov players, and networks.
#pragma once

#include <cmath>
#include <map>

#include "player.hpp"

namespace sparring {

// How many of each side's last moves make up a context.
struct Depth {
  int mine = 0;
  int theirs = 0;
};

inline std::int64_t context_of(const Past& past, Depth depth) {
  std::int64_t context = 0;
  for (int back = 1; back <= depth.mine; ++back) context = 3 * context + ago(past.mine, back);
  for (int back = 1; back <= depth.theirs; ++back) context = 3 * context + ago(past.theirs, back);
  return context;
}

// Counts their moves by context. At each visit the context's counts are multiplied by `memory`.
class Counter {
 public:
  Counter(int mine, int theirs, double memory = 1) : depth_{mine, theirs}, memory_(memory) {}

  // Learns the last round, and gives the counts for the next.
  const Weights& advance(const Past& past) {
    if (past.rounds() > std::max(depth_.mine, depth_.theirs)) {
      Weights& counts = counts_[context_];
      for (double& count : counts) count *= memory_;
      ++counts[past.theirs.back()];
    }
    context_ = context_of(past, depth_);
    return counts_[context_];
  }

 private:
  Depth depth_;
  double memory_;
  std::int64_t context_ = 0;
  std::map<std::int64_t, Weights> counts_;
};

// How a player turns counts into a move.
using Reply = Move (*)(const Weights&, Random&);

inline Move beat_commonest(const Weights& counts, Random&) { return beat(first_highest(counts)); }
inline Move beat_any_commonest(const Weights& counts, Random& random) {
  return beat(any_highest(counts, random));
}
inline Move beat_rarest(const Weights& counts, Random& random) {
  return beat(any_highest({-counts[0], -counts[1], -counts[2]}, random));
}
inline Move beat_sample(const Weights& counts, Random& random) {
  const auto odds = [&](Move move) { return counts[move] * counts[move] + 0.1; };
  return beat(draw({odds(0), odds(1), odds(2)}, random));
}
inline Move earn_most(const Weights& counts, Random& random) {
  return any_highest(earnings(counts), random);
}

// Adds up the shares that the counters give to each move.
inline Player committee(std::vector<Counter> counters, Reply reply) {
  return [counters = std::move(counters), reply](const Past& past, Random& random) mutable {
    Weights votes{};
    for (Counter& counter : counters) {
      const Weights& counts = counter.advance(past);
      for (const Move move : {0, 1, 2}) votes[move] += counts[move] / (sum_of(counts) + 1);
    }
    return reply(votes, random);
  };
}

// Follows the counter that promises most. `doubt` counts against those that have seen little.
inline Player surest(std::vector<Counter> counters, double doubt, Reply reply) {
  return [counters = std::move(counters), doubt, reply](const Past& past, Random& random) mutable {
    Weights best{};
    double most = 0;
    for (Counter& counter : counters) {
      const Weights& counts = counter.advance(past);
      const Weights earned = earnings(counts);
      if (const double promise = earned[first_highest(earned)] / (sum_of(counts) + doubt);
          promise > most) {
        most = promise;
        best = counts;
      }
    }
    return reply(best, random);
  };
}

// Follows the last of the counters that has seen its context `enough` times.
inline Player back_off(std::vector<Counter> counters, int enough, Reply reply) {
  return [counters = std::move(counters), enough, reply](const Past& past, Random& random) mutable {
    Weights best{};
    for (Counter& counter : counters) {
      if (const Weights& counts = counter.advance(past); sum_of(counts) >= enough) best = counts;
    }
    return reply(best, random);
  };
}

inline Weights recent_counts(const Moves& moves, int span) {
  Weights counts{};
  span = std::min(span, static_cast<int>(moves.size()));
  std::for_each(moves.end() - span, moves.end(), [&](Move move) { ++counts[move]; });
  return counts;
}

inline Player recent_commonest(int span) {
  return [=](const Past& past, Random& random) {
    return beat_commonest(recent_counts(past.theirs, span), random);
  };
}

// Counts the steps from each of their moves to the next.
inline Player step_counter(double memory, Reply reply) {
  return [=, steps = Weights{}](const Past& past, Random& random) mutable {
    for (double& count : steps) count *= memory;
    if (past.rounds() > 1) ++steps[wrap(ago(past.theirs, 1) - ago(past.theirs, 2))];
    return wrap(ago(past.theirs, 1) + reply(steps, random));
  };
}

// Recalls what followed their last two moves. As in the ACT-R model of human memory, a trace fades
// with the square root of its age, and recall is noisy.
inline Player fading_memory() {
  return [visits = std::array<std::vector<int>, 9>()](const Past& past, Random& random) mutable {
    std::vector<int>& rounds = visits[context_of(past, {0, 2})];
    Weights strength = {0.03, 0.03, 0.03};
    for (const int round : rounds) {
      strength[past.theirs[round]] += 1 / std::sqrt(past.rounds() - round);
    }
    rounds.push_back(past.rounds());
    for (double& trace : strength) trace *= 0.6 + random.fraction();
    return beat_commonest(strength, random);
  };
}

// One layer of weights from the last `lags` rounds to their next move, corrected after each miss.
inline Player perceptron(int lags, double memory) {
  return [=, weights = std::vector<Weights>(6 * lags), active = std::vector<int>(), expected = 0](
             const Past& past, Random& random) mutable {
    for (const int input : active) {
      for (double& weight : weights[input]) weight *= memory;
      ++weights[input][past.theirs.back()];
      --weights[input][expected];
    }
    active.clear();
    for (int lag = 0; lag < lags; ++lag) {
      active.push_back(6 * lag + ago(past.mine, lag + 1));
      active.push_back(6 * lag + 3 + ago(past.theirs, lag + 1));
    }
    Weights output{};
    for (const int input : active) {
      for (const Move move : {0, 1, 2}) output[move] += weights[input][move];
    }
    expected = any_highest(output, random);
    return beat(expected);
  };
}

}  // namespace sparring
