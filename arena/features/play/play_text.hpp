// What `arena play` draws.
#pragma once

#include <span>
#include <string>

#include "features/play/play.hpp"
#include "views/table.hpp"

namespace arena::play {

// The summary at the end.
std::string as_text(const PlayResult& played, const views::Palette& palette);

// All that a person sees before a move, but for the prompt.
std::string turn_frame(const Scene& scene, int side, std::span<const sim::Move> legal,
                       const views::Palette& palette);
std::string end_frame(const Scene& scene, const sim::GameRecord& game,
                      const views::Palette& palette);
// "0 rock, 1 paper, 2 scissors"
std::string moves_text(const plugin::Rules& rules, std::span<const sim::Move> moves);

// The parts of those frames.

inline views::Ink ink_of_seat(int seat) {
  return seat == 0 ? views::Ink::first_seat : views::Ink::second_seat;
}
// What that seat may know, with each legal move on the square that it would fill.
std::string board_for(const sim::Position& position, int seat, std::span<const sim::Move> legal,
                      const views::Palette& palette);
std::string final_board(const sim::Position& position, const views::Palette& palette);
// `scores` are those of the game in play.
std::string panel_text(const Scene& scene, const BySide<sim::Score>& scores,
                       const views::Palette& palette);
// On the latest round, which is never the words of the round before.
std::string comment_on_round(const Scene& scene);
std::string comment_on_game(const Scene& scene, sim::Result result);

}  // namespace arena::play
