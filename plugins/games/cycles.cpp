// Light cycles. All riders move at once and leave a trail. Whoever hits anything is out.
#include <arena/games/cycles.h>

#include <algorithm>
#include <arena/game.hpp>
#include <numeric>
#include <vector>

#include "square_map.hpp"

namespace {

using square_map::Place;

// The state is exactly a cycles_position, so that bots can read it.
class Cycles {
 public:
  static constexpr const char* name = "cycles";
  static constexpr const char* summary =
      "Light cycles: ride longest without hitting a wall or a trail";
  static constexpr std::uint32_t rules_version = 1;
  static constexpr std::uint32_t ranking = ARENA_RANK_BY_WINS;
  static constexpr std::uint32_t flags = ARENA_OPEN_INFORMATION | ARENA_FIXED_MOVES;
  static constexpr arena::Parameter parameters[] = {
      {"seats", ARENA_INTEGER, "2", "riders", 2, CYCLES_MAX_SEATS},
      {"size", ARENA_INTEGER, "21", "rows and columns of the map", 9, CYCLES_MAX_SIZE},
  };

  static const char* measure(arena::Settings settings, arena_shape& shape) {
    const int size = settings.get<int>("size");
    shape.max_turns = square_map::digits + size * size / 2 + 1;
    shape.move_count = 4;
    shape.chance_count = square_map::digit_values;
    shape.grid_rows = shape.grid_columns = size;
    shape.picture_width = shape.picture_height = (size + 1) * side;
    return nullptr;
  }

  explicit Cycles(arena::Settings settings) {
    now_.size = settings.get<int>("size");
    now_.seats = settings.get<int>("seats");
    now_.map_digits_left = square_map::digits;
  }

  int seats() const { return now_.seats; }

  arena_seats to_act() const {
    if (now_.map_digits_left > 0) return ARENA_CHANCE;
    arena_seats riding = 0;
    for (int seat = 0; seat < seats(); ++seat) riding |= is_riding(seat) ? ARENA_SEAT(seat) : 0;
    return (riding & (riding - 1)) != 0 ? riding : ARENA_GAME_OVER;
  }

  static int legal_moves(int /*seat*/, arena::Move* moves) {
    std::iota(moves, moves + 4, 0);
    return 4;
  }

  void apply(const arena::Move* moves) {
    ++now_.turn;
    Place targets[CYCLES_MAX_SEATS];
    for (int seat = 0; seat < seats(); ++seat) {
      if (moves[seat] == arena::no_move) continue;
      now_.riders[seat].heading = moves[seat];
      targets[seat] = after(place_of(seat), moves[seat]);
    }
    for (int seat = 0; seat < seats(); ++seat) {
      if (moves[seat] == arena::no_move) continue;
      bool crashes = !is_free(targets[seat]);
      for (int other = 0; other < seats(); ++other) {
        crashes |= other != seat && moves[other] != arena::no_move &&
                   targets[other].row == targets[seat].row &&
                   targets[other].column == targets[seat].column;
      }
      if (crashes) now_.riders[seat].crashed_in = now_.turn;
    }
    for (int seat = 0; seat < seats(); ++seat) {
      if (!is_riding(seat)) continue;
      put_rider(seat, targets[seat]);
      now_.entered_by[targets[seat].row][targets[seat].column] =
          static_cast<std::uint8_t>(1 + moves[seat]);
    }
  }

  void remove_seat(int seat) {
    if (is_riding(seat)) now_.riders[seat].crashed_in = now_.turn;
  }

  static void chance_weights(std::uint64_t* weights) {
    std::fill_n(weights, square_map::digit_values, 1);
  }
  void apply_chance(int outcome, arena::Move* /*moves*/) {
    now_.map = now_.map * square_map::digit_values + outcome;
    if (--now_.map_digits_left == 0) make_map();
  }

  // The number of riders that it has outlasted.
  arena::Score score(int seat) const {
    return std::count_if(now_.riders, now_.riders + seats(), [&](const cycles_rider& other) {
      return other.crashed_in != 0 &&
             (is_riding(seat) || other.crashed_in < now_.riders[seat].crashed_in);
    });
  }
  arena::Score forfeit_score(int seat, bool offender) const {
    return offender ? 0 : std::max<arena::Score>(score(seat), 1);
  }

  static std::string move_name(arena::Move move) {
    constexpr const char* names[] = {"up", "right", "down", "left"};
    return names[move];
  }

  // The value is that of cycles_position::squares. A rider is a capital letter, and its trail a
  // small one.
  void cell(int row, int column, arena_cell& cell) const {
    cell.value = now_.squares[row][column];
    if (cell.value == CYCLES_WALL) cell.text[0] = '#';
    if (cell.value < CYCLES_TRAIL) return;
    cell.seat = static_cast<int>(cell.value - CYCLES_TRAIL);
    const auto& rider = now_.riders[cell.seat];
    const bool is_rider = is_riding(cell.seat) && rider.row == row && rider.column == column;
    cell.text[0] = (is_rider ? "XOYZ" : "xoyz")[cell.seat];
  }

  bool is_frame() const { return now_.map_digits_left == 0; }

