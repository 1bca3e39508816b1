// Turns the clues of one source into chances, by counting how far the opponent's move has been from
// the gesture that they pointed at.
#pragma once

#include "clue.hpp"

namespace champion {

class Reader {
 public:
  void read(const Clue& clue, Odds& chances) {
    gesture_ = static_cast<std::uint8_t>(clue.gesture);
    kind_ = clue.kind;
    detail_ = static_cast<std::uint8_t>(Clue::first_detail[clue.kind] + clue.detail);
    // A detail that has seldom been seen is taken to mean what its kind does.
    const Odds broad = plus(as_odds(by_kind_[kind_]), {even_weight, even_weight, even_weight});
    const Odds narrow = as_odds(by_detail_[detail_]);
    const Odds by_distance = shares(plus(times(narrow, total(broad)), times(broad, kind_weight)));
    chances[clue.gesture] = by_distance[0];
    chances[wrap(clue.gesture + 1)] = by_distance[1];
    chances[wrap(clue.gesture + 2)] = by_distance[2];
  }

  void learn(Move their_move) {
    const int distance = wrap(their_move - gesture_);
    count(by_kind_[kind_], distance);
    count(by_detail_[detail_], distance);
  }

 private:
  // Bytes, because hundreds of games may take turns in one cache.
  using Counts = std::array<std::uint8_t, 3>;

  // As so many rounds of evidence.
  static constexpr float kind_weight = 10;
  static constexpr float even_weight = 4;

  static Odds as_odds(const Counts& counts) {
    return {static_cast<float>(counts[0]), static_cast<float>(counts[1]),
            static_cast<float>(counts[2])};
  }

  // Halving makes room, and forgets the distant past.
  static void count(Counts& counts, int distance) {
    if (++counts[distance] < UINT8_MAX) return;
    for (std::uint8_t& count : counts) count /= 2;
  }

  std::uint8_t gesture_ = 0;
  std::uint8_t kind_ = 0;
  std::uint8_t detail_ = 0;
  std::array<Counts, Clue::kinds> by_kind_{};
  std::array<Counts, Clue::first_detail.back() + Clue::details> by_detail_{};
};

}  // namespace champion
