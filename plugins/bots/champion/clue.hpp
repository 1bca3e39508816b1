// A clue points at a gesture, and does not say what that means. The opponent may play it, avoid it,
// or expect it of me and play what beats it. A Reader learns which.
#pragma once

#include <cstdint>

#include "odds.hpp"

namespace champion {

struct Clue {
  // It singles out nothing; or the gesture that lags behind two level ones; or one that stands out.
  enum Kind : std::uint8_t { blank, odd_one_out, leader };
  static constexpr int kinds = 3;
  static constexpr int details = 15;  // of a leader; the other kinds have 2 and 3
  static constexpr std::array<int, kinds> first_detail = {0, 2, 5};  // in a list of them all

  Move gesture = 0;
  Kind kind = blank;
  int detail = 0;  // clues that differ in it may mean different things
};

// Room for all the clues of a round. The compiler turns loops of a fixed length into vector code.
constexpr int max_clues = 144;

// Keeps of three counts all that decides the commonest, the rarest, and the best reply to them.
inline Clue clue_from_counts(const Odds& counts) {
  const Move first = favourite(counts);
  const float most = counts[first];
  const float above = counts[wrap(first + 1)];
  const float below = counts[wrap(first + 2)];
  const float lead = most - higher(above, below);
  if (lead == 0) {
    if (above == below) return {0, Clue::blank, most > trace};
    // Many programs break ties by the gestures' numbers, so it matters which two are level.
    const Move rarest = wrap(first + 1 + (most == above));
    return {rarest, Clue::odd_one_out, rarest};
  }
  // Five shapes: `above` is level with `below`, or over it, or under it in one of three ways.
  // When `below` passes the mean of the others, the best reply is no longer what beats `first`.
  const int shape = (above >= below) + (above > below) + 3 * (2 * below >= most + above) +
                    (2 * below > most + above);
  const float sum = most + above + below;
  const int strength = (lead * lead > sum) + (lead > 0.6F * sum + 0.5F);
  return {first, Clue::leader, 5 * strength + shape};
}

// Points at the latest move of a Record. The detail is how the two before it stood to it.
inline Clue clue_from_latest(std::uint8_t latest) {
  const int last = latest & 3;
  const int second = latest >> 2 & 3;
  const int third = latest >> 4 & 3;
  if (last == 0) return {};
  const int pattern = 3 * wrap(second - last) + wrap(third - last);
  const int short_pattern = second == 0 ? 9 : 10 + (second == last);
  return {last - 1, Clue::leader, third != 0 ? pattern : short_pattern};
}

}  // namespace champion
