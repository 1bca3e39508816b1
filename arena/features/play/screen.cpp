#include "features/play/screen.hpp"

#include <algorithm>

namespace arena::play {

void SideTotals::add_result(sim::Result result) {
  ++results;
  streak = result == latest ? streak + 1 : 1;
  latest = result;
  if (result == sim::Result::win) won = {won.count + 1, std::max(won.longest_streak, streak)};
}

void Screen::begin_game(std::int64_t number, int seat_of_person) {
  position = sim::Position(rules());
  game = number;
  persons_seat = seat_of_person;
  recent.clear();
  unseen = 0;
  for (auto& side : sides) {
    side.move_counts.resize(rules().shape().move_count);
    // As in a match, a streak of rounds does not continue in the next game.
    if (rules().has(ARENA_ROUNDS)) side.streak = 0;
  }
}

void Screen::add_turn(sim::Moves effects, sim::Moves choices, std::string printed) {
  const auto before = recent.empty() ? ShownTurn() : recent.back();
  ShownTurn turn{before.number + 1, effects, choices, position.scores(), std::move(printed)};
  std::ranges::transform(turn.scores, before.scores, turn.gains.begin(), std::minus());
  for (int seat = 0; seat < sim::seat_count; ++seat) {
    auto& side = sides[side_in(seat)];
    if (effects[seat] != ARENA_NO_MOVE) ++side.move_counts[effects[seat]];
    if (rules().has(ARENA_ROUNDS)) side.add_result(sim::result_of(turn.gains, seat));
  }
  recent.push_back(std::move(turn));
  if (recent.size() > max_recent_turns) recent.pop_front();
  unseen = std::min(unseen + 1, recent.size());
}

}  // namespace arena::play
