// What the member `draw` of a game's class draws on. C++17 or later. See <arena/picture.h>.
//
//   picture.rectangle(0, 0, 300, 200, 0x1E5C3A);
//   picture.circle(x, y, 10, arena::seat_colour(seat)).id = 1 + seat;  // it glides
//   if (picture.is_for(seat)) picture.label(x, y + 30, 20, card, 0xFFFFFF);
#ifndef ARENA_PICTURE_HPP
#define ARENA_PICTURE_HPP

#include <arena/game.h>

#include <cstdio>
#include <string>

namespace arena {

using Colour = std::uint32_t;
using Figure = arena_figure;

constexpr Colour seat_colour(int seat) { return ARENA_SEAT_COLOUR(seat); }

// Each function adds a figure and returns it, so that its other fields can be set.
class Picture {
 public:
  Picture(arena_seats viewers, Figure* figures) : viewers_(viewers), figures_(figures) {}

  // Returns true if this picture may show what that seat knows.
  bool is_for(int seat) const { return (viewers_ & ARENA_SEAT(seat)) != 0; }
  bool is_for_spectators() const { return (viewers_ & ARENA_SPECTATORS) != 0; }
  // Returns true if it may show all secrets, even those that no seat knows.
  bool is_for_everyone() const { return viewers_ == ARENA_EVERYONE; }

  Figure& rectangle(int x, int y, int width, int height, Colour colour, int corner_radius = 0) {
    return add(ARENA_RECTANGLE, x, y, width, height, corner_radius, colour);
  }
  Figure& circle(int x, int y, int radius, Colour colour) {
    return add(ARENA_CIRCLE, x, y, 0, 0, radius, colour);
  }
  Figure& line(int x, int y, int to_x, int to_y, int thickness, Colour colour) {
    return add(ARENA_LINE, x, y, to_x - x, to_y - y, thickness, colour);
  }
  Figure& triangle(int x, int y, int tip_x, int tip_y, Colour colour) {
    return add(ARENA_TRIANGLE, x, y, tip_x - x, tip_y - y, 0, colour);
  }
  // The text has at most 31 bytes.
  Figure& label(int x, int y, int size, const std::string& text, Colour colour) {
    Figure& figure = add(ARENA_LABEL, x, y, 0, 0, size, colour);
    std::snprintf(figure.text, sizeof figure.text, "%s", text.c_str());
    return figure;
  }
  // Writes the name of the bot in that seat.
  Figure& name(int x, int y, int size, int max_width, int seat) {
    return add(ARENA_NAME, x, y, max_width, 0, size, seat_colour(seat));
  }

  std::int32_t count() const { return count_; }

 private:
  Figure& add(std::uint32_t kind, int x, int y, int width, int height, int size, Colour colour) {
    // Figures past the limit are only counted, so that the arena can say what is wrong.
    Figure& figure = count_ < ARENA_MAX_FIGURES ? figures_[count_] : surplus_;
    ++count_;
    return figure = {kind, 0, x, y, width, height, size, 0, colour, 0, {}};
  }

  arena_seats viewers_;
  Figure* figures_;
  std::int32_t count_ = 0;
  Figure surplus_{};
};

}  // namespace arena

#endif
