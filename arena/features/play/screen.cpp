#include "features/play/screen.hpp"

#include <algorithm>

namespace arena::play {

void SideTotals::add_result(sim::Result result) {
  ++results;
  streak = result == latest ? streak + 1 : 1;
  latest = result;
  if (result == sim::Result::win) won = {won.count + 1, std::max(won.longest_streak, streak)};
}

int Screen::seat_of(int side) const {
  return static_cast<int>(std::ranges::find(sides_by_seat, side) - sides_by_seat.begin());
}

bool Screen::has_several_people() const {
  return std::ranges::count_if(sides, &SideTotals::is_person) > 1;
}

arena_seats Screen::people_to_act() const {
  arena_seats seats = 0;
  for (int seat = 0; seat < rules().seats(); ++seat) {
    if (position.is_to_act(seat) && sides[side_in(seat)].is_person) seats |= ARENA_SEAT(seat);
  }
  return seats;
}

sim::BySeat<sim::Score> Screen::visible_scores() const {
  return rules().has_public_scores() ? position.scores() : sim::BySeat<sim::Score>(rules().seats());
}

bool Screen::shows_moves(arena_seats viewers, int seat) const {
  return !rules().has(ARENA_ORDERS) &&
         (!rules().has(ARENA_PRIVATE_MOVES) || sim::has_seat(viewers, seat));
}

void Screen::begin_game(std::int64_t number, sim::BySeat<int> sides_in_seats) {
  position = sim::Position(rules());
  game = number;
  sides_by_seat = std::move(sides_in_seats);
  recent.clear();
  unseen = 0;
  revealed.clear();
  for (auto& side : sides) {
    side.move_counts.resize(rules().shape().move_count);
    // As in a match, a streak of rounds does not continue in the next game.
    if (rules().counts_rounds()) side.streak = 0;
  }
}

void Screen::add_turn(const sim::Moves& effects, const sim::Moves& choices, bool by_chance,
                      std::string printed) {
  const auto before = recent.empty() ? ShownTurn() : recent.back();
  ShownTurn turn{before.number + 1,  effects,  choices, position.scores(),
                 std::move(printed), by_chance};
  turn.gains = turn.scores;
  std::ranges::transform(turn.scores, before.scores, turn.gains.begin(), std::minus());
  for (int seat = 0; seat < rules().seats(); ++seat) {
    auto& side = sides[side_in(seat)];
    if (effects[seat] != ARENA_NO_MOVE) ++side.move_counts[effects[seat]];
    if (rules().counts_rounds()) side.add_result(sim::result_of(turn.gains, seat));
  }
  recent.push_back(std::move(turn));
  if (recent.size() > max_recent_turns) recent.pop_front();
  unseen = std::min(unseen + 1, recent.size());
}

}  // namespace arena::play
