// What the sparring players share. "Mine" is the sparring player's; "theirs" is its opponent's.
#pragma once

#include <algorithm>
#include <arena/turn.hpp>
#include <array>
#include <functional>
#include <vector>

namespace sparring {

using arena::Move;
using arena::Random;
using Moves = std::vector<Move>;
using Weights = std::array<double, 3>;

inline Move wrap(int number) { return (number % 3 + 3) % 3; }
inline Move beat(Move move) { return wrap(move + 1); }
inline int payoff(Move mine, Move theirs) { return wrap(mine - theirs + 1) - 1; }

// Rounds before the first read as rock.
inline Move ago(const Moves& moves, int back) {
  return back <= static_cast<int>(moves.size()) ? moves[moves.size() - back] : 0;
}

struct Past {
  Moves mine;
  Moves theirs;
  int score = 0;

  int rounds() const { return static_cast<int>(mine.size()); }
  int recent_score(int span) const {
    int sum = 0;
    for (int back = 1; back <= span; ++back) sum += payoff(ago(mine, back), ago(theirs, back));
    return sum;
  }
  void add(Move my_move, Move their_move) {
    mine.push_back(my_move);
    theirs.push_back(their_move);
    score += payoff(my_move, their_move);
  }
};

// Called once before each round, so it may learn from the last one.
using Player = std::function<Move(const Past&, Random&)>;

inline double sum_of(const Weights& weights) { return weights[0] + weights[1] + weights[2]; }

inline Move draw(const Weights& weights, Random& random) {
  const double drawn = random.fraction() * sum_of(weights);
  return drawn < weights[0] ? 0 : drawn < weights[0] + weights[1] ? 1 : 2;
}

inline Move first_highest(const Weights& weights) {
  return static_cast<Move>(std::max_element(weights.begin(), weights.end()) - weights.begin());
}

inline Move any_highest(const Weights& weights, Random& random) {
  Weights tied{};
  for (const Move move : {0, 1, 2}) tied[move] = weights[move] == weights[first_highest(weights)];
  return draw(tied, random);
}

// What each move earns against those weights.
inline Weights earnings(const Weights& theirs) {
  return {theirs[2] - theirs[1], theirs[0] - theirs[2], theirs[1] - theirs[0]};
}

// Plays at random with that chance.
inline Player noisy(double chance, Player player) {
  return [chance, player = std::move(player)](const Past& past, Random& random) {
    const Move move = player(past, random);
    return random.fraction() < chance ? random.below(3) : move;
  };
}

// Plays at random while it is more than `deficit` behind over the last `span` rounds.
inline Player wary(int deficit, int span, Player player) {
  return [deficit, span, player = std::move(player)](const Past& past, Random& random) {
    const Move move = player(past, random);
    const int score = span >= past.rounds() ? past.score : past.recent_score(span);
    return score < -deficit ? random.below(3) : move;
  };
}

}  // namespace sparring
