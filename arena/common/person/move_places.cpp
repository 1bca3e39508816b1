#include "common/person/move_places.hpp"

#include <algorithm>
#include <set>

namespace arena::person {
namespace {

// The squares or figures of all the positions that are tried.
constexpr std::size_t max_parts_read = 4'000'000;

sim::Position after(sim::Position position, int seat, sim::Move move) {
  position.apply(sim::Moves::of_seat(seat, move));
  return position;
}

}  // namespace

std::map<int, sim::Move> moves_by_square(const sim::Position& position, int seat,
                                         std::span<const sim::Move> legal) {
  const auto& shape = position.rules().shape();
  const int squares = shape.grid_rows * shape.grid_columns;
  if (position.to_act() != ARENA_SEAT(seat) || legal.size() * squares > max_parts_read) return {};
  std::vector<int> empty;
  for (int index = 0; index < squares; ++index) {
    if (sim::text_of(position.cell(index)).empty()) empty.push_back(index);
  }
  if (empty.empty()) return {};
  std::multimap<int, sim::Move> all;
  for (const auto move : legal) {
    const auto next = after(position, seat, move);
    const auto is_filled = [&](int index) { return !sim::text_of(next.cell(index)).empty(); };
    const auto filled = std::ranges::find_if(empty, is_filled);
    if (filled != empty.end() && std::none_of(filled + 1, empty.end(), is_filled))
      all.emplace(*filled, move);
  }
  std::map<int, sim::Move> moves;
  for (const auto& [square, move] : all) {
    if (all.count(square) == 1) moves[square] = move;
  }
  return moves;
}

std::map<sim::Move, arena_figure> circles_by_move(const sim::Position& position, int seat,
                                                  std::span<const sim::Move> legal) {
  if (position.to_act() != ARENA_SEAT(seat) || legal.size() * ARENA_MAX_FIGURES > max_parts_read)
    return {};
  std::set<std::uint32_t> known = {0};
  for (const auto& figure : position.figures(ARENA_SEAT(seat))) known.insert(figure.id);
  std::map<sim::Move, arena_figure> circles;
  for (const auto move : legal) {
    auto added = after(position, seat, move).figures(ARENA_SEAT(seat));
    std::erase_if(added, [&](const arena_figure& figure) { return known.contains(figure.id); });
    if (added.size() == 1 && added[0].kind == ARENA_CIRCLE) circles[move] = added[0];
  }
  return circles;
}

}  // namespace arena::person
