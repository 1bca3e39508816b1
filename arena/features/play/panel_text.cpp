#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/unicode.hpp"
#include "base/words.hpp"
#include "features/play/play_text.hpp"

namespace arena::play {
namespace {

constexpr std::size_t most_moves_in_the_panel = 5;
constexpr int widest_name_in_the_panel = 20;

std::string percent_text(std::int64_t part, std::int64_t whole) {
  if (whole == 0) return "-";
  return fmt::format("{:.0f}%", 100 * static_cast<double>(part) / static_cast<double>(whole));
}

views::Table::Cell name_cell(const Scene& scene, int side) {
  return {cut_to_width(printable(scene.names[side]), widest_name_in_the_panel),
          ink_of_seat(scene.seat_of(side))};
}

// All of a few; of many, the commonest that have been played.
std::vector<sim::Move> moves_to_count(const Scene& scene) {
  const auto& counts = scene.move_counts;
  std::vector<sim::Move> moves(counts[0].size());
  std::iota(moves.begin(), moves.end(), 0);
  if (moves.size() <= most_moves_in_the_panel && scene.rules().has(ARENA_FIXED_MOVES)) return moves;
  const auto times = [&](sim::Move move) { return counts[0][move] + counts[1][move]; };
  std::erase_if(moves, [&](sim::Move move) { return times(move) == 0; });
  std::ranges::stable_sort(moves, std::greater(), times);
  moves.resize(std::min(moves.size(), most_moves_in_the_panel));
  std::ranges::sort(moves);
  return moves;
}

std::string figures_text(const Scene& scene, const BySide<sim::Score>& scores,
                         const views::Palette& palette) {
  const auto& form = scene.form;
  const auto moves = moves_to_count(scene);
  std::vector<views::Table::Column> columns = {
      {"", views::Align::left}, {"Score"}, {"Won"}, {"Win rate"}, {"Streak"}, {"Best"}};
  for (const auto move : moves) {
    const auto& name = scene.rules().move_names()[move];
    columns.push_back({name == std::to_string(move) ? "move " + name : name});
  }
  views::Table table(columns);
  for (const int side : {0, 1}) {
    const auto& won = side == 0 ? form.won : form.lost;
    const bool is_winning = form.latest == (side == 0 ? sim::Result::win : sim::Result::loss);
    std::vector<views::Table::Cell> row = {
        name_cell(scene, side),
        {grouped(scene.earlier_scores[side] + scores[side]), views::Ink::bold},
        {grouped(won.count)},
        {percent_text(won.count, form.total())},
        {grouped(is_winning ? form.streak : 0)},
        {grouped(won.longest_streak)}};
    const auto& counts = scene.move_counts[side];
    const auto made = std::reduce(counts.begin(), counts.end());
    for (const auto move : moves) row.push_back({percent_text(counts[move], made)});
    table.add(row);
  }
  return table.text(palette);
}

std::string recent_text(const Scene& scene, const views::Palette& palette) {
  const bool has_rounds = scene.rules().has(ARENA_ROUNDS);
  std::vector<views::Table::Column> columns = {{"Recent", views::Align::left}};
  for (const auto& turn : scene.recent)
    columns.push_back({grouped(turn.number), views::Align::left});
  views::Table table(columns);
  for (const int side : {0, 1}) {
    std::vector row = {name_cell(scene, side)};
    for (const auto& turn : scene.recent) {
      const auto lead = has_rounds ? turn.gains[side] - turn.gains[1 - side] : 0;
      const auto move = turn.moves[side];
      row.push_back(
          {move == ARENA_NO_MOVE ? "" : scene.rules().name_of(move),
           lead == 0 ? views::Ink::plain : (lead > 0 ? views::Ink::good : views::Ink::bad)});
    }
    table.add(row);
  }
  return table.text(palette);
}

}  // namespace

std::string panel_text(const Scene& scene, const BySide<sim::Score>& scores,
                       const views::Palette& palette) {
  return figures_text(scene, scores, palette) +
         (scene.recent.empty() ? "" : "\n" + recent_text(scene, palette));
}

}  // namespace arena::play
