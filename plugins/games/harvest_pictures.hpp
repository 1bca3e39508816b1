// Shows a world of harvest, as text and as a picture: all of it, or what one side can see.
#pragma once

#include <arena/picture.hpp>
#include <string>

#include "harvest_world.hpp"

namespace harvest {

constexpr int square_side = 40;
constexpr int header_height = 80;
constexpr int picture_width = size * square_side;
constexpr int picture_height = header_height + size * square_side;

// What a viewer can see. Without a side, that is everything.
class Sight {
 public:
  Sight(const World& seen, const Side* viewer) : world(seen), side_(viewer) {}

  bool has(int row, int column) const {
    return side_ == nullptr || side_->in_sight[row][column] != 0;
  }
  int ore(int row, int column) const {
    return (side_ != nullptr ? side_->known_ore : world.ore)[row][column];
  }

  // Visits the pieces in sight, and those that have just fallen there.
  template <class Visit>
  void for_each_slot(Visit visit) const {
    for (int seat = 0; seat < world.seats; ++seat) {
      for (const auto& slot : world.sides[seat].slots) {
        if ((slot.piece.kind != 0 || slot.has_fallen != 0) &&
            has(slot.piece.at.row, slot.piece.at.column))
          visit(slot);
      }
    }
  }

  const World& world;

 private:
  const Side* side_;
};

inline const char* kind_name(int kind) {
  constexpr const char* names[] = {"worker", "soldier", "tower", "base"};
  return names[kind - HARVEST_WORKER];
}

// Each square has two letters: the kind and the seat of its most important piece, or its ore.
inline std::string map_text(const Sight& sight) {
  const harvest_piece* shown[size][size] = {};
  sight.for_each_slot([&](const Slot& slot) {
    auto*& piece = shown[slot.piece.at.row][slot.piece.at.column];
    if (slot.piece.kind > (piece != nullptr ? piece->kind : 0)) piece = &slot.piece;
  });
  std::string text;
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      const auto* piece = shown[row][column];
      if (piece != nullptr) {
        text += " wsTB"[piece->kind] + std::to_string(piece->seat);
      } else {
        text += sight.ore(row, column) > 0 ? "* " : sight.has(row, column) ? ". " : "  ";
      }
    }
    text += "|\n";
  }
  return text;
}

struct Point {
  int x;
  int y;
};

inline Point centre_of(harvest_square square) {
  return {square.column * square_side + square_side / 2,
          header_height + square.row * square_side + square_side / 2};
}

// Units stand a little off the centre, each in its own way, so that a crowd looks like one.
inline Point point_of(const Slot& slot) {
  const auto centre = centre_of(slot.piece.at);
  if (is_building(slot.piece.kind)) return centre;
  const int spot = slot.piece.id * 7 + slot.piece.seat * 11;
  return {centre.x + (spot % 5 - 2) * 5, centre.y + (spot / 5 % 5 - 2) * 5};
}

inline void draw_ground(arena::Picture& picture, const Sight& sight) {
  for (int line = 1; line < size; ++line) {
    picture.rectangle(line * square_side - 1, header_height, 2, size * square_side, 0x1E2A27);
    picture.rectangle(0, header_height + line * square_side - 1, picture_width, 2, 0x1E2A27);
  }
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      const int ore = sight.ore(row, column);
      if (ore == 0) continue;
      const auto [x, y] = centre_of(square_at(row, column));
      const int half = std::min(5 + ore / 8, 17);
      picture.rectangle(x - half, y - half, 2 * half, 2 * half, 0x8A7330, half / 2).id =
          static_cast<std::uint32_t>(10'000 + row * size + column);
    }
  }
}

inline void draw_fog(arena::Picture& picture, const Sight& sight) {
  for (int row = 0; row < size; ++row) {
    for (int column = 0, first = 0; column <= size; ++column) {
      if (column < size && !sight.has(row, column)) continue;
      if (first < column) {
        picture
            .rectangle(first * square_side, header_height + row * square_side,
                       (column - first) * square_side, square_side, 0x05070A)
            .transparency = 35;
      }
      first = column + 1;
    }
  }
}

