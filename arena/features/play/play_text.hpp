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
std::string turn_frame(const Screen& screen, int side, std::span<const sim::Move> legal,
                       const views::Palette& palette);
std::string end_frame(const Screen& screen, const sim::GameRecord& game,
                      const views::Palette& palette);
// Returns a text such as "0 rock, 1 paper, 2 scissors".
std::string moves_text(const plugin::Rules& rules, std::span<const sim::Move> moves);

// The parts of those frames.

inline views::TextStyle ink_of_seat(int seat) {
  return seat == 0 ? views::TextStyle::first_seat : views::TextStyle::second_seat;
}
inline views::TextStyle ink_of_result(sim::Result result) {
  return result == sim::Result::win ? views::TextStyle::good : views::TextStyle::bad;
}
// Shows what that seat may know, with each legal move on the square that it would fill.
std::string board_for(const sim::Position& position, int seat, std::span<const sim::Move> legal,
                      const views::Palette& palette);
std::string final_board(const sim::Position& position, const views::Palette& palette);
// `scores` are those of the current game.
std::string panel_text(const Screen& screen, const sim::BySeat<sim::Score>& scores,
                       const views::Palette& palette);
// Two rounds in a row never get the same comment.
std::string comment_on_round(const Screen& screen);
std::string comment_on_game(const Screen& screen, sim::Result result);

}  // namespace arena::play
