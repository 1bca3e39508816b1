// Players that second-guess. The idea is that of Dan Egnor's Iocaine Powder (1999): predict both
// sides in several ways, try each prediction shifted by 0, 1 and 2, let one judge for each span of
// rounds pick the best, and follow the best judge. Andrzej Nagorko's Greenberg (2000) has more
// predictors and more judges. These are written from the ideas, and are not those programs.
#pragma once

#include "counters.hpp"
#include "matchers.hpp"

namespace sparring {

// The running scores of a list of proposed moves.
class Ledger {
 public:
  void propose(Moves moves) {
    moves_ = std::move(moves);
    if (totals_.empty()) totals_.emplace_back(moves_.size());
  }

  void settle(Move theirs) {
    std::vector<int> totals = totals_.back();
    const std::array payoffs = {payoff(0, theirs), payoff(1, theirs), payoff(2, theirs)};
    for (std::size_t index = 0; index < totals.size(); ++index) {
      totals[index] += payoffs[moves_[index]];
    }
    totals_.push_back(std::move(totals));
  }

  // The move of the first proposer with the best score over the last `span` rounds.
  Move best(int span) const {
    const auto& now = totals_.back();
    const auto& then = totals_[std::max(0, static_cast<int>(totals_.size()) - 1 - span)];
    std::size_t best = 0;
    for (std::size_t index = 1; index < now.size(); ++index) {
      if (now[index] - then[index] > now[best] - then[best]) best = index;
    }
    return moves_[best];
  }

 private:
  Moves moves_;
  std::vector<std::vector<int>> totals_;  // after each round
};

struct Repertoire {
  std::vector<Side> sides;
  std::vector<int> match_limits;
  std::vector<int> count_spans;
  std::vector<int> judge_spans;
  int final_span = 1000;
};

class SecondGuesser {
 public:
  explicit SecondGuesser(Repertoire repertoire) : repertoire_(std::move(repertoire)) {
    for (const Side side : repertoire_.sides) matchers_.emplace_back(side);
  }

  Move operator()(const Past& past, Random& random) {
    if (past.rounds() > 0) {
      predictors_.settle(past.theirs.back());
      judges_.settle(past.theirs.back());
    }
    predictors_.propose(with_shifts(predictions(past, random)));
    Moves picks;
    for (const int span : repertoire_.judge_spans) picks.push_back(predictors_.best(span));
    judges_.propose(with_shifts(picks));
    return judges_.best(repertoire_.final_span);
  }

 private:
  static Moves with_shifts(const Moves& moves) {
    Moves shifted;
    shifted.reserve(3 * moves.size());
    for (const Move move : moves) {
      for (const int shift : {0, 1, 2}) shifted.push_back(wrap(move + shift));
    }
    return shifted;
  }

  Moves predictions(const Past& past, Random& random) {
    // The random one takes over when all the others lose.
    Moves moves = {random.below(3), 0};
    for (Matcher& matcher : matchers_) matcher.advance(past);
    for (const Moves* side : {&past.theirs, &past.mine}) {
      for (std::size_t index = 0; index < matchers_.size(); ++index) {
        const bool by_steps = repertoire_.sides[index] >= Side::their_steps;
        for (const int limit : repertoire_.match_limits) {
          const int back = matchers_[index].sequel(limit);
          const int shift = by_steps ? ago(*side, 1) - ago(*side, back + 1) : 0;
          moves.push_back(back == 0 ? random.below(3) : wrap(ago(*side, back) + shift));
        }
      }
      for (const int span : repertoire_.count_spans) {
        moves.push_back(first_highest(recent_counts(*side, span)));
      }
    }
    return moves;
  }

  Repertoire repertoire_;
  std::vector<Matcher> matchers_;
  Ledger predictors_;
  Ledger judges_;
};

inline Player iocaine_like() {
  const std::vector spans = {1000, 100, 10, 5, 2, 1};
  return SecondGuesser({{Side::both, Side::theirs, Side::mine}, spans, spans, spans});
}

inline Player greenberg_like() {
  return SecondGuesser({{Side::both, Side::theirs, Side::mine, Side::their_steps, Side::my_steps},
                        {50, 5, 3, 2, 1},
                        {1000, 100, 20, 5, 1},
                        {1000, 300, 100, 50, 35, 25, 18, 12, 8, 5, 3, 2}});
}

inline Player small_guesser() {
  return SecondGuesser({{Side::both, Side::theirs}, {25}, {}, {1000, 30}, 100});
}

inline Player hasty_guesser() {
  return SecondGuesser({{Side::theirs, Side::both, Side::mine}, {12, 2}, {30}, {40, 12, 4}, 25});
}

}  // namespace sparring
