// The terms that the champion's parts share, and arithmetic on three gestures.
#pragma once

#include <algorithm>
#include <arena/turn.hpp>
#include <array>

namespace champion {

using arena::Move;

enum Side { theirs, mine };

inline Side other(Side side) { return side == mine ? theirs : mine; }

struct Advice {
  Move move = 0;
  Move expected = 0;     // of the opponent
  float confidence = 0;  // that it plays `expected`
  float edge = 0;        // what the best reply should earn, from 0 to 1
};

// A number for each gesture: a count, a chance or a score.
using Odds = std::array<float, 3>;

// Added to whatever fades, because processors are very slow on floats that are almost zero.
constexpr float trace = 1e-9F;

// A number from -3 to 8, modulo 3. This is called too often to divide.
inline Move wrap(int number) {
  static constexpr std::array<Move, 12> remainders = {0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2};
  return remainders[number + 3];
}

inline float total(const Odds& odds) { return odds[0] + odds[1] + odds[2]; }

// Unlike std::max this takes values, which lets the compiler do without a branch.
template <class Number>
Number higher(Number first, Number second) {
  return first > second ? first : second;
}

inline float highest(const Odds& odds) { return higher(odds[0], higher(odds[1], odds[2])); }

// The first gesture with the highest number.
inline Move favourite(const Odds& odds) {
  const float most = highest(odds);
  return static_cast<Move>(odds[0] < most) * (1 + static_cast<Move>(odds[1] < most));
}

// Moves each number up by `places`, from 0 to 2.
inline Odds shifted(const Odds& odds, int places) {
  return {odds[wrap(-places)], odds[wrap(1 - places)], odds[wrap(2 - places)]};
}

inline Odds plus(const Odds& first, const Odds& second) {
  return {first[0] + second[0], first[1] + second[1], first[2] + second[2]};
}

inline Odds times(const Odds& odds, float factor) {
  return {odds[0] * factor, odds[1] * factor, odds[2] * factor};
}

// Counts as shares of their total. `doubt` shrinks those that rest on little.
inline Odds shares(const Odds& counts, float doubt = 0) {
  return times(counts, 1 / (total(counts) + doubt));
}

// What each gesture earns against those chances.
inline Odds earnings(const Odds& theirs) {
  return {theirs[2] - theirs[1], theirs[0] - theirs[2], theirs[1] - theirs[0]};
}

inline void fade(Odds& counts, float memory) {
  counts = plus(times(counts, memory), {trace, trace, trace});
}

}  // namespace champion
