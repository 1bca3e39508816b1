// What `arena play` draws.
#pragma once

#include <span>
#include <string>

#include "features/play/play.hpp"
#include "views/table.hpp"

namespace arena::play {

// Returns the summary that is printed at the end.
std::string as_text(const PlayResult& played, const views::Palette& palette);

// A frame is all that a person sees before a move or after a game, except for the prompt.
std::string turn_frame(const Screen& screen, int seat, const views::Palette& palette);
std::string end_frame(const Screen& screen, const sim::GameRecord& game,
                      const views::Palette& palette);

// The parts of those frames.

inline views::TextStyle ink_of_result(sim::Result result) {
  return result == sim::Result::win ? views::TextStyle::good : views::TextStyle::bad;
}
// Shows what that seat may know, with each legal move on the square that it would fill.
std::string board_for(const Screen& screen, int seat, std::span<const sim::Move> legal,
                      const views::Palette& palette);
std::string final_board(const Screen& screen, const views::Palette& palette);
// For a game that draws pictures.
std::string picture_text(const Screen& screen, arena_seats viewers, const views::Palette& palette);
// `scores` are those of the current game.
std::string panel_text(const Screen& screen, const sim::BySeat<sim::Score>& scores,
                       arena_seats viewers, const views::Palette& palette);
// Two rounds in a row never get the same comment.
std::string comment_on_round(const Screen& screen);
std::string comment_on_game(const Screen& screen, const sim::GameRecord& game);

}  // namespace arena::play
