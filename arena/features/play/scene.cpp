#include "features/play/scene.hpp"

#include <algorithm>

namespace arena::play {

void Form::add(sim::Result result) {
  streak = result == latest ? streak + 1 : 1;
  latest = result;
  auto& kind = result == sim::Result::win ? won : result == sim::Result::loss ? lost : drawn;
  ++kind.count;
  kind.longest_streak = std::max(kind.longest_streak, streak);
}

sim::Result ShownTurn::result() const {
  if (gains[0] == gains[1]) return sim::Result::draw;
  return gains[0] > gains[1] ? sim::Result::win : sim::Result::loss;
}

void Scene::begin_game(std::int64_t number, int side_in_seat_0) {
  position = sim::Position(rules());
  game = number;
  first_side = side_in_seat_0;
  for (auto& counts : move_counts) counts.resize(rules().shape().move_count);
  recent.clear();
  unseen = 0;
  // As in a match, a streak of rounds does not run into the next game.
  if (rules().has(ARENA_ROUNDS)) form.streak = 0;
}

void Scene::add_turn(sim::Moves effects, sim::Moves choices, std::string printed) {
  const auto before = recent.empty() ? ShownTurn() : recent.back();
  ShownTurn turn{before.number + 1,
                 by_side(effects.array()),
                 by_side(choices.array()),
                 by_side(position.scores()),
                 {},
                 std::move(printed)};
  for (const int side : {0, 1}) {
    turn.gains[side] = turn.scores[side] - before.scores[side];
    if (turn.moves[side] != ARENA_NO_MOVE) ++move_counts[side][turn.moves[side]];
  }
  if (rules().has(ARENA_ROUNDS)) form.add(turn.result());
  recent.push_back(std::move(turn));
  if (recent.size() > most_recent) recent.pop_front();
  unseen = std::min(unseen + 1, recent.size());
}

}  // namespace arena::play