inline void draw_building(arena::Picture& picture, const Slot& slot) {
  const auto& piece = slot.piece;
  const auto [x, y] = point_of(slot);
  const auto colour = arena::seat_colour(piece.seat);
  if (piece.kind == HARVEST_BASE) {
    picture.circle(x, y, 58, colour).transparency = 86;
    picture.rectangle(x - 22, y - 22, 44, 44, colour, 9);
    picture.rectangle(x - 10, y - 10, 20, 20, 0x141C1A, 4);
  } else {
    picture.circle(x, y, 17, colour);
    picture.circle(x, y, 11, 0x141C1A);
    picture.circle(x, y, 5, 0xFFFFFF);
  }
  if (const int full = harvest_facts(piece.kind).health; piece.health < full) {
    picture.rectangle(x - 20, y + 25, 40, 6, 0x5A1E22, 3);
    picture.rectangle(x - 20, y + 25, 40 * piece.health / full, 6, 0x7BE495, 3);
  }
}

inline void draw_unit(arena::Picture& picture, const Slot& slot) {
  const auto& piece = slot.piece;
  const auto [x, y] = point_of(slot);
  const auto colour = arena::seat_colour(piece.seat);
  const auto id = static_cast<std::uint32_t>(1 + 2 * (piece.seat * HARVEST_MAX_PIECES + piece.id));
  if (piece.kind == HARVEST_WORKER) {
    picture.circle(x, y, 9, colour).id = id;
    picture.circle(x, y, piece.load == 0 ? 0 : 2 + piece.load * 2 / 3, 0xFFF2B8).id = id + 1;
    return;
  }
  const int down = slot.heading == HARVEST_DOWN ? 1 : slot.heading <= HARVEST_UP ? -1 : 0;
  const int right = slot.heading == HARVEST_RIGHT ? 1 : slot.heading == HARVEST_LEFT ? -1 : 0;
  picture.triangle(x, y, x + 19 * right, y + 19 * down, 0xFFFFFF).id = id;
  picture.triangle(x, y, x + 14 * right, y + 14 * down, colour).id = id + 1;
}

inline void draw_fighting(arena::Picture& picture, const Slot& slot) {
  const auto [x, y] = point_of(slot);
  if (slot.has_fired != 0) {
    const auto target = centre_of(slot.target);
    picture.line(x, y, target.x, target.y, 4, arena::seat_colour(slot.piece.seat)).transparency =
        15;
    picture.circle(target.x, target.y, 5, 0xFFFFFF);
  }
  if (slot.has_fallen == 0) return;
  picture.circle(x, y, 22, 0xFF5A4F).transparency = 55;
  picture.circle(x, y, 28, arena::seat_colour(slot.piece.seat)).outline = 3;
}

inline void draw_world(arena::Picture& picture, const Sight& sight, int turn, int turns) {
  const auto& world = sight.world;
  picture.rectangle(0, 0, picture_width, picture_height, 0x17211F, 12);
  draw_ground(picture, sight);
  draw_fog(picture, sight);
  sight.for_each_slot([&](const Slot& slot) {
    if (is_building(slot.piece.kind)) draw_building(picture, slot);
  });
  sight.for_each_slot([&](const Slot& slot) {
    if (slot.piece.kind != 0 && !is_building(slot.piece.kind)) draw_unit(picture, slot);
  });
  sight.for_each_slot([&](const Slot& slot) { draw_fighting(picture, slot); });

  picture.rectangle(0, 0, picture_width, header_height, 0x0D1212, 12);
  picture.rectangle(0, header_height - 5, picture_width * turn / turns, 5, 0x9FB0AB).id = 9000;
  const int width = picture_width / world.seats;
  for (int seat = 0; seat < world.seats; ++seat) {
    const auto& side = world.sides[seat];
    picture.name(seat * width + width / 2, 20, 26, width - 16, seat);
    picture
        .label(seat * width + width / 2, 54, 32,
               side.is_in() ? std::to_string(side.score()) : "out", 0xFFFFFF)
        .id = 9001 + seat;
  }
}

}  // namespace harvest
