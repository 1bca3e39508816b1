// Players that answer the last few moves by a rule, which may change as the game goes.
#pragma once

#include "player.hpp"

namespace sparring {

inline Player lagger(int lag, int shift) {
  return [=](const Past& past, Random&) { return wrap(ago(past.theirs, lag) + shift); };
}

// Stays after a win, goes up after a loss and down after a draw.
inline Player lose_shift() {
  return [](const Past& past, Random&) {
    return wrap(ago(past.mine, 1) + 2 + 2 * past.recent_score(1));
  };
}

// Plays their last move plus `own` times its own, plus a shift that goes up every `period` rounds.
inline Player drifter(int own, int period) {
  return [=](const Past& past, Random&) {
    return wrap(ago(past.theirs, 1) + own * ago(past.mine, 1) + past.rounds() / period);
  };
}

// The same, but the shift goes up once it has lost `deficit`, and lasted `patience` rounds.
inline Player reactor(int own, int patience, int deficit) {
  return [=, shift = 0, since = 0](const Past& past, Random&) mutable {
    if (++since >= patience && past.recent_score(since) <= -deficit) {
      ++shift;
      since = 0;
    }
    return wrap(ago(past.theirs, 1) + own * ago(past.mine, 1) + shift);
  };
}

// Has an answer to each pair of last moves, and may draw a new one when it loses with it.
inline Player mutating_table(double chance) {
  return [chance, answers = Moves{0, 2, 1, 1, 1, 0, 2, 0, 2}](const Past& past,
                                                              Random& random) mutable {
    const auto answer = [&](int back) -> Move& {
      return answers[3 * ago(past.mine, back) + ago(past.theirs, back)];
    };
    if (past.recent_score(1) < 0 && random.fraction() < chance) answer(2) = random.below(3);
    return answer(1);
  };
}

// Follows one of the players, and draws another with that chance in each round.
inline Player phases(double chance, std::vector<Player> players) {
  return [chance, players = std::move(players), current = 0](const Past& past,
                                                             Random& random) mutable {
    if (random.fraction() < chance) current = random.below(static_cast<int>(players.size()));
    Moves moves;
    for (const Player& player : players) moves.push_back(player(past, random));
    return moves[current];
  };
}

// Follows whichever of the players would have done best of late.
inline Player best_of(double memory, const std::vector<Player>& players) {
  return [memory, players, moves = Moves(players.size()),
          scores = std::vector<double>(players.size())](const Past& past, Random& random) mutable {
    for (std::size_t index = 0; index < players.size(); ++index) {
      scores[index] = memory * scores[index] + payoff(moves[index], ago(past.theirs, 1));
      moves[index] = players[index](past, random);
    }
    return moves[std::max_element(scores.begin(), scores.end()) - scores.begin()];
  };
}

}  // namespace sparring
