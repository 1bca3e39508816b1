#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <ranges>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/play/play_text.hpp"

namespace arena::play {
namespace {

constexpr std::size_t max_panel_moves = 5;
constexpr std::size_t max_panel_turns = 6;
constexpr int max_name_width = 20;

std::string percent_text(std::int64_t part, std::int64_t whole) {
  if (whole == 0) return "-";
  return fmt::format("{:.0f}%", 100 * static_cast<double>(part) / static_cast<double>(whole));
}

views::Table::Cell name_cell(const Screen& screen, int side) {
  return {cut_to_width(printable(screen.sides[side].name), max_name_width),
          views::style_of_seat(screen.seat_of(side))};
}

// Returns all moves if there are only a few, and otherwise those that were played most often.
std::vector<sim::Move> moves_to_count(const Screen& screen) {
  if (screen.rules().has(ARENA_PRIVATE_MOVES | ARENA_ORDERS)) return {};
  std::vector<sim::Move> moves(screen.rules().shape().move_count);
  std::iota(moves.begin(), moves.end(), 0);
  if (moves.size() <= max_panel_moves && screen.rules().has(ARENA_FIXED_MOVES)) return moves;
  const auto times = [&](sim::Move move) {
    std::int64_t count = 0;
    for (const auto& side : screen.sides) count += side.move_counts[move];
    return count;
  };
  std::erase_if(moves, [&](sim::Move move) { return times(move) == 0; });
  std::ranges::stable_sort(moves, std::greater(), times);
  moves.resize(std::min(moves.size(), max_panel_moves));
  std::ranges::sort(moves);
  return moves;
}

std::string figures_text(const Screen& screen, const sim::BySeat<sim::Score>& scores,
                         const views::Palette& palette) {
  const auto moves = moves_to_count(screen);
  std::vector<views::Table::Column> columns = {
      {"", views::Align::left}, {"Score"}, {"Won"}, {"Win rate"}, {"Streak"}, {"Best"}};
  for (const auto move : moves) {
    const auto& name = screen.rules().move_names()[move];
    columns.push_back({name == std::to_string(move) ? "move " + name : name});
  }
  views::Table table(columns);
  for (int side = 0; side < screen.rules().seats(); ++side) {
    const auto& totals = screen.sides[side];
    std::vector<views::Table::Cell> row = {
        name_cell(screen, side),
        {grouped(totals.earlier_score + scores[screen.seat_of(side)]), views::TextStyle::bold},
        {grouped(totals.won.count)},
        {percent_text(totals.won.count, totals.results)},
        {grouped(totals.latest == sim::Result::win ? totals.streak : 0)},
        {grouped(totals.won.longest_streak)}};
    const auto& counts = totals.move_counts;
    const auto made = std::reduce(counts.begin(), counts.end());
    for (const auto move : moves) row.push_back({percent_text(counts[move], made)});
    table.add(row);
  }
  return table.text(palette);
}

std::string recent_text(const Screen& screen, arena_seats viewers, const views::Palette& palette) {
  const auto turns =
      screen.recent |
      std::views::drop(screen.recent.size() - std::min(screen.recent.size(), max_panel_turns));
  const bool has_rounds = screen.rules().counts_rounds();
  std::vector<views::Table::Column> columns = {{"Recent", views::Align::left}};
  for (const auto& turn : turns) columns.push_back({grouped(turn.number), views::Align::left});
  views::Table table(columns);
  for (int side = 0; side < screen.rules().seats(); ++side) {
    const int seat = screen.seat_of(side);
    std::vector row = {name_cell(screen, side)};
    for (const auto& turn : turns) {
      const auto result = has_rounds ? sim::result_of(turn.gains, seat) : sim::Result::draw;
      const auto move = turn.moves[seat];
      row.push_back(
          {move == ARENA_NO_MOVE               ? ""
           : screen.shows_moves(viewers, seat) ? screen.rules().name_of(move)
                                               : "?",
           result == sim::Result::draw ? views::TextStyle::plain : ink_of_result(result)});
    }
    table.add(row);
  }
  return table.text(palette);
}

}  // namespace

std::string panel_text(const Screen& screen, const sim::BySeat<sim::Score>& scores,
                       arena_seats viewers, const views::Palette& palette) {
  const bool has_recent = !screen.recent.empty() && !screen.rules().has(ARENA_ORDERS);
  return figures_text(screen, scores, palette) +
         (has_recent ? "\n" + recent_text(screen, viewers, palette) : "");
}

}  // namespace arena::play
