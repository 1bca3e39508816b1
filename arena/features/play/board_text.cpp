#include <algorithm>

#include "base/unicode.hpp"
#include "common/person/move_places.hpp"
#include "features/play/play_text.hpp"

namespace arena::play {
namespace {

struct Square {
  std::string text;
  views::TextStyle ink = views::TextStyle::dim;
};

std::vector<Square> squares_of(const sim::Position& position) {
  const auto& shape = position.rules().shape();
  std::vector<Square> squares(static_cast<std::size_t>(shape.grid_rows * shape.grid_columns));
  for (int index = 0; index < std::ssize(squares); ++index) {
    const auto cell = position.cell(index);
    squares[index] = {printable(sim::text_of(cell)), cell.seat == ARENA_NO_SEAT
                                                         ? views::TextStyle::bold
                                                         : views::style_of_seat(cell.seat)};
  }
  return squares;
}

// Writes each legal move on the square that it would fill.
void label_moves(const sim::Position& position, int seat, std::span<const sim::Move> legal,
                 std::vector<Square>& squares) {
  for (const auto& [index, move] : person::moves_by_square(position, seat, legal))
    squares[index] = {printable(position.rules().name_of(move))};
}

std::string grid_text(const std::vector<Square>& squares, int columns,
                      const views::Palette& palette) {
  int width = 1;
  for (const auto& square : squares) width = std::max(width, display_width(square.text));
  std::string text;
  for (int index = 0; index < std::ssize(squares); ++index) {
    const auto square = squares[index].text.empty() ? Square{"."} : squares[index];
    text += std::string(2 + width - display_width(square.text), ' ');
    text += palette.paint(square.text, square.ink);
    if ((index + 1) % columns == 0) text += '\n';
  }
  return text;
}

std::string described_text(const std::string& description) {
  return description.empty() ? "" : "  " + printable_lines(description, "\n  ") + "\n";
}

std::string whole_board(const sim::Position& position, const std::vector<Square>& squares,
                        const views::Palette& palette) {
  return squares.empty() ? described_text(position.description())
                         : grid_text(squares, position.rules().shape().grid_columns, palette);
}

}  // namespace

// A grid with the moves on it is the easiest to play from. Otherwise a picture is best, if it can
// have colours.
std::string board_for(const Screen& screen, int seat, std::span<const sim::Move> legal,
                      const views::Palette& palette) {
  const auto& position = screen.position;
  const auto own = described_text(position.description(ARENA_SEAT(seat)));
  std::string text;
  bool has_labels = false;
  if (position.rules().has(ARENA_OPEN_INFORMATION)) {
    const auto plain = squares_of(position);
    auto squares = plain;
    label_moves(position, seat, legal, squares);
    has_labels = !std::ranges::equal(squares, plain, {}, &Square::text, &Square::text);
    text = whole_board(position, squares, palette);
  }
  const bool has_text = !text.empty() || !own.empty();
  if (position.rules().table().draw != nullptr && !has_labels &&
      (palette.has_colour() || !has_text))
    text = picture_text(screen, ARENA_SEAT(seat), palette);
  return (screen.revealed.empty() ? "" : described_text(screen.revealed) + "\n") + text + own;
}

std::string final_board(const Screen& screen, const views::Palette& palette) {
  const auto& rules = screen.rules();
  // In such a game, the moves and scores already say everything.
  if (rules.counts_rounds() && !rules.has(ARENA_OPEN_INFORMATION)) return "";
  const auto text = whole_board(screen.position, squares_of(screen.position), palette);
  const bool has_picture = rules.table().draw != nullptr && (palette.has_colour() || text.empty());
  return has_picture ? picture_text(screen, ARENA_EVERYONE, palette) : text;
}

}  // namespace arena::play
