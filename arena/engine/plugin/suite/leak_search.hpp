// Looks for leaks of a game's secrets. It plays two games that differ only in one secret: an
// outcome of chance, or a hidden move. Whoever may not know that secret must be shown the same in
// both.
#pragma once

#include <optional>

#include "engine/plugin/suite/examined_game.hpp"

namespace arena::suite {

class LeakSearch {
 public:
  // `names` are those of the moves.
  LeakSearch(ExaminedGame& game, const arena_random& stream, const std::vector<std::string>& names)
      : game_(game), random_(stream), names_(names) {}

  // `turn` is about to be played in `state`. The search plays about one turn for each of the
  // suite's `positions` so far. Throws BrokenPromise.
  void search(Buffer& state, const Turn& turn, std::uint32_t positions);

 private:
  // The second game begins with another turn than the first. `viewers` may not know which it was.
  struct Variant {
    Turn turn;
    arena_seats viewers = 0;
  };

  template <class Item>
  const Item& any_of(const std::vector<Item>& items) {
    return items[arena_random_next_below(&random_, static_cast<std::int32_t>(items.size()))];
  }
  std::optional<Variant> variant_of(Buffer& state, const Turn& turn);
  std::optional<Turn> common_turn(Buffer& one, Buffer& other, arena_seats viewers);
  arena_seats play_both(Buffer& one, const Turn& ones_turn, Buffer& other, const Turn& others_turn);
  const char* difference_for(arena_seats viewer, Buffer& one, Buffer& other, bool with_pictures);

  ExaminedGame& game_;
  arena_random random_;
  const std::vector<std::string>& names_;
  std::uint32_t turns_played_ = 0;
};

}  // namespace arena::suite
