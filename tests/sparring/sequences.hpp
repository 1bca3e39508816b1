// Players that take no notice of their opponent.
#pragma once

#include <string_view>

#include "player.hpp"

namespace sparring {

inline Player biased(Weights weights) {
  return [=](const Past&, Random& random) { return draw(weights, random); };
}

// Goes round a text, and plays each character's code modulo 3. That makes '0' rock.
inline Player reader(std::string_view text) {
  return [=](const Past& past, Random&) { return wrap(text[past.mine.size() % text.size()]); };
}

// `steps` are the weights of repeating the last move, going one up and going two up.
inline Player stepper(Weights steps) {
  return [=](const Past& past, Random& random) {
    return wrap(ago(past.mine, 1) + draw(steps, random));
  };
}

// Goes round `steps`: a digit is added to the last move, and '?' is a random move.
inline Player dancer(std::string_view steps) {
  return [=](const Past& past, Random& random) {
    const char step = steps[past.mine.size() % steps.size()];
    return step == '?' ? random.below(3) : wrap(ago(past.mine, 1) + step - '0');
  };
}

// Favours the moves that it has played least.
inline Player flat(double favour) {
  return [favour, shortfall = Weights{}](const Past& past, Random& random) mutable {
    if (past.rounds() > 0) --shortfall[past.mine.back()];
    return random.fraction() < favour ? any_highest(shortfall, random) : random.below(3);
  };
}

// A random cycle in which every run of `order` moves comes once: Hierholzer's walk on the graph of
// the runs that are one shorter.
inline Moves de_bruijn_cycle(int order, Random& random) {
  int nodes = 1;
  for (int length = 1; length < order; ++length) nodes *= 3;
  std::vector<Weights> unused(nodes, Weights{1, 1, 1});
  Moves cycle;
  for (std::vector<int> path = {0}; path.size() > 1 || sum_of(unused[0]) > 0;) {
    if (const int node = path.back(); sum_of(unused[node]) > 0) {
      const Move move = draw(unused[node], random);
      unused[node][move] = 0;
      path.push_back((node * 3 + move) % nodes);
    } else {
      cycle.push_back(node % 3);
      path.pop_back();
    }
  }
  return cycle;
}

inline Player de_bruijn(int order) {
  return [order, left = Moves()](const Past&, Random& random) mutable {
    if (left.empty()) left = de_bruijn_cycle(order, random);
    const Move move = left.back();
    left.pop_back();
    return move;
  };
}

// The first 1,000 ternary digits of the square root of 2, over and over. They come by Horner's rule
// from the series 1 + 1/4 (1 + 3/8 (1 + 5/12 ...)), each term of which gains a bit.
inline Player root_two() {
  Moves digits(1010);
  for (int term = 1620; term > 0; --term) {
    int carry = 0;
    for (Move& digit : digits) {
      carry = carry * 3 + digit * (2 * term - 1);
      digit = carry / (4 * term);
      carry %= 4 * term;
    }
    for (std::size_t place = digits.size() - 1; place > 0; --place) {
      digits[place - 1] += digits[place] / 3;
      digits[place] %= 3;
    }
    ++digits[0];
  }
  return [digits](const Past& past, Random&) { return digits[past.mine.size() % 1000]; };
}

inline constexpr std::string_view prose =
    "The ferry left the harbour a little after six, when the fog had lifted far enough for the "
    "pilot to see the second buoy. There were eleven passengers on board, and most of them went "
    "below at once to look for tea. One old man stayed at the rail with a wooden box under his "
    "arm. He had made the crossing every spring for forty years, he said, and he had never yet "
    "been told what was in the box, nor had he asked. His sister packed it, and his cousin on the "
    "island unpacked it, and in the autumn it came back a good deal heavier. The mate thought that "
    "it must be seed potatoes. The cook, who had once been allowed to lift it, was sure that it "
    "was books. By the time that the lighthouse came into view the whole ship had taken sides, and "
    "a small sum of money was lying under a mug in the galley. But the cousin was waiting on the "
    "quay with a barrow, as he always was, and the two of them went off up the hill together "
    "without a word, so the money is there to this day.";

inline constexpr std::string_view verse =
    "ROUND AND ROUND\n\n    The stone is cold, the stone is grey,\n    it blunts the blade and "
    "rolls away.\n        Round and round, and round again.\n\n    The sheet is thin, the sheet is "
    "white,\n    it folds the stone up out of sight.\n        Round and round, and round again.\n\n"
    "    The blade is quick, the blade is keen,\n    it leaves no sheet where one has been.\n"
    "        Round and round, and round again.\n\n    So guess my hand, and I'll guess yours,\n"
    "    and let the children keep the scores.\n        Round and round, and round again.\n\n"
    "----------------------------------------\n\n";

}  // namespace sparring