  void draw(arena::Picture& picture) const {
    const int inner = now_.size * side;
    picture.rectangle(0, 0, inner + side, inner + side, 0x3A4468, side / 2);
    picture.rectangle(side / 2, side / 2, inner, inner, 0x0A0E1C);
    for (int line = 1; line < now_.size; ++line) {
      picture.rectangle(side / 2 + line * side - 1, side / 2, 2, inner, 0x151C33);
      picture.rectangle(side / 2, side / 2 + line * side - 1, inner, 2, 0x151C33);
    }
    for (int row = 0; row < now_.size; ++row) {
      for (int column = 0; column < now_.size; ++column) {
        if (now_.squares[row][column] != CYCLES_WALL) continue;
        picture.rectangle(centre(column) - side / 2 + 1, centre(row) - side / 2 + 1, side - 2,
                          side - 2, 0x3A4468, 5);
      }
    }
    for (int seat = 0; seat < seats() && is_frame(); ++seat) draw_trail(picture, seat);
    for (int seat = 0; seat < seats() && is_frame(); ++seat) draw_rider(picture, seat);
  }

 private:
  static constexpr int side = 40;  // of a square, in the picture's units

  static int centre(int line) { return side + line * side; }
  static Place after(Place place, int move) {
    return {place.row + cycles_down(move), place.column + cycles_right(move)};
  }
  bool is_free(Place place) const { return cycles_is_free(&now_, place.row, place.column) != 0; }
  bool is_riding(int seat) const { return now_.riders[seat].crashed_in == 0; }
  Place place_of(int seat) const { return {now_.riders[seat].row, now_.riders[seat].column}; }

  void put_rider(int seat, Place place) {
    now_.riders[seat].row = place.row;
    now_.riders[seat].column = place.column;
    now_.squares[place.row][place.column] = static_cast<std::uint8_t>(CYCLES_TRAIL + seat);
  }

  // Returns true if every free square can be reached from that one.
  bool is_connected(Place from) const {
    auto filled = *this;
    filled.now_.squares[from.row][from.column] = CYCLES_WALL;
    for (std::vector<Place> open = {from}; !open.empty();) {
      const auto place = open.back();
      open.pop_back();
      for (int move = 0; move < 4; ++move) {
        const auto next = after(place, move);
        if (!filled.is_free(next)) continue;
        filled.now_.squares[next.row][next.column] = CYCLES_WALL;
        open.push_back(next);
      }
    }
    return std::none_of(filled.now_.squares, filled.now_.squares + now_.size, [&](const auto& row) {
      return std::count(row, row + now_.size, CYCLES_FREE) > 0;
    });
  }

  // Adds a straight wall and its three turned copies, unless that would crowd a start or cut the
  // map.
  void try_wall(Place first, int direction, int length, Place start) {
    auto changed = *this;
    for (auto place = first; length > 0 && is_free(place); --length) {
      for (const auto turned : square_map::turns_of(place, now_.size)) {
        if (std::abs(turned.row - start.row) + std::abs(turned.column - start.column) <= 2) return;
        changed.now_.squares[turned.row][turned.column] = CYCLES_WALL;
      }
      place = after(place, direction);
    }
    if (changed.is_connected(start)) *this = changed;
  }

  void make_map() {
    auto stream = square_map::stream_for(now_.map);
    arena::Random random(&stream);
    const int size = now_.size;
    const Place start{1 + random.below(size / 3), 1 + random.below(size / 3)};
    for (int walls = 1 + random.below(size / 3); walls > 0; --walls) {
      const Place first{random.below(size), random.below(size)};
      const int direction = random.below(4);
      try_wall(first, direction, 1 + random.below(size / 4), start);
    }
    for (int seat = 0; seat < seats(); ++seat) {
      const int quarter = square_map::quarter_of(seat, seats());
      put_rider(seat, square_map::turns_of(start, size)[quarter]);
      now_.riders[seat].heading = (CYCLES_RIGHT + quarter) % 4;
    }
  }

  // Each straight part is one line. The last has no length, so that it can grow in the next frame.
  void draw_trail(arena::Picture& picture, int seat) const {
    std::vector<Place> corners = {place_of(seat), place_of(seat)};
    for (auto place = place_of(seat); now_.entered_by[place.row][place.column] != 0;) {
      const int entered_by = now_.entered_by[place.row][place.column];
      place = after(place, (entered_by + 1) % 4);
      if (now_.entered_by[place.row][place.column] != entered_by) corners.push_back(place);
    }
    std::reverse(corners.begin(), corners.end());
    const bool is_out = !is_riding(seat) && now_.riders[seat].crashed_in < now_.turn;
    for (const int layer : {0, 1}) {
      for (std::size_t index = 1; index < corners.size(); ++index) {
        const auto [from, to] = std::pair(corners[index - 1], corners[index]);
        auto& line = picture.line(centre(from.column), centre(from.row), centre(to.column),
                                  centre(to.row), layer == 0 ? 30 : 12, arena::seat_colour(seat));
        line.id = static_cast<std::uint32_t>(10'000 * (2 * seat + layer + 1) + index);
        line.transparency = layer == 0 ? 86 : is_out ? 50 : 0;
      }
    }
  }

  void draw_rider(arena::Picture& picture, int seat) const {
    const auto& rider = now_.riders[seat];
    const int ahead = is_riding(seat) ? 0 : side / 2;
    const int x = centre(rider.column) + ahead * cycles_right(rider.heading);
    const int y = centre(rider.row) + ahead * cycles_down(rider.heading);
    auto& glow = picture.circle(x, y, rider.crashed_in == now_.turn && !is_riding(seat) ? 60 : 26,
                                arena::seat_colour(seat));
    glow.id = 1 + seat;
    glow.transparency = 60;
    if (is_riding(seat)) {
      picture.circle(x, y, 12, 0xFFFFFF).id = 11 + seat;
      return;
    }
    for (const int slope : {-11, 11})
      picture.line(x - 11, y - slope, x + 11, y + slope, 7, 0xFFFFFF);
  }

  cycles_position now_{};
};

static_assert(sizeof(Cycles) == sizeof(cycles_position));

}  // namespace

ARENA_GAME_CLASS(Cycles)
